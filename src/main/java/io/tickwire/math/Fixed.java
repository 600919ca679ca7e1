package io.tickwire.math;

/**
 * A number with 16 binary places, computed with integers alone, so that every platform gives the same bits.
 *
 * <ul>
 *   <li>Range: from just above -32,768 to just below 32,768, in steps of 1/65,536.
 *   <li>Rounding: to the nearest step, and halves away from zero, so negating the operands only negates the result.
 *       Sine, cosine and {@link #atan2} are within one step of the true value.
 *   <li>Overflow: a result stops at {@link #MIN} or {@link #MAX}; it never wraps around.
 * </ul>
 *
 * @param raw the number times 65,536
 */
public record Fixed(int raw) implements Comparable<Fixed> {
    /** Exactly 0. */
    public static final Fixed ZERO = new Fixed(0);
    /** Exactly 1. */
    public static final Fixed ONE = new Fixed(1 << 16);
    /** The nearest step to π. */
    public static final Fixed PI = new Fixed(205_887);
    /** The largest number, one step below 32,768. */
    public static final Fixed MAX = new Fixed(Integer.MAX_VALUE);
    /** The lowest result of any operation: {@link #MAX} negated. */
    public static final Fixed MIN = new Fixed(-Integer.MAX_VALUE);

    private static final long UNIT = 1 << 16;

    /** A whole number. */
    public static Fixed of(int whole) {
        return saturated(whole * UNIT);
    }

    /** A fraction, such as {@code of(1, 60)}. Throws an {@link ArithmeticException} for a denominator of zero. */
    public static Fixed of(int numerator, int denominator) {
        return quotient(numerator * UNIT, denominator);
    }

    /** The angle of the point (x, y) in radians, from -π to π; 0 for the origin. */
    public static Fixed atan2(Fixed y, Fixed x) {
        return fromFine(Trigonometry.atan2(y.raw, x.raw));
    }

    /** Exact, unless it overflows. */
    public Fixed plus(Fixed other) {
        return saturated((long) raw + other.raw);
    }

    /** Exact, unless it overflows. */
    public Fixed minus(Fixed other) {
        return saturated((long) raw - other.raw);
    }

    /** Rounded to the nearest step. */
    public Fixed times(Fixed other) {
        return quotient((long) raw * other.raw, UNIT);
    }

    /** Throws an {@link ArithmeticException} for zero. */
    public Fixed dividedBy(Fixed other) {
        return quotient(raw * UNIT, other.raw);
    }

    /** Exact for every number from {@link #MIN} to {@link #MAX}. */
    public Fixed negated() {
        return saturated(-(long) raw);
    }

    /** Never negative. */
    public Fixed abs() {
        return raw < 0 ? negated() : this;
    }

    /** Throws an {@link ArithmeticException} below zero. */
    public Fixed sqrt() {
        if (raw < 0) {
            throw new ArithmeticException("The square root of a negative number");
        }
        return root(raw * UNIT);
    }

    /** Of an angle in radians. */
    public Fixed sin() {
        return fromFine(Trigonometry.sin(raw));
    }

    /** Of an angle in radians. */
    public Fixed cos() {
        return fromFine(Trigonometry.cos(raw));
    }

    /** The largest whole number that is not greater. */
    public int floor() {
        return raw >> 16;
    }

    /** For drawing. A simulation that computes with it is no longer deterministic. */
    public double toDouble() {
        return raw / 65_536.0;
    }

    /** Short for {@code compareTo(other) < 0}. */
    public boolean isLessThan(Fixed other) {
        return raw < other.raw;
    }

    @Override
    public int compareTo(Fixed other) {
        return Integer.compare(raw, other.raw);
    }

    @Override
    public String toString() {
        return Double.toString(toDouble());
    }

    static Fixed quotient(long dividend, long divisor) {
        if (divisor == 0) {
            throw new ArithmeticException("Division by zero");
        }
        long magnitude = (Math.abs(dividend) + Math.abs(divisor) / 2) / Math.abs(divisor);
        return saturated((dividend < 0) == (divisor < 0) ? magnitude : -magnitude);
    }

    /** The nearest whole root of a square in raw units, found a bit at a time. */
    static Fixed root(long square) {
        long root = 0;
        long rest = square;
        for (long bit = 1L << 62; bit != 0; bit >>>= 2) {
            boolean fits = rest >= root + bit;
            rest -= fits ? root + bit : 0;
            root = (root >>> 1) + (fits ? bit : 0);
        }
        return saturated(rest > root ? root + 1 : root);
    }

    private static Fixed fromFine(long fine) {
        return quotient(fine, Trigonometry.ONE / UNIT);
    }

    private static Fixed saturated(long raw) {
        return new Fixed((int) Math.max(-Integer.MAX_VALUE, Math.min(Integer.MAX_VALUE, raw)));
    }
}
