// Reading, writing and slicing meshes, beside other libraries. Each pair's results are compared before it is timed.
import { deepStrictEqual, ok } from 'node:assert';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { UP } from '../../models/math/axes.ts';
import { gather } from '../../models/math/mesh.ts';
import { built, race, type Suite } from '../support/figures.ts';
import { exporterOf, slicerOf } from '../support/mesh-peers.ts';
import { refined } from '../support/meshes.ts';

const BODIES = 60;
const LARGE_TRIANGLES = 500_000;
/** Where the hips' tape looks, from the level that it settles on. */
const CUTS_M = [-0.03, -0.02, -0.01, 0, 0.01, 0.02];

const { checkedAvatar, exportAvatar, loadBodyModel, randomPerson } = await built('server/index.ts');
const { parseMesh } = await built('server/formats/mesh-file.ts');
const { cutterWithin } = await built('models/body/section.ts');

export default (async (report) => {
  /** Each run takes the next body. The first race only warms both up. */
  const compare = async (job, runs, ours, name, theirs) => {
    const inTurn =
      (work, run = 0) =>
      () =>
        work(run++ % BODIES);
    const racing = () => race(job, runs, inTurn(ours), name, inTurn(theirs));
    await racing();
    report(await racing());
  };
  const model = loadBodyModel();
  const avatars = Array.from({ length: BODIES }, (_, index) =>
    checkedAvatar(model, randomPerson(model.population, 5, index)),
  );

  const exporters = avatars.map(exporterOf);
  const [ourGlb, theirGlb] = [await exportAvatar(avatars[0], 'glb'), new Uint8Array(await exporters[0]())];
  const [ourMesh, theirMesh] = [await parseMesh(ourGlb, 'a.glb'), await parseMesh(theirGlb, 'a.glb')];
  deepStrictEqual(ourMesh.triangles, theirMesh.triangles);
  ok(ourMesh.positions.every((partM, at) => Math.abs(partM - theirMesh.positions[at]) < 1e-5));
  await compare(
    'write a skinned GLB',
    BODIES,
    (run) => exportAvatar(avatars[run], 'glb'),
    'GLTFExporter',
    (run) => exporters[run](),
  );

  for (const [avatar, runs] of [
    [avatars[0], 15],
    [refined(avatars[0], LARGE_TRIANGLES), 3],
  ]) {
    const bytes = await exportAvatar(avatar, 'obj');
    const ours = () => parseMesh(bytes, 'a.obj');
    const theirs = () => new OBJLoader().parse(new TextDecoder().decode(bytes));
    const { positions, triangles } = await ours();
    deepStrictEqual(gather(positions, 3, triangles), theirs().children[0].geometry.attributes.position.array);
    await compare(`read an OBJ of ${triangles.length / 3} triangles`, runs, ours, 'OBJLoader', theirs);
  }

  const { hipEdges } = model.template.sites;
  const slice = slicerOf(avatars[0], hipEdges);
  const heightsOf = (run) => CUTS_M.map((riseM) => avatars[run].readings.hipGirth.heightM + riseM);
  const skinOf = (run) => avatars[run].body.positionsM;
  const ours = (run) => {
    const heightsM = heightsOf(run);
    return heightsM.map(cutterWithin(skinOf(run), hipEdges, UP, heightsM[0], heightsM.at(-1)));
  };
  const theirs = (run) => slice(skinOf(run), heightsOf(run));
  ok(theirs(1).every((girthM, cut) => Math.abs(girthM - ours(1)[cut].girthM) < 1e-5));
  await compare(`a reshaped body's girth at ${CUTS_M.length} heights`, 10 * BODIES, ours, 'three-mesh-bvh', theirs);
}) satisfies Suite;
