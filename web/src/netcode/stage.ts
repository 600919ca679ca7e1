import { report } from "../client/callbacks.js";
import { Dialect } from "../client/dialect.js";
import type { Mirror } from "../client/mirror.js";
import type { Welcome } from "../protocol/welcome.js";
import { Owner } from "../schema/built-in.js";
import { fieldsOf, nameOf, type Entity, type SchemaType, type TypeRef, type Wire } from "../schema/types.js";
import { writeRecord } from "../schema/writer.js";
import { Blend, type Row } from "./blend.js";
import type { Interpolated } from "./frame.js";
import type { TickContext } from "./rules.js";

/** A component's value, as the game has it and as it is compared and drawn. */
export interface Sample {
  readonly value: unknown;
  readonly row: Row;
}

/** Stands between the game's predicting functions and one connection's replica. */
export class Stage {
  private readonly inputs: Dialect;
  private readonly failed = new WeakSet<object>();

  constructor(
    readonly mirror: Mirror,
    readonly welcome: Welcome,
    private readonly interpolated: Interpolated,
  ) {
    this.inputs = new Dialect(welcome.schema.input ? [welcome.schema.input] : []);
  }

  context(tick: number, entity = this.welcome.player): TickContext {
    const { player, tickRate } = this.welcome;
    return { world: this.mirror.world, player, entity, dt: 1 / tickRate, tick };
  }

  input(type: TypeRef, wire: Wire): unknown {
    return this.inputs.lens(type)?.read(wire);
  }

  /** This player's entities that have a component. */
  owned(type: TypeRef): Entity[] {
    const { world, dialect } = this.mirror;
    const { player } = this.welcome;
    if (!player || !dialect.lens(type)) return [];
    return world
      .query(type)
      .entities()
      .filter((id) => id === player || world.inherited(id, Owner)?.player === player);
  }

  actual(entity: Entity, type: TypeRef): Sample | undefined {
    const lens = this.mirror.dialect.lens(type);
    const cell = lens && this.mirror.table.columns.get(lens.typeId)?.get(entity);
    return cell ? { value: cell.read(lens.read), row: cell.wire } : undefined;
  }

  blend(type: TypeRef, teleportBeyond?: number): Blend {
    const options = this.interpolated.get(nameOf(type));
    return new Blend(this.remote(type), { ...options, teleportBeyond: teleportBeyond ?? options?.teleportBeyond });
  }

  /** Throws, naming the field, if the value does not fit. Fields that this client lacks are taken from `rest`. */
  sample(type: TypeRef, value: unknown, rest?: Row): Sample {
    const remote = this.remote(type);
    const written = writeRecord(remote, fieldsOf(type), value) as Row;
    const row = remote.fields.map(({ name, type: field }, i) => {
      const exact: unknown = (value as Record<string, unknown>)[name];
      if (exact === undefined) return (rest ?? written)[i];
      return field.kind === "stepped" && typeof exact === "number" ? exact * field.scale : written[i];
    });
    return { value, row };
  }

  /** A fault in the game's function must not end the room, nor be reported on every tick. */
  attempt<T>(rule: object, call: () => T): T | undefined {
    try {
      return call();
    } catch (failure) {
      if (!this.failed.has(rule)) report(failure);
      this.failed.add(rule);
      return undefined;
    }
  }

  private remote(type: TypeRef): SchemaType {
    const remote = this.welcome.schema.components.find(({ name }) => name === nameOf(type));
    if (!remote) throw new TypeError(`The room has no component ${nameOf(type)}`);
    return remote;
  }
}
