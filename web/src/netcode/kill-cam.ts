import { CallbackQueue } from "../client/sync/callback-queue.js";
import { SchemaMapper } from "../client/sync/schema-mapper.js";
import type { EntityView } from "../client/view/entity-view.js";
import { Timeline } from "../client/view/timeline.js";
import { TypedReplica } from "../client/view/typed-replica.js";
import { readReel, type KillCamMessage, type Reel } from "../protocol/server-message.js";
import type { Welcome } from "../protocol/welcome.js";
import { Replica } from "../replica/replica.js";
import { WireError, type Entity, type Fields, type RecordType, type TypeRef, type Wire } from "../schema/types.js";
import { readRecord } from "../schema/wire.js";
import { frameAt, type Interpolated } from "./render-frame.js";

/** Some past seconds around one player, in a world of their own. It plays from the first call of `frame`. */
export class KillCam {
  /** Whose view it is. */
  readonly player: Entity;
  private readonly reel: Reel;
  private readonly typed: TypedReplica;
  private readonly replica: Replica;
  private readonly timeline = new Timeline(4);
  private readonly inputType: SchemaMapper;
  private readonly inputs: (Wire | undefined)[] = [];
  private startedAt: number | undefined;

  private constructor(
    message: KillCamMessage,
    private readonly welcome: Welcome,
    components: readonly RecordType[],
    private readonly interpolated: Interpolated,
    private readonly now: () => number,
  ) {
    this.reel = readReel(message);
    this.player = this.reel.player;
    this.typed = new TypedReplica(components, new CallbackQueue());
    this.typed.timeline = this.timeline;
    this.replica = new Replica(welcome.schema, this.typed);
    this.inputType = new SchemaMapper(welcome.schema.input ? [welcome.schema.input] : []);
  }

  /** @internal Undefined if it is damaged, which a trial run finds out before the game sees any of it. */
  static open(
    ...parts: [KillCamMessage, Welcome, readonly RecordType[], Interpolated, () => number]
  ): KillCam | undefined {
    try {
      new KillCam(...parts).load(Infinity);
      return new KillCam(...parts);
    } catch (failure) {
      if (failure instanceof WireError) return undefined;
      throw failure;
    }
  }

  /** From 0 to 1. */
  get progress(): number {
    if (this.startedAt === undefined) return 0;
    return this.length === 0 ? 1 : this.position / this.length;
  }

  /** Whether it has played to its end. */
  get isOver(): boolean {
    return this.progress >= 1;
  }

  /** The world to draw now. Once it is over, the last. */
  frame(): EntityView {
    this.startedAt ??= this.now();
    const { position } = this;
    this.load(Math.floor(position) + 1);
    return frameAt(this.typed, this.timeline, this.reel.firstTick + position, this.interpolated);
  }

  /** The player's input at this moment, if there was one and the game reveals it. */
  input<T = Fields>(type: TypeRef<T>): T | undefined {
    const index = Math.floor(this.position);
    this.load(index);
    const wire = this.inputs[index];
    const mapping = this.inputType.require(type, "input");
    return wire === undefined ? undefined : (mapping?.read(wire) as T | undefined);
  }

  private get length(): number {
    return this.reel.frames.length - 1;
  }

  private get position(): number {
    const elapsed = this.startedAt === undefined ? 0 : this.now() - this.startedAt;
    return Math.min(this.length, (elapsed * this.welcome.tickRate) / 1000);
  }

  private load(upTo: number): void {
    for (let i = this.inputs.length; i <= Math.min(upTo, this.length); i++) {
      const { input, state } = this.reel.frames[i];
      if (state ? this.replica.accept(state).kind !== "applied" : i === 0) {
        throw new WireError("a kill-cam's states do not follow on");
      }
      this.timeline.reach(this.reel.firstTick + i);
      this.inputs.push(input ? readRecord(this.welcome.schema.input?.fields ?? [], input) : this.inputs.at(-1));
    }
  }
}
