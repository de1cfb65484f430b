// A glTF file goes through a default bake and through Babylon's own loader, and the two must agree.
import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, test } from "node:test";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";
import { Status } from "aerobake";
import { BabylonRig } from "./rigs/babylon.mjs";
import { bake, distance, vec, write } from "./support.mjs";

/** A skewed wedge, which no mirror maps to itself. */
const corners = [0, 0, 0, 1.2, 0, 0, 0.1, 0.5, 0, 0, 0, 0.9, 0.8, 0, 0.9, 0.1, 0.3, 0.9];
const faces = [0, 2, 1, 3, 4, 5, 0, 1, 4, 0, 4, 3, 0, 3, 5, 0, 5, 2, 1, 2, 5, 1, 5, 4];
const about = (x, y, z, angle) => Quaternion.RotationAxis(new Vector3(x, y, z), angle).asArray();
const nodes = [
  { name: "plain" },
  { name: "moved", translation: [5, 1, 2], scale: [2, 2, 2] },
  { name: "quarter", translation: [10, 0, 0], rotation: about(1, 0, 0, Math.PI / 2), scale: [0.5, 2, 1] },
  { name: "askew", translation: [15, 0, 3], rotation: about(1, 2, 3, 1), scale: [1.5, 0.7, 1] },
  { name: "child", translation: [0, 0, 4], rotation: about(0, 0, 1, 0.9) },
];
const data = Buffer.concat(
  [Float32Array.from(corners), Uint16Array.from(faces)].map(({ buffer }) => Buffer.from(buffer)),
);
const gltf = JSON.stringify({
  asset: { version: "2.0" },
  scene: 0,
  scenes: [{ nodes: [0, 1, 2, 3, 5] }],
  nodes: [
    ...nodes.map((node) => ({ ...node, mesh: 0 })),
    { name: "group", translation: [30, 0, 0], rotation: about(0, 1, 0, 0.6), scale: [1.5, 1.5, 1.5], children: [4] },
  ],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [0, 0, 0], max: [1.2, 0.5, 0.9] },
    { bufferView: 1, componentType: 5123, count: faces.length, type: "SCALAR" },
  ],
  bufferViews: [
    { buffer: 0, byteLength: 72 },
    { buffer: 0, byteOffset: 72, byteLength: 2 * faces.length },
  ],
  buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString("base64")}` }],
});
const bank = bake(write("wedges.gltf", gltf));
const baked = (name) => bank.get(`wedges/${name}`);

for (const isRightHanded of [false, true]) {
  describe(isRightHanded ? "a right-handed scene" : "a left-handed scene", () => {
    let rig;
    let root;
    beforeEach(async () => {
      rig = new BabylonRig();
      rig.scene.useRightHandedSystem = isRightHanded;
      // The load of a step is then that of the velocity which the test sets.
      rig.scene.getPhysicsEngine().setGravity(Vector3.Zero());
      rig.air.setOptions({ shelter: false });
      const pluginOptions = { gltf: { skipMaterials: true } };
      [root] = (await ImportMeshAsync(`data:${gltf}`, rig.scene, { pluginOptions })).meshes;
    });
    afterEach(() => rig.close());
    const bodyOf = (mesh, type = "CONVEX_HULL") =>
      new PhysicsAggregate(mesh, PhysicsShapeType[type], { mass: 1e5 }, rig.scene).body;
    /** The loader mirrors x. */
    const side = isRightHanded ? 1 : -1;

    /** Holds the air's load on a body to that on `shape`, which lies as the file has it. */
    function requireLoad(handle, shape, scale = 1, torqueTolerance = 0.05) {
      const velocity = vec(12, 7, -15);
      (handle.body ?? handle).setLinearVelocity(
        new Vector3(side * velocity.x, velocity.y, velocity.z),
        handle.instance,
      );
      rig.run(1 / 60);
      const felt = rig.air.lastLoad(handle).wrench;
      const { force, torque } = shape.force({ velocity, scale });
      const size = distance(force, vec());
      const forceError = distance(felt.force, vec(side * force.x, force.y, force.z)) / size;
      const torqueError = distance(felt.torque, vec(torque.x, side * torque.y, side * torque.z)) / size / scale;
      assert.ok(forceError < 0.005, `the force is off by ${forceError} of its size`);
      assert.ok(torqueError < torqueTolerance, `the force's lever is off by ${torqueError} m`);
    }

    for (const { name } of nodes) {
      test(`the node "${name}" feels the load of its mesh as it is drawn`, () => {
        const body = bodyOf(rig.scene.getMeshByName(name));
        rig.air.attach(body, baked(name));
        requireLoad(body, baked(name));
      });

      test(`so does "${name}" in a box, and without its parent`, () => {
        const body = bodyOf(rig.scene.getMeshByName(name).setParent(null), "BOX");
        rig.air.attach(body, baked(name));
        // A box has another centre of mass.
        requireLoad(body, baked(name), 1, Infinity);
      });
    }

    test("a `rotation` keeps the scale that the game adds", () => {
      root.scaling.scaleInPlace(2);
      const body = bodyOf(rig.scene.getMeshByName("child"));
      rig.air.attach(body, baked("child"), { rotation: baked("child").info.nodeRotation, scale: 2 });
      requireLoad(body, baked("child"), 2);

      const mesh = rig.scene.getMeshByName("plain");
      const turn = Quaternion.RotationAxis(Vector3.Up(), 1);
      mesh.makeGeometryUnique().bakeTransformIntoVertices(Matrix.FromQuaternionToRef(turn, new Matrix()));
      mesh.rotationQuaternion = turn.conjugate();
      const turned = bodyOf(mesh);
      rig.air.attach(turned, baked("plain"), { rotation: turn });
      requireLoad(turned, baked("plain"), 2);
    });

    test("a `stretch` is in the body's own frame, and passes to its pieces", () => {
      const [whole, piece] = ["plain", "moved"].map((name) => bodyOf(rig.scene.getMeshByName(name)));
      rig.air.attach(whole, baked("plain"), { stretch: vec(1, side, 1) });
      requireLoad(whole, baked("plain"));
      rig.air.breakInto(whole, [{ handle: piece, body: baked("moved") }]);
      requireLoad(piece, baked("moved"));
    });

    test("a thin instance has its mesh's scale, and may be disposed", () => {
      root.scaling.scaleInPlace(3);
      const mesh = rig.scene.getMeshByName("plain").setParent(null);
      const place = (x) => Matrix.Compose(Vector3.One(), mesh.rotationQuaternion, new Vector3(x, 0, 0));
      mesh.thinInstanceSetBuffer("matrix", Float32Array.of(...place(0).asArray(), ...place(20).asArray()));
      const body = bodyOf(mesh);
      rig.air.attach({ body, instance: 1 }, baked("plain"));
      requireLoad({ body, instance: 1 }, baked("plain"), 3);
      assert.throws(() => rig.air.attach(body, baked("plain")), /thin instance/);
      assert.throws(() => rig.air.attach({ body, instance: 2 }, baked("plain")), { status: Status.unknownBody });
      body.dispose();
      assert.ok(rig.air.lastLoad({ body, instance: 1 }).wrench.force.y < 0);
      assert.equal(rig.air.detach({ body, instance: 1 }), true);
    });

    test("a mesh without physics, or the body that it lacks, is refused by name", () => {
      const mesh = rig.scene.getMeshByName("plain");
      for (const wrong of [mesh, mesh.physicsBody])
        assert.throws(() => rig.air.attach(wrong, baked("plain")), /a PhysicsBody is needed/);
    });

    test("a body may be asked for after `dispose`", () => {
      const [early, late] = ["plain", "moved"].map((name) => {
        const body = bodyOf(rig.scene.getMeshByName(name));
        rig.air.attach(body, baked(name));
        body.dispose();
        return body;
      });
      assert.deepEqual({ ...rig.air.lastLoad(early).wrench.force }, vec());
      assert.equal(rig.air.detach(early), true);
      rig.run(1 / 60);
      assert.deepEqual([rig.air.lastLoad(late), rig.air.detach(late), rig.air.attachedCount], [undefined, false, 0]);
    });
  });
}
