import type { InterpolateOptions } from "../netcode/blend.js";
import type { KillCam } from "../netcode/kill-cam.js";
import { Netcode } from "../netcode/netcode.js";
import type { Matcher, Mover, PredictOptions, Spawner, SpawnRule, Step, StepRule } from "../netcode/rules.js";
import { describe, Refusal, type Reason } from "../protocol/refusal.js";
import type { Entity, Fields, Schema, TypeRef } from "../schema/types.js";
import { Alarm } from "./alarm.js";
import { Announcer } from "./announcer.js";
import { Callbacks, listen, type Listener } from "./callbacks.js";
import { Dialer } from "./dialer.js";
import type { EntityView } from "./entity-view.js";
import { Incoming } from "./incoming.js";
import type { Match } from "./lobby.js";
import { Mirror, type Exit } from "./mirror.js";
import { Outgoing } from "./outgoing.js";
import { Pinger } from "./pinger.js";
import type { Clock, Settings, Stats } from "./settings.js";

/** How the replica stands to the server. Unless it is live, it holds its last good state. */
export type RoomState = "live" | "resyncing" | "reconnecting" | "closed";

/**
 * A client's seat in a room, and its replica of the world. It repairs the replica and resumes after a
 * drop by itself. Listeners run after each whole message; each `on…` returns a function that removes its listener.
 */
export class ClientRoom {
  /** A live view. Reading `roundTripMs` or `jitterMs` starts the pings that measure them. */
  readonly stats: Readonly<Stats>;

  private readonly clock: Clock;
  private readonly callbacks = new Callbacks();
  private readonly outgoing = new Outgoing();
  private readonly announcer = new Announcer(this.outgoing, this.callbacks);
  private readonly pinger = new Pinger();
  private readonly stateListeners = new Set<Listener>();
  private readonly closeListeners = new Set<Listener>();
  private readonly mirror: Mirror;
  private readonly netcode: Netcode;
  private readonly dialer: Dialer;
  private readonly incoming: Incoming;
  private readonly alarm: Alarm;
  private currentState: RoomState = "reconnecting";
  private reason: Reason | undefined;
  private busy = false;

  private constructor(
    settings: Settings,
    /** The room's id and address, and its invite code if it has one. */
    readonly match: Match,
    heldSeatOnly: boolean,
    private joining: { resolve(room: ClientRoom): void; reject(refusal: Refusal): void } | undefined,
  ) {
    const wake = () => {
      this.poll();
    };
    this.clock = settings.clock;
    this.alarm = new Alarm(this.clock, wake);
    this.mirror = new Mirror(settings.components, this.callbacks);
    const netcode = (this.netcode = new Netcode(settings, this.mirror, this.outgoing, this.pinger, this.callbacks));
    const measured = () => this.measured();
    this.stats = {
      bytesReceived: 0,
      resyncs: 0,
      checksumFailures: 0,
      reconnects: 0,
      get roundTripMs() {
        return measured().roundTrip;
      },
      get jitterMs() {
        measured();
        return netcode.jitter;
      },
      get corrections() {
        return netcode.corrections;
      },
    };
    this.dialer = new Dialer(settings, match, heldSeatOnly, this.stats, wake);
    this.incoming = new Incoming(
      this.dialer,
      this.mirror,
      this.outgoing,
      this.announcer,
      this.pinger,
      netcode,
      this.stats,
    );
  }

  /** @internal */
  static enter(settings: Settings, match: Match, heldSeatOnly: boolean): Promise<ClientRoom> {
    return new Promise((resolve, reject) => {
      new ClientRoom(settings, match, heldSeatOnly, { resolve, reject }).poll();
    });
  }

  /** The values that the room has for its type's properties. */
  get properties(): Readonly<Record<string, string>> {
    return this.incoming.welcome.properties;
  }

  /** The server's ticks a second. */
  get tickRate(): number {
    return this.incoming.welcome.tickRate;
  }

  /** This player's entity, or `WORLD` for a spectator. */
  get player(): Entity {
    return this.incoming.welcome.player;
  }

  /** The room's types, as the server describes them. */
  get schema(): Schema {
    return this.incoming.welcome.schema;
  }

  /** The replica: the server's world at `revision`, as far as this client may see it. */
  get world(): EntityView {
    return this.mirror.world;
  }

  /** Rises whenever the replica changes, though not always by one. */
  get revision(): number {
    return this.incoming.revision;
  }

  /** The server's tick at the last change. */
  get tick(): number {
    return this.incoming.tick;
  }

  /** An estimate of the fractional tick that the server is at now. */
  get serverTick(): number {
    this.measured();
    return this.netcode.serverTick(this.clock.now());
  }

  get state(): RoomState {
    return this.currentState;
  }

  /** Why it is over, once it is. */
  get closeReason(): Reason | undefined {
    return this.reason;
  }

  /** Sets the input that holds until the next one. It is brought within the server's bounds, and sent when it
   * changes, at most twice a tick; or with `predict`, for every tick. */
  input<T = Fields>(type: TypeRef<T>, value: NoInfer<T>): void {
    this.outgoing.input(type, value);
    this.flush();
  }

  /**
   * Sends a command, which is applied once even if the connection drops. When the promise resolves, its
   * effects are in the replica. The Refusal is `outcome-unknown` if the room ended before a sent command was answered.
   */
  command<T = Fields>(type: TypeRef<T>, value: NoInfer<T>): Promise<void>;
  command<T = Fields, R = Fields>(type: TypeRef<T>, value: NoInfer<T>, result: TypeRef<R>): Promise<R>;
  command(type: TypeRef, value: unknown, result?: TypeRef): Promise<unknown> {
    if (this.reason) return Promise.reject(new Refusal(this.reason.code, this.reason.message));
    const outcome = this.outgoing.command(type, value, result);
    this.flush();
    return outcome;
  }

  /** Applies this player's input to a component of their entities at once, in `frame()`. */
  predict<T = Fields, I = Fields>(
    type: TypeRef<T>,
    input: TypeRef<I>,
    step: Step<NoInfer<T>, NoInfer<I>>,
    options: PredictOptions = {},
  ): void {
    this.netcode.predict({ ...options, type, input, step } as StepRule);
    this.measured();
  }

  /** Shows an entity that this player's input makes, in `frame()`, before the server has made it. */
  predictSpawn<T = Fields, I = Fields>(
    type: TypeRef<T>,
    input: TypeRef<I>,
    spawner: Spawner<NoInfer<I>>,
    matcher: Matcher<NoInfer<T>>,
    mover: Mover,
  ): void {
    this.netcode.predictSpawn({ type, input, spawner, matcher, mover } as SpawnRule);
    this.measured();
  }

  /** Blends a component's fractional fields between ticks, in `frame()`. */
  interpolate(type: TypeRef, options: InterpolateOptions = {}): void {
    this.netcode.interpolate(type, options);
    this.measured();
  }

  /** The world to draw now: others a little in the past, this player's own a little ahead. Do not keep it. */
  frame(): EntityView {
    this.measured();
    const frame = this.netcode.frame(this.clock.now());
    this.flush();
    return frame;
  }

  /** Hears of each kill-cam that the game sends this player. */
  onKillCam(listener: (cam: KillCam) => void): () => void {
    return listen(this.netcode.killCamListeners, { call: listener });
  }

  /** Hears that a step function keeps disagreeing with the server. Without a listener, the console does. */
  onDrift(listener: (message: string) => void): () => void {
    return listen(this.netcode.driftListeners, { call: listener });
  }

  /** Hears of each component of this type that enters the replica, and soon of those that are there already. */
  onEnter<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, value: T) => void): () => void {
    this.runCallbacksSoon();
    return this.mirror.listen("enter", type, listener);
  }

  /** Hears of each new value of a component of this type. */
  onChange<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, before: T, after: T) => void): () => void {
    return this.mirror.listen("change", type, listener);
  }

  /** Hears of each component of this type that leaves the replica. */
  onExit<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, last: T, why: Exit) => void): () => void {
    return this.mirror.listen("exit", type, listener);
  }

  /** Hears of each event of this type, with the entity that it was emitted at or else `WORLD`. */
  onEvent<T = Fields>(type: TypeRef<T>, listener: (entity: Entity, event: T) => void): () => void {
    return this.announcer.listen(type, listener);
  }

  /** Hears that the server has refused an input and keeps the one before. */
  onInputRefused(listener: (refusal: Refusal) => void): () => void {
    return listen(this.announcer.inputRefused, { call: listener });
  }

  /** Hears of each change of `state`. */
  onState(listener: (state: RoomState) => void): () => void {
    return listen(this.stateListeners, { call: listener });
  }

  /** Hears, once, why the room is over for this client, even if it is over already. */
  onClose(listener: (reason: Reason) => void): () => void {
    const entry = { call: listener };
    if (this.reason) {
      this.callbacks.later(entry, this.reason);
      this.runCallbacksSoon();
    }
    return listen(this.closeListeners, entry);
  }

  /** Gives up the seat. If the connection is down the seat runs out on its own. */
  leave(): void {
    this.flush();
    this.dialer.connection?.unsubscribe();
    this.end({ code: "left", message: "You left the room" });
  }

  /** Hangs up but keeps the seat for the room's reconnect window, for `TickwireClient.resume`. */
  disconnect(): void {
    this.end({ code: "disconnected", message: "You disconnected" });
  }

  /** Whatever arrives calls this, even a heart-beat, so a hidden tab's slow timers hold nothing up. */
  private poll(): void {
    if (this.busy) return;
    this.busy = true;
    let more = true;
    while (more) {
      this.callbacks.run();
      more = this.step();
      if (this.joining && this.dialer.hasEverJoined) {
        this.handOver();
        return;
      }
    }
    this.callbacks.run();
    if (!this.reason) this.netcode.advance(this.clock.now());
    this.busy = false;
    this.flush();
  }

  /** Pings begin with the first need for them, so that a quiet room stays silent. */
  private measured(): Pinger {
    if (this.pinger.start()) this.flush();
    return this.pinger;
  }

  /** Whoever awaits the join adds listeners in a microtask, so later messages wait for the next task. */
  private handOver(): void {
    this.joining?.resolve(this);
    this.joining = undefined;
    this.flush();
    this.clock.after(0, () => {
      this.busy = false;
      this.poll();
    });
  }

  private step(): boolean {
    if (this.reason) return false;
    try {
      const more = this.incoming.step(this.clock.now());
      this.moveTo(!this.dialer.isJoined ? "reconnecting" : this.incoming.isInStep ? "live" : "resyncing");
      return more;
    } catch (failure) {
      this.end({ code: failure instanceof Refusal ? failure.code : "incompatible", message: describe(failure) });
      return false;
    }
  }

  private flush(): void {
    if (this.reason) return;
    const { connection, isJoined } = this.dialer;
    if (connection && isJoined) {
      const now = this.clock.now();
      this.outgoing.flush(connection, now);
      this.pinger.flush(connection, now);
      this.alarm.ringBy(Math.min(this.outgoing.dueAt, this.pinger.dueAt, this.incoming.dueAt));
    } else {
      this.alarm.ringBy(this.dialer.dueAt);
    }
  }

  private end(reason: Reason): void {
    if (this.reason) return;
    this.reason = reason;
    this.alarm.stop();
    this.dialer.hangUp();
    this.outgoing.failAll(reason);
    this.joining?.reject(new Refusal(reason.code, reason.message));
    this.moveTo("closed");
    this.callbacks.tell(this.closeListeners, reason);
    this.callbacks.run();
  }

  private moveTo(next: RoomState): void {
    if (next === this.currentState) return;
    this.currentState = next;
    this.callbacks.tell(this.stateListeners, next);
  }

  private runCallbacksSoon(): void {
    queueMicrotask(() => {
      this.callbacks.run();
    });
  }
}
