import { recordReader, type Reader } from "../../schema/reader.js";
import { fieldsOf, nameOf, type RecordType, type SchemaType, type TypeRef } from "../../schema/types.js";

/** One of the server's types, as the game wants to read it. */
export interface TypeMapping {
  readonly typeId: number;
  readonly read: Reader;
}

/** Matches the game's types to some of a server's, by name. A mismatch is a WireError. */
export class SchemaMapper {
  private readonly byName = new Map<string, TypeMapping | null>();
  private readonly byDescriptor = new WeakMap<RecordType, TypeMapping | null>();

  /** A type that is `declared` is read with those fields even when it is given by name. */
  constructor(
    private readonly remote: readonly SchemaType[],
    declared: readonly RecordType[] = [],
    private readonly readerOf = recordReader,
  ) {
    const lastOfEachName = new Map(declared.map((type) => [type.name, type]));
    for (const type of lastOfEachName.values()) this.byName.set(type.name, this.mapping(type));
  }

  /** Null if the server has no such type. */
  mapping(type: TypeRef): TypeMapping | null {
    const described = typeof type !== "string" && type.fields !== undefined;
    let mapping = described ? this.byDescriptor.get(type) : this.byName.get(nameOf(type));
    if (mapping === undefined) {
      const remote = this.remote.find(({ name }) => name === nameOf(type));
      mapping = remote ? { typeId: remote.id, read: this.readerOf(remote, fieldsOf(type)) } : null;
      if (described) this.byDescriptor.set(type, mapping);
      else this.byName.set(nameOf(type), mapping);
    }
    return mapping;
  }

  /** A descriptor may be for a newer server, but an unknown bare name is more likely a slip. */
  require(type: TypeRef, what: string): TypeMapping | null {
    const mapping = this.mapping(type);
    if (mapping || typeof type !== "string") return mapping;
    const names = this.remote.map(({ name }) => name).join(", ");
    throw new TypeError(`The room has no ${what} ${type}; it has ${names || "none"}`);
  }
}
