// One of our garments as a soft body of jolt-physics, resting on the same skin.
import initJolt from 'jolt-physics';
import { distanceBetween } from '../../models/garments/cloth/weave.ts';

const Jolt = await initJolt();
const [SKIN, CLOTH] = [0, 1];

function makeWorld() {
  const pairs = new Jolt.ObjectLayerPairFilterTable(2);
  pairs.EnableCollision(SKIN, CLOTH);
  const broad = new Jolt.BroadPhaseLayerInterfaceTable(2, 2);
  for (const layer of [SKIN, CLOTH]) broad.MapObjectToBroadPhaseLayer(layer, new Jolt.BroadPhaseLayer(layer));
  return new Jolt.JoltInterface(
    Object.assign(new Jolt.JoltSettings(), {
      mObjectLayerPairFilter: pairs,
      mBroadPhaseLayerInterface: broad,
      mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(broad, 2, pairs, 2),
    }),
  );
}

const inThrees = (values) =>
  Array.from({ length: values.length / 3 }, (_, at) => [...values.subarray(3 * at, 3 * at + 3)]);

function skinShape({ restM, mesh }) {
  const [vertices, triangles] = [new Jolt.VertexList(), new Jolt.IndexedTriangleList()];
  for (const point of inThrees(restM)) vertices.push_back(new Jolt.Float3(...point));
  for (const corners of inThrees(mesh.rig.triangles)) triangles.push_back(new Jolt.IndexedTriangle(...corners, 0));
  return new Jolt.MeshShapeSettings(vertices, triangles, new Jolt.PhysicsMaterialList()).Create().Get();
}

/** Jolt is spared bending, and a body that moves. Its threads are as stiff as it can make them. */
function clothSettings({ pattern, drapeM }) {
  const settings = new Jolt.SoftBodySharedSettings();
  const vertex = new Jolt.SoftBodySharedSettingsVertex();
  inThrees(drapeM).forEach((point, particle) => {
    const mInvMass = pattern.held.includes(particle) ? 0 : 1;
    settings.mVertices.push_back(Object.assign(vertex, { mPosition: new Jolt.Float3(...point), mInvMass }));
  });
  for (const corners of inThrees(pattern.triangles))
    settings.AddFace(new Jolt.SoftBodySharedSettingsFace(...corners, 0));
  for (const [pairs, compliance] of [
    [pattern.threads, 0],
    [pattern.bias, 5e-5],
  ]) {
    for (let at = 0; at < pairs.length; at += 2) {
      const edge = new Jolt.SoftBodySharedSettingsEdge(pairs[at], pairs[at + 1], compliance);
      edge.mRestLength = distanceBetween(pattern.restM, pairs[at], pairs[at + 1]);
      settings.mEdgeConstraints.push_back(edge);
    }
  }
  settings.Optimize();
  return settings;
}

/** Without `collider` the cloth hangs in the air. */
export function joltCloth(worn, collider, iterations) {
  const world = makeWorld();
  const bodies = world.GetPhysicsSystem().GetBodyInterface();
  const place = [new Jolt.RVec3(0, 0, 0), Jolt.Quat.prototype.sIdentity()];
  if (collider) {
    const skin = new Jolt.BodyCreationSettings(skinShape(collider), ...place, Jolt.EMotionType_Static, SKIN);
    bodies.CreateAndAddBody(Object.assign(skin, { mFriction: 0.5 }), Jolt.EActivation_DontActivate);
  }
  const cloth = bodies.CreateSoftBody(
    Object.assign(new Jolt.SoftBodyCreationSettings(clothSettings(worn), ...place, CLOTH), {
      mNumIterations: iterations,
      mLinearDamping: 5,
      mFriction: 0.5,
      mVertexRadius: 0.002,
      mUpdatePosition: false,
      mAllowSleeping: false,
    }),
  );
  bodies.AddBody(cloth.GetID(), Jolt.EActivation_Activate);
  const motion = Jolt.castObject(cloth.GetMotionProperties(), Jolt.SoftBodyMotionProperties);
  return {
    step: () => world.Step(1 / 60, 1),
    positionsM: () =>
      Array.from({ length: worn.cloth.count }, (_, particle) => {
        const { mPosition } = motion.GetVertex(particle);
        return [mPosition.GetX(), mPosition.GetY(), mPosition.GetZ()];
      }).flat(),
    dispose: () => Jolt.destroy(world),
  };
}
