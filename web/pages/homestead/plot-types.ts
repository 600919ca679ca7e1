// Written by Tickwire's codegen command. Run it again instead of editing this file.
import { recordType, type Entity } from "tickwire";

export interface Bag {
  readonly crops: ReadonlyMap<"RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN", number>;
}
// prettier-ignore
export const Bag = recordType<Bag>("Bag", [
  { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } },
]);

export interface Bed {
  readonly number: number;
}
// prettier-ignore
export const Bed = recordType<Bed>("Bed", [
  { name: "number", type: { kind: "i32" } },
]);

export interface Catalog {
  readonly listings: readonly Listing[];
}
// prettier-ignore
export const Catalog = recordType<Catalog>("Catalog", [
  { name: "listings", type: { kind: "list", value: { kind: "record", name: "Listing", fields: [{ name: "crop", type: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] } }, { name: "seconds", type: { kind: "i32" } }, { name: "yield", type: { kind: "i32" } }, { name: "price", type: { kind: "i32" } }, { name: "value", type: { kind: "i32" } }] } } },
]);

export interface Coins {
  readonly count: bigint;
}
// prettier-ignore
export const Coins = recordType<Coins>("Coins", [
  { name: "count", type: { kind: "i64" } },
]);

export interface Connection {
  readonly connected: boolean;
}
// prettier-ignore
export const Connection = recordType<Connection>("Connection", [
  { name: "connected", type: { kind: "bool" } },
]);

export interface Deed {
  readonly ownerId: string;
  readonly ownerName: string;
}
// prettier-ignore
export const Deed = recordType<Deed>("Deed", [
  { name: "ownerId", type: { kind: "string" } },
  { name: "ownerName", type: { kind: "string" } },
]);

export interface Farmer {
  readonly id: string;
}
// prettier-ignore
export const Farmer = recordType<Farmer>("Farmer", [
  { name: "id", type: { kind: "string" } },
]);

export type GoToSquare = Record<string, never>;
// prettier-ignore
export const GoToSquare = recordType<GoToSquare>("GoToSquare", []);

export interface Harvest {
  readonly bed: Entity;
}
// prettier-ignore
export const Harvest = recordType<Harvest>("Harvest", [
  { name: "bed", type: { kind: "entity" } },
]);

export interface Owner {
  readonly player: Entity;
}
// prettier-ignore
export const Owner = recordType<Owner>("Owner", [
  { name: "player", type: { kind: "entity" } },
]);

export interface Plant {
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
  readonly ripeAt: bigint;
}
// prettier-ignore
export const Plant = recordType<Plant>("Plant", [
  { name: "crop", type: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] } },
  { name: "ripeAt", type: { kind: "i64" } },
]);

export interface Player {
  readonly name: string;
}
// prettier-ignore
export const Player = recordType<Player>("Player", [
  { name: "name", type: { kind: "string" } },
]);

export interface Position {
  readonly x: number;
  readonly y: number;
}
// prettier-ignore
export const Position = recordType<Position>("Position", [
  { name: "x", type: { kind: "stepped", scale: 4 } },
  { name: "y", type: { kind: "stepped", scale: 4 } },
]);

export type Ripe = Record<string, never>;
// prettier-ignore
export const Ripe = recordType<Ripe>("Ripe", []);

export interface ServerTime {
  readonly millis: bigint;
}
// prettier-ignore
export const ServerTime = recordType<ServerTime>("ServerTime", [
  { name: "millis", type: { kind: "i64" } },
]);

export interface Sow {
  readonly bed: Entity;
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
}
// prettier-ignore
export const Sow = recordType<Sow>("Sow", [
  { name: "bed", type: { kind: "entity" } },
  { name: "crop", type: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] } },
]);

export interface Team {
  readonly id: number;
}
// prettier-ignore
export const Team = recordType<Team>("Team", [
  { name: "id", type: { kind: "i32" } },
]);

export interface TurnedAway {
  readonly code: string;
}
// prettier-ignore
export const TurnedAway = recordType<TurnedAway>("TurnedAway", [
  { name: "code", type: { kind: "string" } },
]);

export interface Visit {
  readonly ownerId: string;
}
// prettier-ignore
export const Visit = recordType<Visit>("Visit", [
  { name: "ownerId", type: { kind: "string" } },
]);

export interface Walk {
  readonly going: boolean;
  readonly x: number;
  readonly y: number;
}
// prettier-ignore
export const Walk = recordType<Walk>("Walk", [
  { name: "going", type: { kind: "bool" } },
  { name: "x", type: { kind: "i32" } },
  { name: "y", type: { kind: "i32" } },
]);

export interface Listing {
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
  readonly seconds: number;
  readonly yield: number;
  readonly price: number;
  readonly value: number;
}
