import fc from 'fast-check';
import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { jointAt } from '../../models/body/body.ts';
import { forwardKinematics, posedJoints, restPose, worldRotationOf } from '../../models/body/pose.ts';
import { FINGERS, jointIndex, SIDES } from '../../models/body/skeleton.ts';
import { BUNDLED_GESTURES } from '../../models/gestures/bundled.ts';
import { constrain } from '../../models/gestures/constraints.ts';
import { gestureFileOf, gesturesNamed, namesIn, parseGestureFile } from '../../models/gestures/gesture.ts';
import { Gesturer } from '../../models/gestures/gesturer.ts';
import { HAND_SHAPES } from '../../models/gestures/hand-shapes.ts';
import { anglesFrom, JOINT_NAMES, JOINT_RANGES_DEG } from '../../models/gestures/joints.ts';
import { Phrase, TRANSITION_S } from '../../models/gestures/phrase.ts';
import { InputError } from '../../models/input-error.ts';
import { physiqueOf } from '../../models/motion/physique.ts';
import { standingPose } from '../../models/motion/posture.ts';
import { damaged } from '../support/damaged-json.ts';
import { solidOf } from '../support/solid.ts';
import { wearerOf } from '../support/wearers.ts';

const DEGREES = 180 / Math.PI;
const people = [wearerOf('slight', 'female'), wearerOf('very heavy', 'male')].map((avatar) => {
  const physique = physiqueOf(avatar);
  return { body: avatar.body, physique, gesturer: new Gesturer(physique) };
});
const anglesWithin = (beyondDeg) =>
  fc.record(
    Object.fromEntries(
      Object.entries(JOINT_RANGES_DEG).map(([name, [least, most]]) => [
        name,
        fc.integer({ min: 10 * (least - beyondDeg), max: 10 * (most + beyondDeg) }).map((tenths) => tenths / 10),
      ]),
    ),
  );
const anyone = fc.nat(1).map((at) => people[at]);
const anySide = fc.constantFrom(...SIDES);

function posed({ body, gesturer }, angles) {
  const pose = gesturer.apply(restPose(), Array(2).fill({ angles, weight: 1 }));
  const jointsM = posedJoints(body.jointsM, forwardKinematics(body.jointsM, pose));
  return { pose, at: (name) => jointAt({ jointsM }, name) };
}

describe('the arm', () => {
  test('goes where its angles say', () => {
    const [{ body, gesturer }] = people;
    const [shoulderM, elbowM, wristM] = ['shoulder', 'elbow', 'wrist'].map((name) => jointAt(body, `r_${name}`));
    const [upperM, lowerM] = [shoulderM.distanceTo(elbowM), elbowM.distanceTo(wristM)];
    const cases = [
      [{}, [0, -upperM - lowerM, 0]],
      [{ shoulderRaise: 90 }, [0, 0, upperM + lowerM]],
      [{ shoulderSpread: 90 }, [-upperM - lowerM, 0, 0]],
      [{ elbowBend: 90, elbowTwist: 50 }, [0, -upperM, lowerM]],
      [{ elbowBend: 90, shoulderTwist: 90 }, [lowerM, -upperM, 0]],
      [{ shoulderSpread: 90, shoulderTwist: -90, elbowBend: 90 }, [-upperM, lowerM, 0]],
    ];
    for (const [angles, offsetM] of cases) {
      const placed = gesturer.arms.r.place({ ...anglesFrom(() => 0), ...angles });
      expect(placed.wristM.sub(shoulderM).distanceTo(new Vector3(...offsetM))).toBeLessThan(1e-9);
    }
  });

  test('has forward kinematics that match the rig within 0.1 mm (seed 1)', () => {
    const property = fc.property(anyone, anySide, anglesWithin(0), (person, side, angles) => {
      const { elbowM, wristM } = person.gesturer.arms[side].place(person.gesturer.suited(angles));
      const { at } = posed(person, angles);
      expect(Math.max(elbowM.distanceTo(at(`${side}_elbow`)), wristM.distanceTo(at(`${side}_wrist`)))).toBeLessThan(
        1e-4,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  test('follows a drag to within a millimetre, on any body (seed 2)', () => {
    const offset = fc.integer({ min: -120, max: 120 }).map((mm) => mm / 1000);
    const property = fc.property(anyone, anySide, offset, offset, (person, side, acrossM, upM) => {
      const from = constrain({ shoulderRaise: 20, shoulderSpread: 15, elbowBend: 90 });
      const targetM = posed(person, from).at(`${side}_wrist`).add({ x: acrossM, y: upM, z: -0.03 });
      expect(
        posed(person, person.gesturer.reach(side, from, targetM))
          .at(`${side}_wrist`)
          .distanceTo(targetM),
      ).toBeLessThan(1e-3);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test('stretches toward what it cannot reach', () => {
    const [person] = people;
    const shoulderM = jointAt(person.body, 'l_shoulder');
    const reached = person.gesturer.reach('l', constrain({}), new Vector3(0, 0, 5).add(shoulderM));
    expect(posed(person, reached).at('l_wrist').sub(shoulderM).normalize().z).toBeGreaterThan(0.97);
    expect(reached.elbowBend).toBeLessThan(25);
  });
});

test('a hand on the hip stays outside a very heavy body', () => {
  const physique = physiqueOf(wearerOf('very heavy', 'female'));
  const gesturer = new Gesturer(physique);
  const [{ keys }] = gesturesNamed(['hand on hip'], []);
  const { wristM } = gesturer.arms.l.place(gesturer.suited(keys[0].left));
  const solid = solidOf(physique.body.positionsM, physique.rig.triangles);
  expect([solid.winding(...wristM), solid.winding(wristM.x - 0.06, wristM.y, wristM.z)]).toEqual([0, 1]);
});

describe('the hand', () => {
  /** Read back from the posed rig. The last bone is taken to rest in line with the middle one. */
  function fingerOn(person, { pose, at }, side, finger) {
    const [knuckle, middle, last] = [1, 2, 3].map((number) => `${side}_${finger}${number}`);
    const restBone = jointAt(person.body, last).sub(jointAt(person.body, middle));
    const unturn = worldRotationOf(pose, jointIndex(`${side}_wrist`)).invert();
    const bones = [
      at(middle).sub(at(knuckle)),
      at(last).sub(at(middle)),
      restBone.applyQuaternion(worldRotationOf(pose, jointIndex(last))),
    ].map((bone) => bone.normalize().applyQuaternion(unturn));
    // In the standard pose the hand points 40° out from straight down, with its thumb forward.
    const upright = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), ((side === 'l' ? -1 : 1) * 40) / DEGREES);
    const { x, y, z } = bones[0].clone().applyQuaternion(upright);
    return {
      outOfPlane: Math.abs(bones[0].dot(bones[1].clone().cross(bones[2]))),
      baseDeg: DEGREES * Math.atan2(side === 'l' ? -x : x, Math.hypot(y, z)),
      spreadDeg: Math.hypot(y, z) < 0.005 ? 0 : DEGREES * Math.atan2(z, -y),
      middleDeg: DEGREES * bones[0].angleTo(bones[1]),
      tipDeg: DEGREES * bones[1].angleTo(bones[2]),
    };
  }

  test('breaks no constraint at any setting of the sliders, or beyond them (seed 3)', () => {
    const property = fc.property(
      anyone,
      anySide,
      fc.oneof(anglesWithin(0), anglesWithin(60)),
      (person, side, angles) => {
        const rig = posed(person, angles);
        const fingers = FINGERS.map((finger) => fingerOn(person, rig, side, finger));
        fingers.forEach(({ outOfPlane, baseDeg, spreadDeg, middleDeg, tipDeg }, index) => {
          expect(outOfPlane).toBeLessThan(1e-4);
          expect(Math.abs(tipDeg - (2 / 3) * middleDeg)).toBeLessThan(0.05);
          expect(Math.abs(baseDeg - 45)).toBeLessThan(45.01);
          expect(Math.abs(spreadDeg)).toBeLessThan([20, 12, 15, 30][index] * (1 - baseDeg / 90) + 0.1);
          if (index === 0) return;
          expect(Math.abs(baseDeg - fingers[index - 1].baseDeg)).toBeLessThan([70, 60, 55][index - 1] + 0.01);
          expect(spreadDeg).toBeLessThan(fingers[index - 1].spreadDeg + 0.3);
        });
      },
    );
    fc.assert(property, { seed: 3, numRuns: 1000 });
  });

  test('takes the angles that it can as they are', () => {
    const index = fingerOn(
      people[0],
      posed(people[0], { indexBase: 45, indexMiddle: 60, indexSpread: 8 }),
      'r',
      'index',
    );
    for (const [name, degrees] of Object.entries({ baseDeg: 45, middleDeg: 60, tipDeg: 40, spreadDeg: 8 }))
      expect(index[name]).toBeCloseTo(degrees, 1);
    expect(constrain({ ...HAND_SHAPES.flat, middleBase: 90 }).middleBase).toBe(60);
    expect(constrain({ ...HAND_SHAPES.fist, indexBase: 90, indexSpread: 20 }).indexSpread).toBe(0);
  });
});

describe('a phrase', () => {
  const gestures = gesturesNamed(namesIn(' Wave，BECKON ; thumbs-up,  arms  out,'), []);
  const phrase = new Phrase(gestures);

  test('passes through every key of every gesture, in order', () => {
    let startS = 0;
    for (const { keys } of gestures) {
      startS += TRANSITION_S;
      for (const { timeS, right } of keys) {
        const [, { angles, weight }] = phrase.armsAt(startS + timeS);
        expect(weight).toBe(1);
        for (const name of JOINT_NAMES) expect(angles[name]).toBeCloseTo(right[name], 6);
      }
      startS += keys.at(-1).timeS;
    }
  });

  test('leaves the pose as it was at both ends, never jumps, and keeps the hand up between gestures', () => {
    const [{ body, physique, gesturer }] = people;
    const wristAt = (timeS) => {
      const pose = gesturer.apply(standingPose(physique), phrase.armsAt(timeS));
      return jointAt({ jointsM: posedJoints(body.jointsM, forwardKinematics(body.jointsM, pose)) }, 'r_wrist');
    };
    const trail = Array.from({ length: Math.ceil(60 * phrase.durationS) + 1 }, (_, frame) => wristAt(frame / 60));
    expect(trail[0].distanceTo(trail.at(-1))).toBeLessThan(1e-6);
    expect(Math.max(...trail.slice(1).map((pointM, at) => pointM.distanceTo(trail[at])))).toBeLessThan(0.06);
    const firstThreeS = new Phrase(gestures.slice(0, 3)).durationS - TRANSITION_S;
    const lowestM = Math.min(...trail.slice(60 * TRANSITION_S, 60 * firstThreeS).map(({ y }) => y));
    expect(lowestM - trail[0].y).toBeGreaterThan(0.2);
  });

  test('prefers the shop’s own gesture, and refuses an unknown one by name', () => {
    const own = { name: 'wave', keys: [{ timeS: 0 }] };
    expect(gesturesNamed(['wave'], [own])).toEqual([own]);
    expect(() => gesturesNamed(['wave', 'curtsy'], [])).toThrow('“curtsy”, which is not in the library');
    expect(() => gesturesNamed(Array(41).fill('wave'), [])).toThrow('more than 40');
  });
});

describe('a gesture file', () => {
  const file = JSON.parse(JSON.stringify(gestureFileOf(BUNDLED_GESTURES)));
  const holding = (...gestures) => ({ format: 'fitkiosk-gestures', version: 1, gestures });

  test('gives back what was put in it', () => {
    expect(parseGestureFile(file, 'it')).toEqual(BUNDLED_GESTURES);
  });

  test('is refused if a name would grow too long to be read again', () => {
    const fileNamed = (name) => gestureFileOf([{ name, keys: [{ timeS: 0 }] }]);
    const stored = gestureFileOf(parseGestureFile(fileNamed('İ'.repeat(30)), 'The file'));
    expect(parseGestureFile(stored, 'The store')).toHaveLength(1);
    expect(() => parseGestureFile(fileNamed('İ'.repeat(31)), 'The file')).toThrow(/name/);
  });

  test('of version 1, typed in any order and case, opens', () => {
    const typed = holding({ name: ' Thank  You', keys: [{ timeS: 1 }, { timeS: 0, left: { elbowBend: 90 } }] });
    expect(parseGestureFile(typed, 'it')).toEqual([
      { name: 'thank you', keys: [{ timeS: 0, left: { elbowBend: 90 } }, { timeS: 1 }] },
    ]);
  });

  test.each([
    [{ gestures: [] }, 'another kind of file'],
    [{ ...file, version: 2 }, 'version 2, from a later fitkiosk'],
    [holding({ name: 'a', keys: [{ timeS: 0, left: { elbowBend: 200 } }] }), /“a”.*elbowBend: must be 0 to 145/],
    [holding({ name: 'a', keys: [{ timeS: 0, left: { kneeBend: 2 } }] }), /“a”.*kneeBend/],
    [holding({ name: 'a', keys: [{ timeS: 1 }, { timeS: 1 }] }), '“a” has two keys at 1 s'],
    [holding({ name: 'a', keys: [] }), '“a”'],
    [holding({ name: 'a, b', keys: [{ timeS: 0 }] }), /Gesture 1.*comma/],
    [holding({ name: 'a', keys: [{ timeS: 0 }] }, { name: 'A', keys: [{ timeS: 0 }] }), 'two gestures called “a”'],
    [holding(...Array(501).fill(null)), /500/],
  ])('is refused by name: %#', (value, message) => {
    expect(() => parseGestureFile(value, 'it')).toThrow(message);
  });

  test('that is damaged is refused, or plays with finite angles (seed 4)', () => {
    let openedCount = 0;
    const property = fc.property(damaged({ ...file, gestures: file.gestures.slice(2, 4) }), (value) => {
      try {
        const phrase = new Phrase(parseGestureFile(value, 'it'));
        const { rotations } = people[0].gesturer.apply(restPose(), phrase.armsAt(phrase.durationS / 2));
        expect(rotations.every(Number.isFinite)).toBe(true);
        openedCount++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    });
    fc.assert(property, { seed: 4, numRuns: 600 });
    expect(openedCount).toBeGreaterThan(30);
  });
});
