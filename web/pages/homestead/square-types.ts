// Written by Tickwire's codegen command. Run it again instead of editing this file.
import { recordType, type Entity } from "tickwire";

export interface Accept {
  readonly expected: Goods;
}
// prettier-ignore
export const Accept = recordType<Accept>("Accept", [
  { name: "expected", type: { kind: "record", name: "Goods", fields: [{ name: "coins", type: { kind: "i32" } }, { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } }] } },
]);

export interface Bag {
  readonly crops: ReadonlyMap<"RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN", number>;
}
// prettier-ignore
export const Bag = recordType<Bag>("Bag", [
  { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } },
]);

export interface Buy {
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
  readonly count: number;
}
// prettier-ignore
export const Buy = recordType<Buy>("Buy", [
  { name: "crop", type: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] } },
  { name: "count", type: { kind: "i32" } },
]);

export type Cancel = Record<string, never>;
// prettier-ignore
export const Cancel = recordType<Cancel>("Cancel", []);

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

export interface Offer {
  readonly partner: Entity;
  readonly goods: Goods;
  readonly accepted: boolean;
}
// prettier-ignore
export const Offer = recordType<Offer>("Offer", [
  { name: "partner", type: { kind: "entity" } },
  { name: "goods", type: { kind: "record", name: "Goods", fields: [{ name: "coins", type: { kind: "i32" } }, { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } }] } },
  { name: "accepted", type: { kind: "bool" } },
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

export interface Position {
  readonly x: number;
  readonly y: number;
}
// prettier-ignore
export const Position = recordType<Position>("Position", [
  { name: "x", type: { kind: "stepped", scale: 4 } },
  { name: "y", type: { kind: "stepped", scale: 4 } },
]);

export interface Propose {
  readonly partner: Entity;
  readonly goods: Goods;
}
// prettier-ignore
export const Propose = recordType<Propose>("Propose", [
  { name: "partner", type: { kind: "entity" } },
  { name: "goods", type: { kind: "record", name: "Goods", fields: [{ name: "coins", type: { kind: "i32" } }, { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } }] } },
]);

export interface Sell {
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
  readonly count: number;
}
// prettier-ignore
export const Sell = recordType<Sell>("Sell", [
  { name: "crop", type: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] } },
  { name: "count", type: { kind: "i32" } },
]);

export interface Team {
  readonly id: number;
}
// prettier-ignore
export const Team = recordType<Team>("Team", [
  { name: "id", type: { kind: "i32" } },
]);

export interface Traded {
  readonly received: Goods;
}
// prettier-ignore
export const Traded = recordType<Traded>("Traded", [
  { name: "received", type: { kind: "record", name: "Goods", fields: [{ name: "coins", type: { kind: "i32" } }, { name: "crops", type: { kind: "map", key: { kind: "enum", constants: ["RADISH", "CARROT", "SUNFLOWER", "PUMPKIN"] }, value: { kind: "i32" } } }] } },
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

export interface Goods {
  readonly coins: number;
  readonly crops: ReadonlyMap<"RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN", number>;
}

export interface Listing {
  readonly crop: "RADISH" | "CARROT" | "SUNFLOWER" | "PUMPKIN";
  readonly seconds: number;
  readonly yield: number;
  readonly price: number;
  readonly value: number;
}
