package io.tickwire.math;

/**
 * A vector in the plane, with the range, rounding and overflow of {@link Fixed}. Each result is rounded once.
 *
 * @param x along the axis from which angles are measured
 * @param y along the axis at π/2
 */
public record Vec(Fixed x, Fixed y) {
    /** The origin. */
    public static final Vec ZERO = new Vec(Fixed.ZERO, Fixed.ZERO);

    /** From whole numbers. */
    public static Vec of(int x, int y) {
        return new Vec(Fixed.of(x), Fixed.of(y));
    }

    /** The vector of length 1 at an angle in radians. */
    public static Vec atAngle(Fixed angle) {
        return new Vec(angle.cos(), angle.sin());
    }

    /** Exact, unless a coordinate overflows. */
    public Vec plus(Vec other) {
        return new Vec(x.plus(other.x), y.plus(other.y));
    }

    /** Exact, unless a coordinate overflows. */
    public Vec minus(Vec other) {
        return new Vec(x.minus(other.x), y.minus(other.y));
    }

    /** Scales both coordinates. */
    public Vec times(Fixed factor) {
        return new Vec(x.times(factor), y.times(factor));
    }

    /** The two products are summed exactly, before the rounding. */
    public Fixed dot(Vec other) {
        return Fixed.quotient(rawDot(other), Fixed.ONE.raw());
    }

    /** Right even where the square of the length would overflow. */
    public Fixed length() {
        return Fixed.root(rawDot(this));
    }

    /** This divided by its length; zero stays zero. */
    public Vec normalized() {
        Fixed length = length();
        return length.raw() == 0 ? ZERO : new Vec(x.dividedBy(length), y.dividedBy(length));
    }

    /** In radians, from -π to π. */
    public Fixed angle() {
        return Fixed.atan2(y, x);
    }

    /** Only raw values of -2^31, which no operation gives, could reach 2^63. */
    private long rawDot(Vec other) {
        long first = (long) x.raw() * other.x.raw();
        return first + Math.min((long) y.raw() * other.y.raw(), Long.MAX_VALUE - Fixed.ONE.raw() - Math.max(first, 0));
    }
}
