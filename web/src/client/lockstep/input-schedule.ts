import { InputClock } from "../../netcode/input-clock.js";
import { ServerClock } from "../../netcode/server-clock.js";
import { inputBody } from "../../protocol/client-message.js";
import type { Tick } from "../../protocol/server-message.js";
import type { Welcome } from "../../protocol/welcome.js";
import { recordReader, type Reader } from "../../schema/reader.js";
import type { ClientContext } from "../sync/client-context.js";
import type { LockstepSession } from "./compiled-rules.js";

const MOST_TICKS_AT_ONCE = 8;

/** Sends the player's input for each tick that comes due on one connection. */
export class InputSchedule {
  readonly server: ServerClock;

  /** The last tick that has come due. */
  tick = 0;
  private readonly clock: InputClock;
  private readonly read: Reader | undefined;
  private serverHasRun = 0;

  constructor(
    private readonly context: ClientContext,
    { tickRate, player, schema }: Welcome,
  ) {
    this.server = new ServerClock(1000 / tickRate);
    this.clock = new InputClock(this.server, context.pinger);
    this.read = player && schema.input ? recordReader(schema.input) : undefined;
  }

  hear(message: Tick, now: number): void {
    this.server.hear(message.tick, now);
    this.clock.hear(message, now);
    this.serverHasRun = message.tick;
  }

  advance(now: number, session: LockstepSession): void {
    const due = this.clock.advance(now);
    if (!due || !this.read) return;
    const { outgoing } = this.context;
    const input = outgoing.latestInput;
    const present = Math.floor(due.position);
    // After a jump the tick that has begun would be late. A jump back follows a pause, in which no input is kept.
    this.tick = Math.max(this.serverHasRun, due.jumped ? present : this.tick);
    const last = Math.min(present, this.tick + MOST_TICKS_AT_ONCE);
    while (this.tick < last) {
      this.tick++;
      if (input === undefined) continue;
      outgoing.post(inputBody(input, this.tick));
      session.sent(this.tick, this.read(input) as object);
    }
  }
}
