// Moves objects to and from C structs, which it lays out as the compiler does.

import { core } from "./core.js";
import type { Address } from "./generated/calls.js";

export interface CType {
  size: number;
  align: number;
  read(at: Address): unknown;
  /** `path` names the value in an error, and `owner` is the object that has it. */
  write(at: Address, value: unknown, path: string, owner?: object): void;
}

export interface Struct<Key extends string = string> extends CType {
  /** Without `aerobake_`. */
  name: string;
  at: Record<Key, number>;
}

function numeric(size: number, view: () => Uint8Array | Uint32Array | Float32Array | Float64Array): CType {
  return {
    size,
    align: size,
    read: (at) => view()[at / size],
    write(at, value, path) {
      if (typeof value !== "number") throw new TypeError(`${path} must be a number, and is ${typeof value}`);
      view()[at / size] = size === 4 && view() === core.u32 ? Math.min(value, 0xffffffff) : value;
    },
  };
}

export const u32 = numeric(4, () => core.u32);
export const f32 = numeric(4, () => core.f32);
export const f64 = numeric(8, () => core.f64);

export const bool: CType = {
  size: 1,
  align: 1,
  read: (at) => core.bytes[at] !== 0,
  write(at, value) {
    core.bytes[at] = value ? 1 : 0;
  },
};

/** Room that the package fills by itself, and that no object may name. */
export function opaque(size: number, align = 4): CType {
  return {
    size,
    align,
    read: () => undefined,
    write(_at, _value, path) {
      throw new TypeError(`${path} cannot be set`);
    },
  };
}

/** A `const char*` that is only read. */
export const text: CType = { ...opaque(4), read: (at) => core.readText(core.u32[at / 4]) };

/** An enum that is only read, as the name of its member. */
export function choice(names: readonly string[]): CType {
  return { ...opaque(4), read: (at) => names[core.u32[at / 4]] };
}

function listOf(value: unknown, path: string): ArrayLike<unknown> {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) throw new TypeError(`${path} must be an array`);
  return value as ArrayLike<unknown>;
}

export function put(type: CType, value: unknown, path: string): Address {
  const address = core.temporary(type.size);
  type.write(address, value, path);
  return address;
}

export function putAll(type: CType, values: unknown, path: string): Address {
  const list = listOf(values, path);
  const first = core.temporary(type.size * list.length);
  for (let i = 0; i < list.length; ++i) type.write(first + i * type.size, list[i], `${path}[${i}]`);
  return first;
}

/** A pointer to one value or to an array, as `putting` places it. */
export function pointer(type: CType, putting = put): CType {
  return {
    ...opaque(4),
    write(at, value, path) {
      const address = putting(type, value, path);
      core.u32[at / 4] = address;
    },
  };
}

/** A pointer and a count. */
export function counted(type: CType): CType {
  return {
    ...opaque(8),
    write(at, value, path) {
      pointer(type, putAll).write(at, value, path);
      core.u32[at / 4 + 1] = listOf(value, path).length;
    },
  };
}

/** A pointer to as many values as the `columns` and `rows` beside it ask for. */
export function grid(type: CType): CType {
  return {
    ...opaque(4),
    write(at, value, path, owner) {
      const { columns, rows } = owner as { columns: number; rows: number };
      if (listOf(value, path).length !== columns * rows)
        throw new RangeError(`${path} must have columns × rows numbers`);
      pointer(type, putAll).write(at, value, path);
    },
  };
}

export function array(type: CType, least: number, most: number): CType {
  return {
    ...opaque(type.size * most, type.align),
    write(at, value, path) {
      const list = listOf(value, path);
      if (list.length < least || list.length > most)
        throw new RangeError(`${path} must have ${least < most ? "at most " : ""}${most} values`);
      for (let i = 0; i < list.length; ++i) type.write(at + i * type.size, list[i], `${path}[${i}]`);
    },
  };
}

/**
 * A `whole` struct needs every field, and ignores other keys, as an engine's vector has them. Any other keeps the
 * value of a field that is left out, and refuses a key that it lacks.
 */
export function struct<Key extends string>(name: string, fields: Record<Key, CType>, whole = false): Struct<Key> {
  const keys = Object.keys(fields) as Key[];
  const at = {} as Record<Key, number>;
  let end = 0;
  for (const key of keys) {
    at[key] = Math.ceil(end / fields[key].align) * fields[key].align;
    end = at[key] + fields[key].size;
  }
  const align = Math.max(...keys.map((key) => fields[key].align));
  return {
    name,
    at,
    align,
    size: Math.ceil(end / align) * align,
    read(start) {
      const entries = keys.map((key) => [key, fields[key].read(start + at[key])]);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    },
    write(start, value, path) {
      if (typeof value !== "object" || value === null || Array.isArray(value))
        throw new TypeError(`${path} must be an object, with ${keys.join(", ")}`);
      const stray = whole ? undefined : Object.keys(value).find((key) => !Object.hasOwn(fields, key));
      if (stray !== undefined) throw new TypeError(`${path} has no "${stray}"; its keys are ${keys.join(", ")}`);
      for (const key of keys) {
        const field = (value as Record<Key, unknown>)[key];
        if (whole || field !== undefined) fields[key].write(start + at[key], field, `${path}.${key}`, value);
      }
    },
  };
}
