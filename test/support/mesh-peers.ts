// Other libraries' ways of doing our jobs on meshes.
import { Bone, BufferAttribute, BufferGeometry, Group, MeshStandardMaterial, Skeleton, SkinnedMesh } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { MeshBVH } from 'three-mesh-bvh';
import { JOINTS } from '../../models/body/skeleton.ts';
import { convexHull } from '../../models/math/convex-hull.ts';
import { pointAt } from '../../models/math/mesh.ts';

/** All that the exporter asks of a browser. */
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
};

/** Returns what writes the avatar. Its scene and normals are made beforehand, which ours must do in its time. */
export function exporterOf({ body, rig }) {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(body.positionsM, 3))
    .setAttribute('skinIndex', new BufferAttribute(rig.skinJoints, 4))
    .setAttribute('skinWeight', new BufferAttribute(rig.skinWeights, 4))
    .setIndex(new BufferAttribute(new Uint16Array(rig.triangles), 1));
  geometry.computeVertexNormals();
  const mesh = new SkinnedMesh(geometry, new MeshStandardMaterial());
  const scene = new Group().add(mesh);
  const bones = JOINTS.map(({ name }) => Object.assign(new Bone(), { name }));
  for (const [joint, { parent }] of JOINTS.entries()) {
    bones[joint].position.copy(pointAt(body.jointsM, joint));
    if (parent >= 0) bones[joint].position.sub(pointAt(body.jointsM, parent));
    (bones[parent] ?? scene).add(bones[joint]);
  }
  scene.updateMatrixWorld();
  mesh.bind(new Skeleton(bones));
  return () => new GLTFExporter().parseAsync(scene, { binary: true });
}

/**
 * Returns what gives a reshaped body's girth at each height. The tree is built beforehand, over only the triangles that
 * `edges` belong to, and is refitted. The library has no hull, so it borrows ours.
 */
export function slicerOf({ body, rig }, edges) {
  const band = new Set(edges);
  const corners = rig.triangles.filter((_, at) =>
    [0, 1, 2].every((corner) => band.has(rig.triangles[at - (at % 3) + corner])),
  );
  const position = new BufferAttribute(body.positionsM, 3);
  const tree = new MeshBVH(
    new BufferGeometry().setAttribute('position', position).setIndex(new BufferAttribute(corners, 1)),
  );
  const [xsM, zsM] = [new Float64Array(corners.length), new Float64Array(corners.length)];
  const girthAt = (heightM) => {
    let count = 0;
    const cross = (from, to) => {
      if (from.y > heightM || to.y <= heightM) return;
      const share = (heightM - from.y) / (to.y - from.y);
      xsM[count] = from.x + share * (to.x - from.x);
      zsM[count++] = from.z + share * (to.z - from.z);
    };
    tree.shapecast({
      intersectsBounds: ({ min, max }) => min.y <= heightM && max.y >= heightM,
      intersectsTriangle({ a, b, c }) {
        cross(a, b);
        cross(b, c);
        cross(c, a);
      },
    });
    const hull = convexHull(xsM, zsM, count);
    const sideM = (a, b) => Math.sqrt((xsM[a] - xsM[b]) ** 2 + (zsM[a] - zsM[b]) ** 2);
    return hull.reduce((sumM, point, at) => sumM + sideM(point, hull.at(at - 1)), 0);
  };
  return (positionsM, heightsM) => {
    position.array = positionsM;
    tree.refit();
    return heightsM.map(girthAt);
  };
}
