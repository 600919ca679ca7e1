import { listen, type Listener } from "../client/callbacks.js";
import type { Dialect } from "../client/dialect.js";
import { Feed } from "../client/feed.js";
import type { Link } from "../client/link.js";
import type { Timing } from "../client/joined-room.js";
import type { ResyncCause } from "../protocol/client-message.js";
import { Refusal, WrongRoom } from "../protocol/refusal.js";
import type { ServerMessage } from "../protocol/server-message.js";
import type { Welcome } from "../protocol/welcome.js";
import { nameOf, WireError, type Entity, type RecordType, type TypeRef, type Wire } from "../schema/types.js";
import type { LockstepOptions } from "./lockstep-room.js";
import type { CompiledRules, LockstepSession, Tree } from "./session.js";
import { plainDialect, Scene } from "./scene.js";
import { Stamper } from "./stamper.js";
import { Witness } from "./witness.js";

interface EventListener extends Listener {
  readonly confirmed: boolean;
  readonly type: TypeRef;
}

/** Carries messages, time and input to a session, and its results to the server and the game. */
export class LockstepFeed extends Feed implements Timing {
  readonly predicted: Scene;
  readonly confirmed: Scene;
  desyncs = 0;
  private readonly witness = new Witness(this.link.outgoing);
  private readonly events: Dialect;
  private readonly listeners = new Set<EventListener>();
  private readonly earlier = { rollbacks: 0, resimulated: 0 };
  private running: { readonly session: LockstepSession; readonly welcome: Welcome } | undefined;
  private stamper: Stamper | undefined;
  private inStep = false;

  constructor(
    link: Link,
    private readonly rules: CompiledRules,
    private readonly options: Required<LockstepOptions>,
    declared: readonly RecordType[],
  ) {
    super(link);
    const { components, events } = rules.schema;
    this.predicted = new Scene(components, declared, () => this.session.entities(false));
    this.confirmed = new Scene(components, declared, () => this.session.entities(true));
    this.events = plainDialect(events);
    link.outgoing.isStamping = true;
    link.pinger.start();
  }

  get session(): LockstepSession {
    if (!this.running) throw new Error("The room has not been joined yet");
    return this.running.session;
  }

  get isInStep(): boolean {
    return this.inStep;
  }

  override get dueAt(): number {
    return this.inStep ? this.witness.dueAt : super.dueAt;
  }

  get jitter(): number {
    return this.stamper?.server.jitter ?? 0;
  }

  /** Each wrong prediction is a rollback. */
  get corrections(): number {
    return this.earlier.rollbacks + this.session.rollbacks();
  }

  get resimulated(): number {
    return this.earlier.resimulated + this.session.resimulated();
  }

  serverTick(now: number): number {
    const server = this.stamper?.server;
    return Math.max(
      this.session.confirmedTick(),
      server?.isKnown ? server.present(now, this.link.pinger.roundTrip) : 0,
    );
  }

  listen(confirmed: boolean, type: TypeRef, call: Listener["call"]): () => void {
    this.events.require(type, "event");
    return listen(this.listeners, { confirmed, type, call });
  }

  advance(now: number): void {
    if (!this.running) return;
    if (this.link.dialer.isJoined) this.stamper?.advance(now, this.session);
    this.simulate(this.stamper?.tick ?? 0);
    this.witness.report(now);
  }

  /** Tampering takes the predicted world back to the confirmed one. */
  forceDesync(): void {
    this.session.forceDesync();
    this.expire();
  }

  protected begin(welcome: Welcome): void {
    const { type, rules } = welcome;
    if (rules === undefined) throw new WrongRoom(`${type} is not a lockstep room: use join`);
    if (rules !== this.rules.hash || welcome.tickRate !== this.rules.tickRate) {
      throw new WrongRoom(`The server's ${type} has other rules than this build of ${this.rules.name}`);
    }
    this.stamper = new Stamper(this.link, welcome);
    this.inStep = false;
  }

  protected lose(_failure: WireError, now: number): void {
    this.fallOutOfStep("invalid", now);
  }

  protected handle(message: Exclude<ServerMessage, Welcome>, now: number): void {
    const { stamper } = this;
    if (message.kind === "closed") {
      // The frames that came with the end hold the match's result.
      while (this.running && this.simulate(0));
      throw new Refusal(message.code, message.message);
    } else if (!stamper) {
      throw new WireError("the server did not begin with a Welcome");
    } else if (message.kind === "baseline") {
      this.load(message.image);
    } else if (message.kind === "confirmed") {
      if (this.inStep && !this.session.receive(message.frame)) this.fallOutOfStep("gap", now);
    } else if (message.kind === "inquiry") {
      this.desyncs++;
      this.witness.testify(this.session, message.tick);
    } else if (message.kind === "tick") {
      stamper.hear(message, now);
    } else if (message.kind === "pong") {
      this.link.pinger.answered(message, now);
      stamper.server.hear(message.tick, now);
    } else if (message.kind === "refused") {
      this.link.announcer.prepare(message)();
    }
  }

  /** Returns whether any frame was confirmed. */
  private simulate(inputTick: number): boolean {
    const { session } = this;
    const [tick, confirmedTick] = [session.tick(), session.confirmedTick()];
    session.advance(Math.max(inputTick, confirmedTick));
    const confirmed = session.confirmedTick() !== confirmedTick;
    if (confirmed) this.expire();
    else if (session.tick() !== tick) this.predicted.expire();
    return confirmed;
  }

  private load(image: Tree): void {
    const { welcome } = this;
    const before = this.running?.welcome;
    // A session that goes on knows which events it has played, and forgets them if the room is back at an earlier tick.
    const session = before?.player === welcome.player ? this.session : this.start();
    session.baseline(image);
    if (this.running && session !== this.session) {
      Object.assign(this.earlier, { rollbacks: this.corrections, resimulated: this.resimulated });
    }
    this.running = { session, welcome };
    this.witness.restart(session.confirmedTick());
    this.expire();
    this.inStep = true;
    if (!this.link.dialer.isJoined) this.link.dialer.joined();
  }

  private start(): LockstepSession {
    const { properties, player } = this.welcome;
    return this.rules.start({ ...properties }, player, this.options.inputDelay, this.options.window, {
      confirmed: (firstTick, checksums) => {
        this.witness.note(firstTick, checksums);
      },
      event: (confirmed, at, name, value) => {
        this.announce(confirmed, at, name, value);
      },
    });
  }

  private announce(confirmed: boolean, at: Entity, name: string, value: object): void {
    for (const listener of this.listeners) {
      if (listener.confirmed !== confirmed || nameOf(listener.type) !== name) continue;
      this.link.callbacks.later(listener, at, this.events.lens(listener.type)?.read(value as Wire));
    }
  }

  private fallOutOfStep(cause: ResyncCause, now: number): void {
    if (this.inStep) this.askForWorld(cause, now);
    this.inStep = false;
  }

  private expire(): void {
    this.predicted.expire();
    this.confirmed.expire();
  }
}
