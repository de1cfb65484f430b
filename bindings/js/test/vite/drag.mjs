import { Body } from "aerobake";

export const drag = () => Body.cuboid({ x: 1, y: 1, z: 1 }).force({ velocity: { x: 0, y: -10, z: 0 } }).force.y;
