import { Refusal } from "../../protocol/refusal.js";
import type { Announcement } from "../../protocol/server-message.js";
import type { Schema, SchemaType, TypeRef, Wire } from "../../schema/types.js";
import { readRecord } from "../../schema/wire.js";
import { listen, type CallbackQueue, type Listener } from "./callback-queue.js";
import type { OutgoingMessages } from "./outgoing-messages.js";
import { SchemaMapper } from "./schema-mapper.js";

interface EventListener extends Listener {
  readonly type: TypeRef;
}

/** Hands events and answers to those who wait for them. */
export class EventDispatcher {
  readonly inputRefused = new Set<Listener>();
  private readonly listeners = new Set<EventListener>();
  private events: readonly SchemaType[] = [];
  private mapper = new SchemaMapper([]);

  constructor(
    private readonly outgoing: OutgoingMessages,
    private readonly callbacks: CallbackQueue,
  ) {}

  listen(type: TypeRef, call: Listener["call"]): () => void {
    this.mapper.require(type, "event");
    return listen(this.listeners, { type, call });
  }

  /** Returns the message as a call, read with the schema that it came under. */
  prepare(message: Announcement): () => void {
    if (message.kind === "reply") {
      return () => {
        this.outgoing.reply(message.sequence, message.result);
      };
    }
    if (message.kind === "refused") {
      const refusal = new Refusal(message.code, message.message);
      return () => {
        if (message.sequence === 0) this.callbacks.tell(this.inputRefused, refusal);
        else this.outgoing.refuse(message.sequence, refusal);
      };
    }
    const { mapper } = this;
    const remote = this.events.find(({ id }) => id === message.typeId);
    return () => {
      let wire: Wire | undefined;
      for (const listener of this.listeners) {
        const mapping = mapper.mapping(listener.type);
        if (!remote || mapping?.typeId !== remote.id) continue;
        wire ??= readRecord(remote.fields, message.value);
        this.callbacks.later(listener, message.entity, mapping.read(wire));
      }
    };
  }

  bind(schema: Schema): void {
    this.events = schema.events;
    this.mapper = new SchemaMapper(schema.events);
  }
}
