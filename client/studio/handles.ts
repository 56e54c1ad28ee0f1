// Control points: buttons that float over the body, each at the free end of its tape.
import { type Camera, Vector2, Vector3 } from 'three';
import { MEASUREMENT_KEYS, type MeasurementKey } from '../../models/body/measurements.ts';
import type { Reading } from '../../models/body/tape.ts';
import { best, pointAt } from '../../models/math/mesh.ts';
import type { Studio } from './panel.ts';
import { pixelOf } from './viewport.ts';
import { labelOf } from './words.ts';

interface Grip {
  pointM: Vector3;
  /** The way in which the point moves as the value grows. */
  way: Vector3;
  /** How much the value grows for a metre of that. */
  gain: number;
}

/** These crowd their neighbours, so they show only while their row is pointed at. */
const CROWDED = /underbust|natural|sleeve|handBreadth|shoulderHeight/;
/** A point that moves nearly along the line of sight cannot be dragged. */
const MOST_END_ON = 0.85;

/** Girths are held on the left of the picture, and lengths and breadths on the figure's own left. */
function gripOf(key: MeasurementKey, { sections, spans = [] }: Reading, camera: Camera): Grip {
  if (sections) {
    const section = sections[sections.length - 1];
    const leftward = new Vector3(-1, 0, 0).applyQuaternion(camera.quaternion);
    const outlineM = section.outlineM();
    const corners = Array.from({ length: outlineM.length / 3 }, (_, corner) => pointAt(outlineM, corner));
    const pointM = corners[best(corners.keys(), (corner) => corners[corner].dot(leftward))] ?? section.centreM;
    return { pointM, way: pointM.clone().sub(section.centreM).normalize(), gain: 2 * Math.PI };
  }
  const isBreadth = /Breadth/.test(key);
  const [from, to] = isBreadth ? spans[0].toReversed() : spans[0];
  return { pointM: to, way: to.clone().sub(from).normalize(), gain: isBreadth ? 2 : 1 };
}

/** Returns what places them again. */
export function addHandles(layer: HTMLElement, studio: Studio): () => void {
  const { session, viewport } = studio;
  const { camera } = viewport.stage;
  const placeOf = (pointM: Vector3): Vector2 => pixelOf(pointM, camera, layer);
  const gripFor = (key: MeasurementKey): Grip => gripOf(key, session.now.avatar.readings[key], camera);

  const handles = MEASUREMENT_KEYS.map((key) => {
    // The sliders do the same for the keyboard.
    const handle = Object.assign(document.createElement('button'), {
      type: 'button',
      tabIndex: -1,
      ariaLabel: `Drag ${labelOf(key).toLowerCase()}`,
    });
    Object.assign(handle.dataset, { key, label: labelOf(key) });
    handle.onpointerenter = () => Object.assign(studio, { pointed: key }).refresh();
    handle.onpointerdown = (down) => {
      const { pointM, way, gain } = gripFor(key);
      const pixelsPerMm = placeOf(pointM.clone().addScaledVector(way, 0.001)).sub(placeOf(pointM));
      const startMm = session.now.avatar.measurements[key].valueMm;
      handle.setPointerCapture(down.pointerId);
      handle.onpointermove = ({ clientX, clientY }) => {
        const movedMm =
          new Vector2(clientX - down.clientX, clientY - down.clientY).dot(pixelsPerMm) / pixelsPerMm.lengthSq();
        session.drag(key, Math.round(startMm + gain * movedMm));
      };
    };
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      session.endDrag();
    };
    return layer.appendChild(handle);
  });

  return () => {
    layer.hidden = !viewport.overlays.Points || !viewport.figure.visible;
    camera.updateMatrixWorld();
    const sight = camera.getWorldDirection(new Vector3());
    // Every position is read before any is written, so that the page is laid out once.
    const places = MEASUREMENT_KEYS.map(gripFor).map(({ pointM, way }) => ({
      ...placeOf(pointM),
      isEndOn: Math.abs(way.dot(sight)) > MOST_END_ON,
    }));
    MEASUREMENT_KEYS.forEach((key, index) => {
      const { x, y, isEndOn } = places[index];
      handles[index].hidden = isEndOn || (CROWDED.test(key) && studio.pointed !== key);
      handles[index].style.translate = `${x}px ${y}px`;
      handles[index].toggleAttribute('data-set', key in session.now.person.known);
    });
  };
}
