export type Tree = number | bigint | string | boolean | null | readonly Tree[];
export interface LockstepSession {
  baseline(image: Tree): void;
  receive(frame: Tree): boolean;
  sent(tick: number, input: object): void;
  advance(inputTick: number): void;
  tick(): number;
  confirmedTick(): number;
  stalled(): boolean;
  rollbacks(): number;
  resimulated(): number;
  entities(confirmed: boolean): { id: number; parent: number; components: Record<string, object> }[];
  imageAt(tick: number): Tree | undefined;
  log(): { tick: number; ops: string[]; checksum?: number; lines: string[] }[];
  forceDesync(): void;
}
export interface LockstepRules {
  name: string;
  tickRate: number;
  hash: number;
  schema: { components: LockstepType[]; input: LockstepType; commands: never[]; events: LockstepType[] };
  start(
    properties: Record<string, string>,
    player: number,
    inputDelay: number,
    window: number,
    out: {
      confirmed(firstTick: number, checksums: number[]): void;
      event(confirmed: boolean, at: number, name: string, value: object): void;
    },
  ): LockstepSession;
}
export interface LockstepType {
  id: number;
  name: string;
  fields: LockstepField[];
}
export interface LockstepField {
  name: string;
  type: LockstepFieldType;
}
export type LockstepFieldType =
  | { kind: "bool" | "i8" | "i16" | "u16" | "i32" | "i64" | "f32" | "f64" | "string" | "entity" }
  | { kind: "stepped"; scale: number }
  | { kind: "enum"; constants: string[] }
  | { kind: "optional"; value: LockstepFieldType }
  | { kind: "list"; value: LockstepFieldType }
  | { kind: "map"; key: LockstepFieldType; value: LockstepFieldType }
  | { kind: "record"; name: string; fields: LockstepField[] };
