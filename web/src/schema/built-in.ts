import { recordType, type Entity, type RecordType } from "./types.js";

/** Marks a player's own entity. */
export interface Player {
  readonly name: string;
}
export const Player = recordType<Player>("Player", [{ name: "name", type: { kind: "string" } }]);

/** False while the player's seat is held for a resume. */
export interface Connection {
  readonly connected: boolean;
}
export const Connection = recordType<Connection>("Connection", [{ name: "connected", type: { kind: "bool" } }]);

/** The player to whom an entity belongs. */
export interface Owner {
  readonly player: Entity;
}
export const Owner = recordType<Owner>("Owner", [{ name: "player", type: { kind: "entity" } }]);

/** The side that an entity is on. */
export interface Team {
  readonly id: number;
}
export const Team = recordType<Team>("Team", [{ name: "id", type: { kind: "i32" } }]);

/** @internal */
export const BUILT_IN: readonly RecordType[] = [Player, Connection, Owner, Team];
