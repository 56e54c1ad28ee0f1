// The coarse terms, which reach far: each point of the cloud pulls the skin nearest to it, and skin that hangs
// where the sensor saw nobody is pulled back in.
import { CLOUD_STRIDE, type View } from '../../view.ts';
import type { Pulls } from '../equations.ts';
import type { PosedSurface } from '../surface.ts';

const CLOUD_WEIGHT = 1 / 0.02 ** 2;
/** A normal that is 60° off counts like this distance. */
const NORMAL_WORTH_M = 0.045;
const ON_SKIN_M = 0.03;
const SCALE_M = 0.04;
const CLOUD_GAP_M = 0.02;
/** Lower skin cannot be told from the floor, so it may seem to be in free space. */
const LOWEST_M = 0.06;
const BAND_M = 0.05;
const BAND_COUNT = 52;

const bandOf = (heightM: number): number => Math.max(0, Math.min(BAND_COUNT - 1, Math.floor(heightM / BAND_M)));
const softWeight = (missM: number): number => 1 / (1 + (missM / SCALE_M) ** 2);
const softCost = (missM: number): number => Math.log1p((missM / (SCALE_M / 3)) ** 2);

/** The samples that face the sensor, sorted into level bands so that a search can stop early. */
function facingByBand({ samplesM, facing }: PosedSurface, thinning: number): number[][] {
  const bands: number[][] = Array.from({ length: BAND_COUNT }, () => []);
  for (let sample = 0; sample < facing.length; sample += thinning)
    if (facing[sample] > 0) bands[bandOf(samplesM[3 * sample + 1])].push(sample);
  return bands;
}

function nearestSample(
  { samplesM, normals }: PosedSurface,
  bands: number[][],
  cloud: Float32Array,
  at: number,
): number {
  const home = bandOf(cloud[at + 1]);
  let nearest = -1;
  let leastSq = Infinity;
  // The point's own band, then one up, one down, two up and so on, while a band could still hold something nearer.
  for (let step = 0; step < 2 * BAND_COUNT && (Math.max(0, (step - 1) >> 1) * BAND_M) ** 2 < leastSq; step++) {
    const band = home + (step & 1 ? (step + 1) >> 1 : -(step >> 1));
    if (band < 0 || band >= BAND_COUNT) continue;
    for (const sample of bands[band]) {
      const s = 3 * sample;
      const apartSq =
        (samplesM[s] - cloud[at]) ** 2 +
        (samplesM[s + 1] - cloud[at + 1]) ** 2 +
        (samplesM[s + 2] - cloud[at + 2]) ** 2;
      if (apartSq >= leastSq) continue;
      const agreement = normals[s] * cloud[at + 3] + normals[s + 1] * cloud[at + 4] + normals[s + 2] * cloud[at + 5];
      const distanceSq = apartSq + 2 * NORMAL_WORTH_M ** 2 * (1 - agreement);
      if (distanceSq >= leastSq) continue;
      nearest = sample;
      leastSq = distanceSq;
    }
  }
  return nearest;
}

/** Uses every `thinning`th point and sample. Returns the mean cost of a point: about 0.3 for a good fit. */
export function pullToCloud(posed: PosedSurface, { cloud }: View, pulls: Pulls, thinning = 1): number {
  const { samplesM, normals } = posed;
  const bands = facingByBand(posed, thinning);
  let cost = 0;
  for (let at = 0; at < cloud.length; at += CLOUD_STRIDE * thinning) {
    const sample = nearestSample(posed, bands, cloud, at);
    const s = 3 * sample;
    const x = cloud[at] - samplesM[s];
    const y = cloud[at + 1] - samplesM[s + 1];
    const z = cloud[at + 2] - samplesM[s + 2];
    const apartM = Math.sqrt(x * x + y * y + z * z);
    const isOnSkin = apartM < ON_SKIN_M * Math.sqrt(thinning);
    const missM = isOnSkin ? normals[s] * x + normals[s + 1] * y + normals[s + 2] * z : apartM;
    const share = thinning * CLOUD_WEIGHT * softWeight(missM);
    if (isOnSkin) pulls.pull(sample, normals[s], normals[s + 1], normals[s + 2], missM, share);
    else pulls.pull(sample, x / apartM, y / apartM, z / apartM, missM, share);
    cost += softCost(missM);
  }
  return (cost * CLOUD_STRIDE * thinning) / cloud.length;
}

/** Returns a cost on the scale of `pullToCloud`'s. */
export function pullOutOfFreeSpace({ samplesM }: PosedSurface, view: View, pulls: Pulls, thinning = 1): number {
  const { cloud, camera } = view;
  const step = 5 * thinning;
  let cost = 0;
  for (let s = 0; s < samplesM.length; s += 3 * step) {
    camera.project(samplesM[s], samplesM[s + 1], samplesM[s + 2]);
    if (samplesM[s + 1] < LOWEST_M || view.coverAt(camera.column, camera.row) !== 0) continue;
    let nearest = 0;
    let leastSq = Infinity;
    for (let at = 0; at < cloud.length; at += CLOUD_STRIDE) {
      const distanceSq =
        (samplesM[s] - cloud[at]) ** 2 +
        (samplesM[s + 1] - cloud[at + 1]) ** 2 +
        0.1 * (samplesM[s + 2] - cloud[at + 2]) ** 2;
      if (distanceSq >= leastSq) continue;
      nearest = at;
      leastSq = distanceSq;
    }
    // Only the way across the line of sight is known, so the point is brought to the sample's own depth.
    const stretch = samplesM[s + 2] / cloud[nearest + 2];
    const x = stretch * cloud[nearest] - samplesM[s];
    const y = camera.mount.heightM + stretch * (cloud[nearest + 1] - camera.mount.heightM) - samplesM[s + 1];
    const apartM = Math.sqrt(x * x + y * y);
    if (apartM <= CLOUD_GAP_M) continue;
    pulls.pull(
      s / 3,
      x / apartM,
      y / apartM,
      0,
      apartM - CLOUD_GAP_M,
      thinning * CLOUD_WEIGHT * softWeight(apartM - CLOUD_GAP_M),
    );
    cost += softCost(apartM - CLOUD_GAP_M);
  }
  return (cost * 3 * step) / samplesM.length;
}

/** For each point of the cloud, how far it lies from the skin that would pull it. */
export function nearestDistancesM(posed: PosedSurface, { cloud }: View): Float32Array {
  const bands = facingByBand(posed, 1);
  return new Float32Array(cloud.length / CLOUD_STRIDE).map((_, point) => {
    const at = CLOUD_STRIDE * point;
    const s = 3 * nearestSample(posed, bands, cloud, at);
    return Math.hypot(
      cloud[at] - posed.samplesM[s],
      cloud[at + 1] - posed.samplesM[s + 1],
      cloud[at + 2] - posed.samplesM[s + 2],
    );
  });
}
