/**
 * Turns a game's records into wire values and bytes, and back.
 *
 * <p>A new field type starts in {@code FieldTypes}. If an existing {@code WireType} can carry it, that is all that a server and a
 * Java client need; rules that run in a browser also need {@code InteropType}, {@code Glue} and {@code GeneratedBinding}.
 * A new wire type reaches much further, and docs/architecture.md lists where.
 */
@NullMarked
package io.tickwire.schema.codec;

import org.jspecify.annotations.NullMarked;
