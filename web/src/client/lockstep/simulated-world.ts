import { Cell, Table } from "../../replica/table.js";
import { recordReader } from "../../schema/reader.js";
import { WORLD, type RecordType, type SchemaType, type Wire } from "../../schema/types.js";
import { writeRecord } from "../../schema/writer.js";
import { SchemaMapper } from "../sync/schema-mapper.js";
import { EntityView, type Source } from "../view/entity-view.js";
import type { LockstepSession } from "./compiled-rules.js";

/** For the values of a session, which need converting only for a descriptor that has fields of its own. */
export function plainMapper(types: readonly SchemaType[], declared: readonly RecordType[] = []): SchemaMapper {
  return new SchemaMapper(types, declared, (remote, local) => {
    if (!local) return (value) => value;
    const read = recordReader(remote, local);
    return (value) => read(writeRecord(remote, undefined, value));
  });
}

/** Shows one of a session's two worlds. It is fetched when it is read, and only if it has changed. */
export class SimulatedWorld implements Source {
  readonly view = new EntityView(this);
  readonly mapper: SchemaMapper;
  private fetched: Table | undefined;

  constructor(
    private readonly types: readonly SchemaType[],
    declared: readonly RecordType[],
    private readonly fetch: () => ReturnType<LockstepSession["entities"]>,
  ) {
    this.mapper = plainMapper(types, declared);
  }

  get table(): Table {
    return (this.fetched ??= this.build());
  }

  expire(): void {
    this.fetched = undefined;
  }

  private build(): Table {
    const entities = this.fetch();
    const table = new Table(this.types);
    const links = new Map(entities.map(({ id, parent }) => [id, parent]));
    links.delete(WORLD);
    table.apply({ links, runs: [] });
    const columns = new Map([...table.columns.values()].map((column) => [column.type.name, column]));
    for (const { id, components } of entities) {
      // The plain mapper's readers take the value where others take its wire form.
      for (const name in components) columns.get(name)?.set(id, new Cell(components[name] as Wire[]));
    }
    return table;
  }
}
