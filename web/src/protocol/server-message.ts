import { WireError, type Entity } from "../schema/types.js";
import { Unpacker } from "../schema/unpacker.js";
import { readWelcome, type Welcome } from "./welcome.js";

// Changes and records stay as cursors: reading them takes the schema, and often the replica.
export interface FullState {
  readonly kind: "fullState";
  readonly revision: number;
  readonly tick: number;
  readonly checksum: number;
  readonly changes: Unpacker;
}

export interface Diff {
  readonly kind: "diff";
  readonly source: number;
  readonly target: number;
  readonly tick: number;
  readonly changes: Unpacker;
}

export interface Checksum {
  readonly kind: "checksum";
  readonly revision: number;
  readonly checksum: number;
}

/** What must not be heard of before the state that came with it. */
export type Announcement =
  | { readonly kind: "event"; readonly typeId: number; readonly entity: Entity; readonly value: Unpacker }
  | { readonly kind: "reply"; readonly sequence: number; readonly result: Unpacker }
  | { readonly kind: "refused"; readonly sequence: number; readonly code: string; readonly message: string };

export interface Pong {
  readonly kind: "pong";
  readonly token: number;
  readonly tick: number;
  readonly heldMicros: number;
}

export type ServerMessage =
  | Welcome
  | FullState
  | Diff
  | Checksum
  | Announcement
  | Pong
  | { readonly kind: "closed"; readonly code: string; readonly message: string };

/** By kind. */
const FIELD_COUNTS = [1, 4, 4, 2, 3, 2, 3, 2, 3];

/** Unknown kinds and extra fields are skipped. */
export function decodeBody(body: Uint8Array): ServerMessage[] {
  const from = new Unpacker(body);
  const messages: ServerMessage[] = [];
  for (let left = from.array(); left > 0; left--) {
    const fields = from.array() - 1;
    if (fields < 0) throw new WireError("a message is empty");
    const kind = from.integer(0, 127);
    const known = FIELD_COUNTS[kind] ?? 0;
    if (fields < known) throw new WireError(`a message of kind ${kind} has too few fields`);
    const message = readMessage(kind, from);
    if (message) messages.push(message);
    from.skip(fields - known);
  }
  if (!from.atEnd) throw new WireError("bytes follow the last message");
  return messages;
}

function readMessage(kind: number, from: Unpacker): ServerMessage | undefined {
  switch (kind) {
    case 0:
      return readWelcome(from);
    case 1:
      return {
        kind: "fullState",
        revision: from.integer(),
        tick: from.integer(),
        checksum: from.integer(0, 0xffffffff),
        changes: from.fork(),
      };
    case 2:
      return {
        kind: "diff",
        source: from.integer(),
        target: from.integer(),
        tick: from.integer(),
        changes: from.fork(),
      };
    case 3:
      return { kind: "checksum", revision: from.integer(), checksum: from.integer(0, 0xffffffff) };
    case 4:
      return { kind: "event", typeId: from.integer(0, 0xffff), entity: from.integer(), value: from.fork() };
    case 5:
      return { kind: "reply", sequence: from.integer(), result: from.fork() };
    case 6:
      return { kind: "refused", sequence: from.integer(), code: from.string(), message: from.string() };
    case 7:
      return { kind: "closed", code: from.string(), message: from.string() };
    case 8:
      return { kind: "pong", token: from.integer(), tick: from.integer(), heldMicros: from.integer() };
    default:
      return undefined;
  }
}
