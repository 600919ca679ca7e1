package io.tickwire.browser.runtime;

import static io.tickwire.browser.runtime.Natives.absent;
import static io.tickwire.browser.runtime.Natives.contents;
import static io.tickwire.browser.runtime.Natives.entries;
import static io.tickwire.browser.runtime.Natives.has;
import static io.tickwire.browser.runtime.Natives.hasType;
import static io.tickwire.browser.runtime.Natives.isAbsent;
import static io.tickwire.browser.runtime.Natives.isFrozen;
import static io.tickwire.browser.runtime.Natives.isLong;
import static io.tickwire.browser.runtime.Natives.isMap;
import static io.tickwire.browser.runtime.Natives.item;
import static io.tickwire.browser.runtime.Natives.length;
import static io.tickwire.browser.runtime.Natives.newArray;
import static io.tickwire.browser.runtime.Natives.push;
import static io.tickwire.browser.runtime.Natives.recall;
import static io.tickwire.browser.runtime.Natives.remember;

import io.tickwire.Internal;
import io.tickwire.ecs.Entity;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSObject;
import org.teavm.jso.core.JSArray;
import org.teavm.jso.core.JSBigInt;
import org.teavm.jso.core.JSBoolean;
import org.teavm.jso.core.JSMap;
import org.teavm.jso.core.JSNumber;
import org.teavm.jso.core.JSString;

/** What generated glue calls to check and convert values. It runs only as JavaScript. A path names a value in errors. */
@Internal
public final class Js {
    private static final int MAX_CACHED_DEPTH = 16;

    /** Not a Function: TeaVM boxes a JavaScript value that passes as a type variable, which is slow and loses -0. */
    public interface Reader<T> {
        T apply(JSObject value);
    }

    public interface Writer<T> {
        JSObject apply(T value);
    }

    private Js() {}

    public static boolean toBoolean(JSObject value, String path) {
        return ((JSBoolean) typed(value, path, "boolean")).booleanValue();
    }

    public static byte toByte(JSObject value, String path) {
        return (byte) whole(value, path, Byte.MIN_VALUE, Byte.MAX_VALUE);
    }

    public static short toShort(JSObject value, String path) {
        return (short) whole(value, path, Short.MIN_VALUE, Short.MAX_VALUE);
    }

    public static char toChar(JSObject value, String path) {
        return (char) whole(value, path, 0, Character.MAX_VALUE);
    }

    public static int toInt(JSObject value, String path) {
        return (int) whole(value, path, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    public static long toLong(JSObject value, String path) {
        if (!isLong(value)) {
            throw expected(path, "a bigint of 64 bits");
        }
        return ((JSBigInt) value).longValue();
    }

    public static float toFloat(JSObject value, String path) {
        return (float) toDouble(value, path);
    }

    public static double toDouble(JSObject value, String path) {
        return ((JSNumber) typed(value, path, "number")).doubleValue();
    }

    public static String toString(JSObject value, String path) {
        return ((JSString) typed(value, path, "string")).stringValue();
    }

    public static Entity toEntity(JSObject value, String path) {
        return new Entity((long) whole(value, path, 0, (double) Entity.MAX_ID));
    }

    public static <E extends Enum<E>> E toEnum(JSObject value, String path, E[] constants) {
        String name = toString(value, path);
        for (E constant : constants) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        throw expected(path, "the name of a constant, not " + name);
    }

    public static <T> Optional<T> toOptional(JSObject value, Reader<T> read) {
        return isAbsent(value) ? Optional.empty() : Optional.of(read.apply(value));
    }

    public static <T> List<T> toList(JSObject value, String path, Reader<T> read) {
        if (!JSArray.isArray(value)) {
            throw expected(path, "an array");
        }
        List<T> items = new ArrayList<>();
        for (int i = 0; i < length(value); i++) {
            items.add(read.apply(item(value, i)));
        }
        return Collections.unmodifiableList(items);
    }

    public static <K, V> Map<K, V> toMap(JSObject value, String path, Reader<K> key, Reader<V> read) {
        if (!isMap(value)) {
            throw expected(path, "a Map");
        }
        JSObject entries = entries(value);
        Map<K, V> map = new LinkedHashMap<>();
        for (int i = 0; i < length(entries); i++) {
            JSObject entry = item(entries, i);
            map.put(key.apply(item(entry, 0)), read.apply(item(entry, 1)));
        }
        return Collections.unmodifiableMap(map);
    }

    public static JSObject object(JSObject value, String path) {
        if (isAbsent(value) || !hasType(value, "object")) {
            throw expected(path, "an object");
        }
        return value;
    }

    /** Converts a value once, if nothing inside it can change. */
    @SuppressWarnings("unchecked")
    public static <T> T cached(JSObject cache, JSObject value, Reader<T> read) {
        if (has(cache, value)) {
            return (T) recall(cache, value);
        }
        T converted = read.apply(value);
        if (!isAbsent(value) && isDeeplyFrozen(value, 0)) {
            remember(cache, value, converted);
        }
        return converted;
    }

    public static JSObject fromEntity(Entity value) {
        return JSNumber.valueOf((double) value.id());
    }

    public static JSObject fromEnum(Enum<?> value) {
        return JSString.valueOf(value.name());
    }

    public static <T> JSObject fromOptional(Optional<T> value, Writer<T> write) {
        return value.isPresent() ? write.apply(value.get()) : absent();
    }

    public static <T> JSObject fromList(List<T> items, Writer<T> write) {
        JSObject array = newArray();
        for (T item : items) {
            push(array, write.apply(item));
        }
        return freeze(array);
    }

    public static <K, V> JSObject fromMap(Map<K, V> entries, Writer<K> key, Writer<V> write) {
        JSMap<JSObject, JSObject> map = new JSMap<>();
        for (Map.Entry<K, V> entry : entries.entrySet()) {
            map.set(key.apply(entry.getKey()), write.apply(entry.getValue()));
        }
        return freeze(map);
    }

    private static JSObject typed(JSObject value, String path, String type) {
        if (!hasType(value, type)) {
            throw expected(path, "a " + type);
        }
        return value;
    }

    static double whole(JSObject value, String path, double min, double max) {
        double number = toDouble(value, path);
        if (!(number >= min && number <= max && number == Math.floor(number))) {
            throw expected(path, "an integer from " + (long) min + " to " + (long) max);
        }
        return number;
    }

    private static IllegalArgumentException expected(String path, String what) {
        return new IllegalArgumentException(path + " must be " + what);
    }

    /** The depth is bounded because a value may carry fields of its own, even cycles, beside the record's. */
    private static boolean isDeeplyFrozen(JSObject value, int depth) {
        if (isAbsent(value) || !hasType(value, "object")) {
            return true;
        }
        if (depth > MAX_CACHED_DEPTH || !isFrozen(value)) {
            return false;
        }
        JSObject contents = contents(value);
        for (int i = 0; i < length(contents); i++) {
            if (!isDeeplyFrozen(item(contents, i), depth + 1)) {
                return false;
            }
        }
        return true;
    }

    @JSBody(script = "return new WeakMap();")
    public static native JSObject newCache();

    @JSBody(script = "return {};")
    public static native JSObject newObject();

    @JSBody(
            params = {"from", "key"},
            script = "return from[key];")
    public static native JSObject get(JSObject from, String key);

    @JSBody(
            params = {"to", "key", "value"},
            script = "to[key] = value;")
    public static native void set(JSObject to, String key, JSObject value);

    @JSBody(params = "value", script = "return Object.freeze(value);")
    public static native JSObject freeze(JSObject value);
}
