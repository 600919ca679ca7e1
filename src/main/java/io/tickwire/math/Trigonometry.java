package io.tickwire.math;

/** Series in integers. Arguments have 16 binary places, and results 30, which leaves 14 to absorb the rounding. */
final class Trigonometry {
    static final long ONE = 1L << 30;

    private static final long HALF_PI = 1_686_629_713L;
    private static final long TAN_PI_OVER_8 = 444_758_426L;

    /** 2^34 / 2π: radians times this, shifted by 18, is an angle in which a quarter turn is {@link #ONE}. */
    private static final long TURNS_PER_RADIAN = 2_734_261_102L;

    private Trigonometry() {}

    static long sin(int radians) {
        return radians < 0 ? -wave(phase(radians)) : wave(phase(radians));
    }

    static long cos(int radians) {
        return wave(phase(radians) + ONE);
    }

    static long atan2(int y, int x) {
        long across = Math.abs((long) x);
        long up = Math.abs((long) y);
        if (across == 0 && up == 0) {
            return 0;
        }
        long angle = up <= across ? atan(up * ONE / across) : HALF_PI - atan(across * ONE / up);
        angle = x < 0 ? 2 * HALF_PI - angle : angle;
        return y < 0 ? -angle : angle;
    }

    private static long phase(int radians) {
        return (Math.abs((long) radians) * TURNS_PER_RADIAN) >> 18;
    }

    /** Folds the angle into the first quarter, where Taylor's series up to x^11 is good to 6e-8. */
    private static long wave(long phase) {
        long quarter = (phase >> 30) & 3;
        long within = phase & (ONE - 1);
        long x = times((quarter & 1) == 0 ? within : ONE - within, HALF_PI);
        long sum = ONE;
        for (int n = 10; n > 0; n -= 2) {
            sum = ONE - times(times(x, x), sum) / (n * (n + 1L));
        }
        return quarter < 2 ? times(x, sum) : -times(x, sum);
    }

    /** From 0 to 1. The series converges slowly near 1, so larger values are turned back by 45 degrees. */
    private static long atan(long ratio) {
        if (ratio > TAN_PI_OVER_8) {
            return HALF_PI / 2 - atanSeries((ONE - ratio) * ONE / (ONE + ratio));
        }
        return atanSeries(ratio);
    }

    private static long atanSeries(long z) {
        long sum = 0;
        for (int n = 13; n > 0; n -= 2) {
            sum = ONE / n - times(times(z, z), sum);
        }
        return times(z, sum);
    }

    private static long times(long a, long b) {
        return (a * b) >> 30;
    }
}
