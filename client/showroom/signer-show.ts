// One figure from the waist up, repeating a phrase beside a prompt.
import { Color, Group } from 'three';
import { heightRangeM } from '../../models/body/body.ts';
import type { Gesture } from '../../models/gestures/gesture.ts';
import { Gesturer } from '../../models/gestures/gesturer.ts';
import { Phrase } from '../../models/gestures/phrase.ts';
import type { Looks } from '../../models/looks/attachment.ts';
import { type Physique, physiqueOf } from '../../models/motion/physique.ts';
import { standingPose } from '../../models/motion/posture.ts';
import type { Figure } from '../stage/figure.ts';
import { figureOf, type Member } from './members.ts';
import { lightUp } from './room.ts';
import type { Screen, Show } from './screen.ts';

const PAUSE_S = 1.2;

export class SignerShow implements Show {
  private readonly physique: Physique;
  private readonly gesturer: Gesturer;
  private readonly figure: Figure;
  private phrase?: Phrase;
  private timeS = 0;

  constructor(
    private readonly screen: Screen,
    member: Member,
    looks: Looks,
  ) {
    this.physique = physiqueOf(member);
    this.gesturer = new Gesturer(this.physique);
    this.figure = figureOf(member, looks);
    this.figure.pose(standingPose(this.physique));
    const group = new Group().add(this.figure.group);
    lightUp(group);
    screen.scene.add(group).background = new Color(screen.options.colours.paper);
  }

  sign(gestures: Gesture[]): void {
    [this.phrase, this.timeS] = [gestures.length > 0 ? new Phrase(gestures) : undefined, 0];
  }

  advance(elapsedS: number): boolean {
    if (!this.phrase) return false;
    this.timeS = (this.timeS + elapsedS) % (this.phrase.durationS + PAUSE_S);
    this.figure.pose(this.gesturer.apply(standingPose(this.physique), this.phrase.armsAt(this.timeS)));
    return true;
  }

  frame(): void {
    const heightM = heightRangeM(this.physique.body.positionsM)[1];
    this.screen.camera.position.set(0, 0.82 * heightM, 1.3 * heightM);
    this.screen.camera.lookAt(0, 0.76 * heightM, 0);
  }
}
