// Written by Tickwire's codegen command. Run it again instead of editing this file.
import { recordType, type Entity } from "tickwire";

export interface Connection {
  readonly connected: boolean;
}
// prettier-ignore
export const Connection = recordType<Connection>("Connection", [
  { name: "connected", type: { kind: "bool" } },
]);

export interface Everything {
  readonly flag: boolean;
  readonly big: bigint;
  readonly letter: number;
  readonly exact: number;
  readonly target: Entity;
  readonly trump: "HEARTS" | "SPADES" | null;
  readonly suits: readonly ("HEARTS" | "SPADES")[];
  readonly paths: readonly (readonly Point[])[];
  readonly gaps: readonly (string | null)[];
  readonly moments: ReadonlyMap<bigint, Point_2>;
  readonly size: string;
}
// prettier-ignore
export const Everything = recordType<Everything>("Everything", [
  { name: "flag", type: { kind: "bool" } },
  { name: "big", type: { kind: "i64" } },
  { name: "letter", type: { kind: "u16" } },
  { name: "exact", type: { kind: "stepped", scale: 100 } },
  { name: "target", type: { kind: "entity" } },
  { name: "trump", type: { kind: "optional", value: { kind: "enum", constants: ["HEARTS", "SPADES"] } } },
  { name: "suits", type: { kind: "list", value: { kind: "enum", constants: ["HEARTS", "SPADES"] } } },
  { name: "paths", type: { kind: "list", value: { kind: "list", value: { kind: "record", name: "Point", fields: [{ name: "x", type: { kind: "f32" } }, { name: "y", type: { kind: "f32" } }] } } } },
  { name: "gaps", type: { kind: "list", value: { kind: "optional", value: { kind: "string" } } } },
  { name: "moments", type: { kind: "map", key: { kind: "i64" }, value: { kind: "record", name: "Point", fields: [{ name: "millis", type: { kind: "i64" } }] } } },
  { name: "size", type: { kind: "string" } },
]);

export interface Owner {
  readonly player: Entity;
}
// prettier-ignore
export const Owner = recordType<Owner>("Owner", [
  { name: "player", type: { kind: "entity" } },
]);

export interface Player {
  readonly name: string;
}
// prettier-ignore
export const Player = recordType<Player>("Player", [
  { name: "name", type: { kind: "string" } },
]);

export interface Team {
  readonly id: number;
}
// prettier-ignore
export const Team = recordType<Team>("Team", [
  { name: "id", type: { kind: "i32" } },
]);

export type class_ = Record<string, never>;
// prettier-ignore
export const class_ = recordType<class_>("class_", []);

export type _2d__shape_ = Record<string, never>;
// prettier-ignore
export const _2d__shape_ = recordType<_2d__shape_>("2d.\"shape\"", []);

export type ReadonlyMap_ = Record<string, never>;
// prettier-ignore
export const ReadonlyMap_ = recordType<ReadonlyMap_>("ReadonlyMap", []);

export interface class__2 {
  readonly constructor: number;
}
// prettier-ignore
export const class__2 = recordType<class__2>("class", [
  { name: "constructor", type: { kind: "i32" } },
]);

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Point_2 {
  readonly millis: bigint;
}
