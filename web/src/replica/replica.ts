import type { ResyncCause } from "../protocol/client-message.js";
import type { Checksum, Diff, FullState } from "../protocol/server-message.js";
import { WireError, type Schema } from "../schema/types.js";
import { ChangeReader } from "./change-reader.js";
import { Table, type Edits } from "./table.js";

/** What became of a message. */
export type Outcome =
  | { readonly kind: "applied" | "ignored" }
  /** Ask for a FullState. It comes once for each episode, and once more if the FullState is bad. */
  | { readonly kind: "resync"; readonly cause: ResyncCause; readonly detail: string }
  /** Two FullStates in a row were bad, so asking again would only loop. */
  | { readonly kind: "broken"; readonly detail: string };

/** Hears of each valid message just before it takes effect, and may stop it by throwing. */
export interface Observer {
  replacing(table: Table, schema: Schema): void;
  editing(edits: Edits): void;
}

const APPLIED: Outcome = { kind: "applied" };
const IGNORED: Outcome = { kind: "ignored" };

/**
 * A copy of a view that changes only by whole, checked messages, and knows when it is out of step.
 * It keeps every component of the server's schema, so that checksums hold for an older client too.
 */
export class Replica {
  table: Table;
  revision = -1;
  tick = 0;
  inStep = false;
  private asked = false;
  private lastFullStateFailed = false;

  constructor(
    private readonly schema: Schema,
    private readonly observer?: Observer,
  ) {
    this.table = new Table(schema.components);
  }

  accept(message: FullState | Diff | Checksum): Outcome {
    switch (message.kind) {
      case "diff":
        return this.acceptDiff(message);
      case "fullState":
        return this.acceptFullState(message);
      case "checksum":
        return this.acceptChecksum(message);
    }
  }

  /** For a body that could not be read at all, and so may have held anything. */
  acceptUnreadable(detail: string): Outcome {
    return this.inStep ? this.fallOutOfStep("invalid", detail) : this.refuseFullState(detail);
  }

  private acceptFullState(state: FullState): Outcome {
    if (this.inStep && state.revision < this.revision) return IGNORED;
    const built = new Table(this.schema.components);
    const edits = check(built, state);
    if (edits instanceof WireError) return this.refuseFullState(edits.message);
    built.apply(edits);
    if (built.checksum() !== state.checksum) {
      return this.refuseFullState("its checksum does not match its contents");
    }
    this.observer?.replacing(built, this.schema);
    this.table = built;
    this.revision = state.revision;
    this.tick = state.tick;
    this.inStep = true;
    this.asked = this.lastFullStateFailed = false;
    return APPLIED;
  }

  private acceptDiff(diff: Diff): Outcome {
    if (diff.target <= this.revision) return IGNORED;
    if (!this.inStep || diff.source !== this.revision) {
      return this.fallOutOfStep("gap", `a diff starts at revision ${diff.source}, not ${this.revision}`);
    }
    const edits = check(this.table, diff);
    if (edits instanceof WireError) return this.fallOutOfStep("invalid", edits.message);
    this.observer?.editing(edits);
    this.table.apply(edits);
    this.revision = diff.target;
    this.tick = diff.tick;
    return APPLIED;
  }

  private acceptChecksum({ revision, checksum }: Checksum): Outcome {
    if (!this.inStep || revision !== this.revision) {
      return this.fallOutOfStep("gap", `a checksum is for revision ${revision}, not ${this.revision}`);
    }
    return checksum === this.table.checksum()
      ? IGNORED
      : this.fallOutOfStep("checksum", `the checksum differs at revision ${revision}`);
  }

  private refuseFullState(detail: string): Outcome {
    if (this.lastFullStateFailed) {
      return { kind: "broken", detail: `Two FullStates in a row were refused; the last because ${detail}` };
    }
    this.lastFullStateFailed = true;
    this.asked = false;
    return this.fallOutOfStep("invalid", detail);
  }

  private fallOutOfStep(cause: ResyncCause, detail: string): Outcome {
    this.inStep = false;
    if (this.asked) return IGNORED;
    this.asked = true;
    return { kind: "resync", cause, detail };
  }
}

function check(table: Table, message: FullState | Diff): Edits | WireError {
  try {
    return new ChangeReader(table, message.changes).read();
  } catch (failure) {
    if (failure instanceof WireError) return failure;
    throw failure;
  }
}
