/**
 * Turns a game's records into wire values and bytes, and back.
 *
 * <p>A new field type starts in {@code FieldTypes}. If an existing {@code WireType} can carry it, it ends there too. A new
 * wire type also needs its place in {@code SchemaTree}, {@code WireValues}, the translations in {@code evolution}, and the
 * TypeScript client.
 */
@NullMarked
package io.tickwire.schema.codec;

import org.jspecify.annotations.NullMarked;
