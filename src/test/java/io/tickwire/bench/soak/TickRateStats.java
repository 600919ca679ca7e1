package io.tickwire.bench.soak;

/** How the bots of one transport fare, minute by minute. It belongs to the bots' thread. */
final class TickRateStats {
    /**
     * @param seated the mean number of bots that had a seat
     * @param ticksPerSecond applied by a bot with a seat, on average
     * @param longestSilence of any one bot, in seconds
     * @param longestAnswer to any one command, in seconds
     */
    record Minute(double seated, double ticksPerSecond, double longestSilence, double longestAnswer) {}

    private long ticks;
    private double seatSeconds;
    private double longestSilence;
    private double longestAnswer;

    void played(long applied, double seconds, double silence) {
        ticks += applied;
        seatSeconds += seconds;
        longestSilence = Math.max(longestSilence, silence);
    }

    void waited(double seconds) {
        longestAnswer = Math.max(longestAnswer, seconds);
    }

    /** Ends a stretch that lasted this long, and begins the next. */
    Minute lap(double seconds) {
        double rate = seatSeconds == 0 ? 0 : (double) ticks / seatSeconds;
        Minute minute = new Minute(seatSeconds / seconds, rate, longestSilence, longestAnswer);
        ticks = 0;
        seatSeconds = 0;
        longestSilence = 0;
        longestAnswer = 0;
        return minute;
    }
}
