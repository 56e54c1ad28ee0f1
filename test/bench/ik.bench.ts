// Every solver starts from the same standing pose, and is timed on the targets that it and ours both reach to 1 mm.
import { Vector3 } from 'three';
import { seededRandom } from '../../models/math/random.ts';
import { mean } from '../../models/math/scalar.ts';
import { anglesOf, poseOfAngles } from '../../models/motion/ik/freedoms.ts';
import { IkSolver } from '../../models/motion/ik/solver.ts';
import { positionOf } from '../../models/motion/posture.ts';
import type { Suite } from '../support/figures.ts';
import { ccdOf, closedChainOf } from '../support/ik-peers.ts';
import { anglesNear, randomBody } from '../support/motion.ts';

const BODIES = 100;
const TARGETS_EACH = 4;
const RUNS = 3;
const WARM_UP_ROUNDS = 3;
const PELVIS = ['rootX', 'rootY', 'rootZ', 'pelvisYaw', 'pelvisPitch', 'pelvisRoll'];
const JOBS = [
  { job: 'hands and feet', ends: ['l_wrist', 'r_wrist', 'l_ankle', 'r_ankle'], held: [] },
  { job: 'one hand', ends: ['l_wrist'], held: PELVIS },
];
const START = anglesOf({ shoulderSpread: 12, elbowBend: 30, hipBend: 10, kneeBend: 20 });

function oursOf(body, ends, held) {
  const solver = new IkSolver(
    body,
    ends.map((joint) => ({ joint, positionM: new Vector3() })),
    held,
  );
  const angles = START.slice();
  return (targetsM) => {
    for (const [at, goal] of solver.goals.entries()) goal.positionM.copy(targetsM[at]);
    angles.set(START);
    return solver.solve(angles) <= 0.001;
  };
}

/** The best of a few runs, which leaves out compiling and other processes. Undefined if the target is missed. */
function timeMs(solve) {
  let bestMs = Infinity;
  for (let run = 0; run < RUNS; run++) {
    const startMs = performance.now();
    if (!solve()) return undefined;
    bestMs = Math.min(bestMs, performance.now() - startMs);
  }
  return bestMs;
}

export default ((report) => {
  const bodies = Array.from({ length: BODIES }, (_, index) => randomBody(index).body);
  const [start, random] = [poseOfAngles(START), seededRandom(6)];
  for (const { job, ends, held } of JOBS) {
    const trial = (body) => {
      const solvers = [
        oursOf(body, ends, held),
        ccdOf(body, start, ends),
        closedChainOf(body, start, ends, held.length === 0),
      ];
      return Array.from({ length: TARGETS_EACH }, () => {
        const pose = poseOfAngles(anglesNear(START, random, held));
        const targetsM = ends.map((end) => positionOf(body, pose, end));
        return solvers.map((solve) => timeMs(() => solve(targetsM, pose.rootShiftM)));
      });
    };
    for (let round = 0; round < WARM_UP_ROUNDS; round++) bodies.forEach(trial);
    const rows = bodies.flatMap(trial);
    const reachedBy = (...solvers) => rows.filter((row) => solvers.every((solver) => row[solver] !== undefined));
    report({
      name: `IK, ${job}: mean time to 1 mm`,
      value: mean(reachedBy(0).map(([ms]) => ms)),
      unit: 'ms',
      atMost: 0.2,
    });
    ['CCDIKSolver', 'closed-chain-ik'].forEach((name, index) => {
      const [ours, theirs] = [0, index + 1].map((solver) => mean(reachedBy(0, index + 1).map((row) => row[solver])));
      const [ourShare, theirShare] = [0, index + 1].map((solver) => (100 * reachedBy(solver).length) / rows.length);
      report({
        name: `IK, ${job}: at most half the time of ${name}`,
        value: ours,
        unit: 'ms',
        atMost: theirs / 2,
        peer: { name, value: theirs },
      });
      report({
        name: `IK, ${job}: targets reached`,
        value: ourShare,
        unit: '%',
        atLeast: 99,
        peer: { name, value: theirShare },
      });
    });
  }
}) satisfies Suite;
