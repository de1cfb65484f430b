// What fields take. Each reads every unit in which the page prints its quantity.
import { bytes, percent } from "./format";
import { measuredIn, type Quantity } from "./number_field";

export const metres: Quantity = { ...measuredIn("m", -1e12, 1e12, 7), units: { km: 1e3, m: 1, cm: 1e-2, mm: 1e-3 } };

export const storage: Quantity = {
  units: { b: 1, bytes: 1, kb: 1e3, mb: 1e6, gb: 1e9, kib: 2 ** 10, mib: 2 ** 20, gib: 2 ** 30 },
  show: bytes,
  least: 0,
  most: 1e15,
};

export const percentage: Quantity = { units: { "%": 1 }, show: (value) => percent(value / 100), least: 0, most: 1e6 };
