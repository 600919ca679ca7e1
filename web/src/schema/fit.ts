import { RANGES, WireError, type Field, type FieldType, type IntegerKind } from "./types.js";

const FRACTIONAL = ["f32", "f64", "stepped"];

/** Throws, naming the field, unless the sender's record can be read as the receiver's. */
export function checkFit(path: string, from: readonly Field[], to: readonly Field[]): void {
  for (const field of to) {
    const source = from.find(({ name }) => name === field.name);
    if (source) checkType(`${path}.${field.name}`, source.type, field.type);
  }
}

function checkType(path: string, from: FieldType, to: FieldType): void {
  if (from.kind !== to.kind && !converts(from.kind, to.kind)) {
    throw new WireError(`${path}: its type has changed: ${from.kind} cannot be read as ${to.kind}`);
  }
  if ("fields" in from && "fields" in to) checkFit(path, from.fields, to.fields);
  if ("key" in from && "key" in to) checkType(path, from.key, to.key);
  if ("value" in from && "value" in to) checkType(path, from.value, to.value);
}

function converts(from: string, to: string): boolean {
  if (isInteger(from) && isInteger(to)) {
    return RANGES[to][0] <= RANGES[from][0] && RANGES[to][1] >= RANGES[from][1];
  }
  return FRACTIONAL.includes(from) && FRACTIONAL.includes(to);
}

function isInteger(kind: string): kind is IntegerKind {
  return Object.hasOwn(RANGES, kind);
}

/** The index of a constant, or else of the one that stands in for all unknown ones. */
export function constantIndex(path: string, name: string, constants: readonly string[]): number {
  const index = constants.indexOf(constants.includes(name) ? name : "UNKNOWN");
  if (index >= 0) return index;
  throw new WireError(`${path}: the enum has no constant ${name}, and none named UNKNOWN to stand in`);
}
