// Plays any built-in motion on the body being edited, with the walk's sliders.
import { html } from 'lit-html';
import { MeshStandardMaterial, Vector3 } from 'three';
import type { Sliders } from '../../models/motion/gait/gait-model.ts';
import { MOTION_NAMES, type MotionName, motionNamed } from '../../models/motion/library.ts';
import { SLIDERS } from '../../models/motion/names.ts';
import { Performer } from '../../models/motion/performer.ts';
import { Figure } from '../stage/figure.ts';
import { PropStand } from '../stage/scenery.ts';
import { chip } from './controls.ts';
import type { Panel, Studio } from './panel.ts';

const CLAY = 0xc9b29b;

export function motionPanel({ session, viewport: { stage }, refresh }: Studio): Panel {
  const stand = new PropStand();
  const sliders: Sliders = {};
  let name: MotionName = 'walk';
  let playing: { figure: Figure; performer: Performer; avatar: unknown } | undefined;

  function start(): NonNullable<typeof playing> {
    const { avatar } = session.now;
    playing?.figure.dispose();
    const figure = new Figure(avatar.body);
    figure.setPart(
      'skin',
      { positionsM: avatar.body.positionsM, rig: avatar.rig },
      new MeshStandardMaterial({ color: CLAY }),
    );
    stage.scene.add(figure.group, stand);
    stage.frame(2);
    playing = { figure, avatar, performer: new Performer(avatar, motionNamed(avatar, name, sliders)) };
    return playing;
  }

  function choose(chosen: MotionName): void {
    // There is no blending down from the top of the stairs.
    const wasClimbing = name === 'stairs';
    name = chosen;
    if (wasClimbing) start();
    else playing?.performer.play(motionNamed(session.now.avatar, name, sliders));
    refresh();
  }

  function advance(_: number, elapsedS: number): void {
    const { figure, performer } = playing && playing.avatar === session.now.avatar ? playing : start();
    const pose = performer.advance(elapsedS);
    const { xM, zM, headingRad } = performer.origin;
    figure.pose(pose);
    stand.show(performer.motion.prop);
    stand.position.set(xM, 0, zM);
    stand.rotation.y = headingRad;
    const [x, y, z] = pose.rootShiftM;
    stage.follow(new Vector3(x, 0.95 + Math.max(0, y), z), headingRad, elapsedS);
    if (performer.isOver) choose(name);
  }

  const slider = (which: keyof Sliders) => {
    const change = ({ target }: Event): void => {
      sliders[which] = (target as HTMLInputElement).valueAsNumber;
      choose(name === 'runway' ? name : 'walk');
    };
    return html`<li>
      <label for="gait-${which}">${which}</label>
      <input id="gait-${which}" type="range" min="-1" max="1" step="0.1" .value=${String(sliders[which] ?? 0)} @change=${change}>
    </li>`;
  };

  return {
    title: 'Motion',
    takesStage: true,
    render: () => html`<div class="chips" role="group" aria-label="Motions">
        ${MOTION_NAMES.map((each) => chip(each, () => choose(each), { isOn: each === name }))}
      </div>
      <h2 class="eyebrow">The walk</h2>
      <ul class="values">${SLIDERS.map(slider)}</ul>`,
    open: () => stage.play(advance),
    close(): void {
      playing?.figure.dispose();
      playing = undefined;
      stand.show();
      stage.stop();
    },
  };
}
