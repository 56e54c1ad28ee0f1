// Fits the body model, in shape and pose, to one whole cloud.
import { entered, evidenceOf } from '../../models/body/avatar.ts';
import { type Body, jointAt } from '../../models/body/body.ts';
import { byMeasurement } from '../../models/body/measurements.ts';
import { infer } from '../../models/body/population.ts';
import { poseBody } from '../../models/body/pose.ts';
import { likeliestShape } from '../../models/body/shape-space.ts';
import { SIDES } from '../../models/body/skeleton.ts';
import { ARM_SPREAD_RAD, toStandardPose } from '../../models/body/standard-pose.ts';
import { factorise, solve } from '../../models/math/cholesky.ts';
import { pointAt } from '../../models/math/mesh.ts';
import { clamp, mean, quantile } from '../../models/math/scalar.ts';
import {
  HINGES,
  POSE_SIZE,
  type PoseValues,
  poseOf,
  SHIFT_COUNT,
  slotOf,
  usualPose,
} from '../scan/fit/articulation.ts';
import { Detail } from '../scan/fit/detail.ts';
import { Equations, type Pulls, robustWeight } from '../scan/fit/equations.ts';
import type { FitModel } from '../scan/fit/fit-model.ts';
import { PosedSurface, plainShape, type RestSurface, restSurfaceOf, type Shape } from '../scan/fit/surface.ts';
import { addPosePrior } from '../scan/fit/terms/pose-prior.ts';
import { type Cloud, coordinates } from './cloud.ts';
import { PointTree } from './point-tree.ts';

const COARSE = { pointCount: 1200, weight: 1 / 0.025 ** 2, scaleM: 0.04, onSkinM: 0.03 };
/** Neighbouring samples share the model's errors, so each counts for less than a scanner's noise would say. */
const FINE_WEIGHT = 1 / 0.007 ** 2;
/** One whole mesh is worth this many readings of a depth camera. */
const DETAIL_WEIGHT = 4;
const LEAST_AGREEMENT = 0.5;
const STANCE = /^(HumanoidRoot|v\w+|skullbase) (bend|lean)|(hip|knee|ankle) (?!twist)/;

export class MeshFit {
  private rest: RestSurface;
  private readonly shape: Shape;
  private readonly pose: PoseValues = usualPose();
  private readonly posed: PosedSurface;
  private readonly equations: Equations;
  private tree?: PointTree;

  constructor(
    private readonly model: FitModel,
    private readonly cloud: Cloud,
  ) {
    const { population, shapeSpace } = model.bodyModel;
    const statureM = quantile(coordinates(cloud.points, 1), 0.999);
    const { estimates, maleShare } = infer(population, evidenceOf({ known: { stature: entered(1000 * statureM) } }));
    this.shape = plainShape(
      model,
      likeliestShape(
        shapeSpace,
        byMeasurement((key) => estimates[key].value),
        maleShare,
      ),
    );
    this.rest = restSurfaceOf(model, this.shape);
    this.posed = new PosedSurface(model);
    this.equations = new Equations(this.posed, true);

    // How wide the cloud is tells how far out the arms are, from hanging to a T.
    const reachM =
      quantile(coordinates(cloud.points, 0).map(Math.abs), 0.999) - jointAt(this.rest.body, 'l_shoulder').x;
    const armM = jointAt(this.rest.body, 'l_shoulder').distanceTo(jointAt(this.rest.body, 'l_middle3'));
    for (const side of SIDES)
      this.pose[slotOf(`${side}_shoulder spread`)] = Math.asin(clamp(reachM / armM, 0.1, 0.99)) - ARM_SPREAD_RAD;
    this.pose[2] = -mean(coordinates(this.rest.samplesM, 2));
  }

  /** Each point pulls the skin nearest to it, however far. Returns the mean distance left, as it was before the step. */
  stepCoarsely(): number {
    const skin = this.place();
    const tree = new PointTree(skin);
    const missesM: number[] = [];
    this.equations.begin();
    for (let index = 0; index < COARSE.pointCount; index++) {
      const sample = tree.nearest(this.cloud, index);
      const offsetM = pointAt(this.cloud.points, index).sub(pointAt(skin.points, sample));
      const way = offsetM.length() < COARSE.onSkinM ? pointAt(skin.normals, sample) : offsetM.clone().normalize();
      const missM = offsetM.dot(way);
      this.equations.pull(sample, way.x, way.y, way.z, missM, COARSE.weight / (1 + (missM / COARSE.scaleM) ** 2));
      missesM.push(Math.min(Math.abs(missM), COARSE.scaleM));
    }
    this.step();
    return mean(missesM);
  }

  /** Misses well beyond `scaleM` are ignored. Returns the share of the skin that lies on the cloud. */
  stepFinely(scaleM: number): number {
    const skin = this.place();
    const share = this.pullToCloud(skin, this.equations.begin(), FINE_WEIGHT, scaleM);
    this.step();
    return share;
  }

  stepDetail(scaleM: number): void {
    const detail = new Detail(this.model);
    this.pullToCloud(this.place(), detail, DETAIL_WEIGHT, scaleM);
    this.shape.offsetsM = detail.solve(this.shape.offsetsM);
    this.rest = restSurfaceOf(this.model, this.shape);
  }

  /** In the standard pose, which moves only the limbs: posture, balance and soles stay as they stood. */
  standardBody(): Body {
    const { rig } = this.model.bodyModel.template;
    const stance = this.pose.map((value, slot) => (STANCE.test(HINGES[slot - SHIFT_COUNT]?.name ?? '') ? value : 0));
    return toStandardPose(poseBody(this.rest.body, rig, poseOf(stance)), rig);
  }

  /** How far the mesh lies from the nearest body of the shape space, as a root mean square. */
  unexplainedM(): number {
    return Math.sqrt(mean(this.shape.offsetsM.map((offsetM) => offsetM ** 2)));
  }

  private place(): Cloud {
    const { samplesM, normals } = this.posed.place(this.rest, this.pose, 0);
    return { points: samplesM, normals };
  }

  private pullToCloud(skin: Cloud, pulls: Pulls, weight: number, scaleM: number): number {
    this.tree ??= new PointTree(this.cloud);
    const count = skin.points.length / 3;
    let touching = 0;
    for (let sample = 0; sample < count; sample++) {
      const index = this.tree.nearest(skin, sample);
      const [own, theirs] = [pointAt(skin.normals, sample), pointAt(this.cloud.normals, index)];
      if (theirs.lengthSq() > 0 && own.dot(theirs) < LEAST_AGREEMENT) continue;
      const way = own.add(theirs).normalize();
      const offsetM = pointAt(this.cloud.points, index).sub(pointAt(skin.points, sample));
      // Skin over a hole in the scan is far from its match, even where it lies in the same plane.
      pulls.pull(sample, way.x, way.y, way.z, offsetM.dot(way), weight * robustWeight(offsetM.length(), scaleM));
      if (offsetM.length() < scaleM) touching++;
    }
    return touching / count;
  }

  private step(): void {
    const { shape, pose } = this;
    const { width } = this.equations;
    const matrix = this.equations.take();
    addPosePrior(matrix, width, pose, pose, 0);
    const size = POSE_SIZE + shape.coefficients.length;
    const normal = new Float64Array(size * size).map((_, at) => matrix[Math.floor(at / size) * width + (at % size)]);
    const step = matrix.slice((width - 1) * width, (width - 1) * width + size);
    shape.coefficients.forEach((coefficient, mode) => {
      normal[(POSE_SIZE + mode) * (size + 1)] += 1;
      step[POSE_SIZE + mode] -= coefficient;
    });
    solve(factorise(normal, size), step);
    for (let slot = 0; slot < POSE_SIZE; slot++) pose[slot] += step[slot];
    for (let slot = POSE_SIZE; slot < size; slot++) shape.coefficients[slot - POSE_SIZE] += step[slot];
    this.rest = restSurfaceOf(this.model, shape);
  }
}
