// A user's program, which must compile against the package's declarations.
import PLAIN_RAPIER from "@dimforge/rapier3d";
import RAPIER from "@dimforge/rapier3d-compat";
import { Bank, init, WindField } from "aerobake";
import { Cloth } from "aerobake/full";
import { RapierAir } from "aerobake/rapier";

await init();
const bank = new Bank(await (await fetch("props.aero")).arrayBuffer());
const wind = new WindField();
wind.add({ kind: "storm", radius: 50, height: 20 }).fade(0, 0.5, 2);
const world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
const air = new RapierAir(RAPIER, world, { wind });
air.attach(world.createRigidBody(RAPIER.RigidBodyDesc.dynamic()), bank.get("crate"));

export const airs: RapierAir[] = [air];
export const memory: Float32Array = new Cloth(4).memory;

const plainWorld = new PLAIN_RAPIER.World({ x: 0, y: -9.81, z: 0 });
const plainAir = new RapierAir(PLAIN_RAPIER, plainWorld);
plainAir.attach(plainWorld.createRigidBody(PLAIN_RAPIER.RigidBodyDesc.dynamic()), bank.get("crate"));
plainAir.shelterFilter = (obstacle) => (obstacle.isFixed() ? 0 : 1);
plainAir.moveTo(plainWorld);

// @ts-expect-error A collider is no body.
plainAir.detach(plainWorld.getCollider(0));
// @ts-expect-error A storm has no core.
wind.add({ kind: "storm", radius: 50, height: 20, coreRadius: 1 });
// @ts-expect-error `find` may find nothing.
bank.find("crate").force({});
