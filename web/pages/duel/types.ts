// Written by Tickwire's codegen command. Run it again instead of editing this file.
import { recordType, type Entity } from "tickwire";

export interface Body {
  readonly at: Vec;
  readonly velocity: Vec;
}
// prettier-ignore
export const Body = recordType<Body>("Body", [
  { name: "at", type: { kind: "record", name: "Vec", fields: [{ name: "x", type: { kind: "record", name: "Fixed", fields: [{ name: "raw", type: { kind: "i32" } }] } }, { name: "y", type: { kind: "record", name: "Fixed", fields: [{ name: "raw", type: { kind: "i32" } }] } }] } },
  { name: "velocity", type: { kind: "record", name: "Vec", fields: [{ name: "x", type: { kind: "record", name: "Fixed", fields: [{ name: "raw", type: { kind: "i32" } }] } }, { name: "y", type: { kind: "record", name: "Fixed", fields: [{ name: "raw", type: { kind: "i32" } }] } }] } },
]);

export type Clash = Record<string, never>;
// prettier-ignore
export const Clash = recordType<Clash>("Clash", []);

export interface Connection {
  readonly connected: boolean;
}
// prettier-ignore
export const Connection = recordType<Connection>("Connection", [
  { name: "connected", type: { kind: "bool" } },
]);

export interface Dash {
  readonly readyAt: bigint;
}
// prettier-ignore
export const Dash = recordType<Dash>("Dash", [
  { name: "readyAt", type: { kind: "i64" } },
]);

export interface Fall {
  readonly side: number;
}
// prettier-ignore
export const Fall = recordType<Fall>("Fall", [
  { name: "side", type: { kind: "i32" } },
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

export interface Ring {
  readonly radius: Fixed;
  readonly startsAt: bigint;
  readonly decided: boolean;
}
// prettier-ignore
export const Ring = recordType<Ring>("Ring", [
  { name: "radius", type: { kind: "record", name: "Fixed", fields: [{ name: "raw", type: { kind: "i32" } }] } },
  { name: "startsAt", type: { kind: "i64" } },
  { name: "decided", type: { kind: "bool" } },
]);

export interface Steer {
  readonly dx: number;
  readonly dy: number;
  readonly dash: boolean;
}
// prettier-ignore
export const Steer = recordType<Steer>("Steer", [
  { name: "dx", type: { kind: "i32" } },
  { name: "dy", type: { kind: "i32" } },
  { name: "dash", type: { kind: "bool" } },
]);

export interface Team {
  readonly id: number;
}
// prettier-ignore
export const Team = recordType<Team>("Team", [
  { name: "id", type: { kind: "i32" } },
]);

export interface Wrestler {
  readonly side: number;
  readonly wins: number;
  readonly player: Entity | null;
}
// prettier-ignore
export const Wrestler = recordType<Wrestler>("Wrestler", [
  { name: "side", type: { kind: "i32" } },
  { name: "wins", type: { kind: "i32" } },
  { name: "player", type: { kind: "optional", value: { kind: "entity" } } },
]);

export interface Vec {
  readonly x: Fixed;
  readonly y: Fixed;
}

export interface Fixed {
  readonly raw: number;
}
