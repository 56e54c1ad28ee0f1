// The two peers, on the same bones. Neither is held to joint limits, which only makes their job easier.
import { Goal } from 'closed-chain-ik/src/core/Goal.js';
import { DOF, Joint } from 'closed-chain-ik/src/core/Joint.js';
import { Link } from 'closed-chain-ik/src/core/Link.js';
import { Solver } from 'closed-chain-ik/src/core/Solver.js';
import { Bone, Vector3 } from 'three';
import { CCDIKSolver } from 'three/addons/animation/CCDIKSolver.js';
import { jointAt } from '../../models/body/body.ts';
import { positionOf } from '../../models/motion/posture.ts';

const TOLERANCE_M = 0.001;

const pathTo = (end) =>
  (end.endsWith('wrist') ? ['vl3', 'vt10', '_shoulder', '_elbow'] : ['_hip', '_knee'])
    .map((name) => name.replace(/^_/, end.slice(0, 2)))
    .concat(end);

/** Each maker returns a function from targets to whether all were reached within a millimetre. */
export function ccdOf(body, start, ends) {
  const root = new Bone();
  const bones = new Map();
  for (const path of ends.map(pathTo)) {
    path.forEach((name, at) => {
      if (bones.has(name)) return;
      const bone = new Bone();
      bone.position.copy(positionOf(body, start, name));
      if (at > 0) bone.position.sub(positionOf(body, start, path[at - 1]));
      (bones.get(path[at - 1]) ?? root).add(bone);
      bones.set(name, bone);
    });
  }
  const targets = ends.map(() => new Bone());
  const all = [...bones.values(), ...targets];
  const indexOf = (name) => all.indexOf(bones.get(name));
  const chains = ends.map((end, at) => ({
    target: bones.size + at,
    effector: indexOf(end),
    links: pathTo(end)
      .slice(0, -1)
      .reverse()
      .map((name) => ({ index: indexOf(name) })),
  }));
  const solver = new CCDIKSolver({ skeleton: { bones: all } }, chains);
  const endM = new Vector3();
  // It cannot move the root, so it is told where the root should be.
  return (targetsM, rootShiftM) => {
    for (const bone of bones.values()) bone.quaternion.identity();
    root.position.fromArray(rootShiftM);
    root.updateMatrixWorld(true);
    for (const [at, target] of targets.entries()) target.matrixWorld.setPosition(targetsM[at]);
    for (let round = 0; round < 300; round++) {
      solver.update();
      const missesM = ends.map((end, at) =>
        endM.setFromMatrixPosition(bones.get(end).matrixWorld).distanceTo(targetsM[at]),
      );
      if (Math.max(...missesM) <= TOLERANCE_M) return true;
    }
    return false;
  };
}

export function closedChainOf(body, start, ends, isRootFree) {
  const hang = (parent, offsetM, freedoms) => {
    const [joint, link] = [new Joint(), new Link()];
    joint.setDoF(...freedoms);
    joint.setPosition(...offsetM);
    parent?.addChild(joint);
    joint.addChild(link);
    return { joint, link };
  };
  const ball = [DOF.EX, DOF.EY, DOF.EZ];
  const rootM = jointAt(body, 'HumanoidRoot');
  const root = hang(undefined, rootM, isRootFree ? [DOF.X, DOF.Y, DOF.Z, ...ball] : []);
  const parts = new Map();
  const goals = ends.map((end) => {
    const path = pathTo(end);
    path.forEach((name, at) => {
      const offsetM = positionOf(body, start, name).sub(at > 0 ? positionOf(body, start, path[at - 1]) : rootM);
      const freedoms = name === end ? [] : /knee|elbow/.test(name) ? [DOF.EX] : ball;
      if (!parts.has(name)) parts.set(name, hang((parts.get(path[at - 1]) ?? root).link, offsetM, freedoms));
    });
    const goal = new Goal();
    goal.setGoalDoF(DOF.X, DOF.Y, DOF.Z);
    goal.makeClosure(parts.get(end).link);
    return goal;
  });
  const solver = Object.assign(new Solver([root.joint, ...goals]), {
    maxIterations: 100,
    restPoseFactor: 0,
    translationErrorClamp: 0.3,
  });
  return (targetsM) => {
    for (const { joint } of [root, ...parts.values()]) joint.setDoFValues(...joint.dof.map(() => 0));
    for (const [at, goal] of goals.entries()) goal.setPosition(...targetsM[at]);
    solver.solve();
    return ends.every((end, at) => {
      const endM = [];
      parts.get(end).link.getWorldPosition(endM);
      return new Vector3(...endM).distanceTo(targetsM[at]) <= TOLERANCE_M;
    });
  };
}
