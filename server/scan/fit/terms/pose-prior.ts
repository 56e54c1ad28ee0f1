import { HINGES, POSE_SIZE, type PoseValues, SHIFT_COUNT } from '../articulation.ts';

/** Knees and elbows bend one way only. */
const ONE_WAY = HINGES.map(({ name }) => /(knee|elbow) bend/.test(name));
const MOST_BACKWARD_RAD = -0.08;
const LIMIT_WEIGHT = 1 / 0.02 ** 2;
/** Keeps a step short where nothing else holds it. */
const DAMPING = 1 / 0.3 ** 2;

/**
 * Draws the pose toward what is usual and, `steadiness` times as firmly, toward `steady`: the last frame's pose,
 * or the mean over the turn. `matrix` is as `Equations` gives it.
 */
export function addPosePrior(
  matrix: Float64Array,
  width: number,
  values: PoseValues,
  steady: PoseValues,
  steadiness: number,
): void {
  const draw = (slot: number, toward: number, weight: number): void => {
    matrix[slot * width + slot] += weight;
    matrix[(width - 1) * width + slot] += weight * (toward - values[slot]);
  };
  for (let slot = 0; slot < POSE_SIZE; slot++) draw(slot, values[slot], DAMPING);
  HINGES.forEach(({ usualRad, spreadRad }, hinge) => {
    const slot = SHIFT_COUNT + hinge;
    draw(slot, usualRad, spreadRad ** -2);
    draw(slot, steady[slot], steadiness * spreadRad ** -2);
    if (ONE_WAY[hinge] && values[slot] < MOST_BACKWARD_RAD) draw(slot, MOST_BACKWARD_RAD, LIMIT_WEIGHT);
  });
}

/** Half the squared distance from the usual pose, in standard deviations. */
export const oddnessOf = (values: PoseValues): number =>
  HINGES.reduce(
    (sum, { usualRad, spreadRad }, hinge) => sum + ((values[SHIFT_COUNT + hinge] - usualRad) / spreadRad) ** 2 / 2,
    0,
  );
