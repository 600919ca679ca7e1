package io.tickwire.demo.homestead;

/** What can be grown. A crop is its own seed: sow one, and harvest several. */
public enum Crop {
    /** Ripe in ten seconds. */
    RADISH(10, 2, 2),
    /** Ripe in half a minute. */
    CARROT(30, 3, 4),
    /** Ripe in two minutes. */
    SUNFLOWER(2 * 60, 3, 10),
    /** Ripe overnight. */
    PUMPKIN(8 * 60 * 60, 6, 25);

    /** How long it takes to ripen. */
    final int seconds;

    /** How many one plant gives. */
    final int yield;

    /** What the market pays for one. */
    final int value;

    Crop(int seconds, int yield, int value) {
        this.seconds = seconds;
        this.yield = yield;
        this.value = value;
    }

    /** What the market asks for one. */
    int price() {
        return value + value / 2;
    }
}
