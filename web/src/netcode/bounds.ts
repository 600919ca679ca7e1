import type { Bound } from "../protocol/welcome.js";
import type { SchemaType } from "../schema/types.js";

/** Brings an input's numbers within what the server accepts. What is no number is left for the writer to refuse. */
export function clamp(remote: SchemaType, bounds: readonly Bound[], input: unknown): unknown {
  if (bounds.length === 0 || typeof input !== "object" || input === null) return input;
  const clamped: Record<string, unknown> = { ...input };
  for (const { field, min, max } of bounds) {
    const declared = remote.fields.find(({ name }) => name === field)?.type;
    const type = declared?.kind === "optional" ? declared.value : declared;
    const scale = type?.kind === "stepped" ? type.scale : 1;
    const value = clamped[field] ?? (type === declared ? 0 : null);
    if (typeof value !== "number" && typeof value !== "bigint") continue;
    if (value < min / scale) clamped[field] = min / scale;
    else if (value > max / scale) clamped[field] = max / scale;
  }
  return clamped;
}
