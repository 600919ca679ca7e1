package io.tickwire.browser.runtime;

import io.tickwire.Internal;
import org.teavm.jso.JSBody;

/** The JVM's arithmetic where TeaVM's differs. {@code ExactArithmetic} puts calls to it into the compiled code. */
@Internal
public final class Arithmetic {
    private Arithmetic() {}

    /** TeaVM keeps a float in a double. For + - * / and %, rounding that double gives the float's very result. */
    public static float narrow(float value) {
        return fround(value);
    }

    public static float toFloat(double value) {
        return fround((float) value);
    }

    public static float toFloat(int value) {
        return fround((float) value);
    }

    public static float toFloat(long value) {
        // Bits that a double would drop are gathered in one that it keeps, or the value would be rounded twice.
        boolean inexact = (value > 1L << 53 || value < -(1L << 53)) && (value & 0x7FF) != 0;
        return fround((float) (inexact ? (value & ~0x7FFL) | 0x800 : value));
    }

    public static int toInt(double value) {
        return value >= Integer.MAX_VALUE
                ? Integer.MAX_VALUE
                : value <= Integer.MIN_VALUE ? Integer.MIN_VALUE : (int) value;
    }

    public static int toInt(float value) {
        return toInt((double) value);
    }

    public static long toLong(double value) {
        if (Double.isNaN(value)) {
            return 0;
        }
        return value >= 0x1p63 ? Long.MAX_VALUE : value <= -0x1p63 ? Long.MIN_VALUE : (long) value;
    }

    public static long toLong(float value) {
        return toLong((double) value);
    }

    public static int round(float value) {
        return toInt(nearest(value));
    }

    public static long round(double value) {
        return toLong(nearest(value));
    }

    public static int divisor(int value) {
        if (value == 0) {
            throw new ArithmeticException("/ by zero");
        }
        return value;
    }

    public static long divisor(long value) {
        if (value == 0) {
            throw new ArithmeticException("/ by zero");
        }
        return value;
    }

    @JSBody(params = "value", script = "return Math.fround(value);")
    private static native float fround(float value);

    @JSBody(params = "value", script = "return Math.round(value);")
    private static native double nearest(double value);
}
