package io.tickwire.browser.runtime;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;

/** The operations of JavaScript that TeaVM lacks, or has only with type variables, which box what passes through. */
final class Natives {
    private Natives() {}

    @JSBody(
            params = {"value", "type"},
            script = "return typeof value === type;")
    static native boolean hasType(JSObject value, String type);

    @JSBody(params = "value", script = "return typeof value === 'bigint' && BigInt.asIntN(64, value) === value;")
    static native boolean isLong(JSObject value);

    @JSBody(params = "value", script = "return value === null || value === undefined;")
    static native boolean isAbsent(JSObject value);

    @JSBody(script = "return null;")
    static native JSObject absent();

    @JSBody(script = "return [];")
    static native JSObject newArray();

    @JSBody(params = "array", script = "return array.length;")
    static native int length(JSObject array);

    @JSBody(
            params = {"array", "index"},
            script = "return array[index];")
    static native JSObject item(JSObject array, int index);

    @JSBody(
            params = {"array", "value"},
            script = "array.push(value);")
    static native void push(JSObject array, JSObject value);

    @JSBody(params = "value", script = "return value instanceof Map;")
    static native boolean isMap(JSObject value);

    @JSBody(params = "map", script = "return Array.from(map);")
    static native JSObject entries(JSObject map);

    @JSBody(
            params = {"cache", "key"},
            script = "return cache.has(key);")
    static native boolean has(JSObject cache, JSObject key);

    @JSBody(
            params = {"cache", "key"},
            script = "return cache.get(key);")
    static native Object recall(JSObject cache, JSObject key);

    @JSBody(
            params = {"cache", "key", "value"},
            script = "cache.set(key, value);")
    static native void remember(JSObject cache, JSObject key, @Nullable Object value);

    @JSBody(params = "value", script = "return Object.isFrozen(value);")
    static native boolean isFrozen(JSObject value);

    @JSBody(params = "value", script = "return value instanceof Map ? Array.from(value).flat() : Object.values(value);")
    static native JSObject contents(JSObject value);
}
