package io.tickwire.netcode;

/** How one component is blended between ticks. */
public final class Interpolation {
    final Class<? extends Record> type;
    final Shape shape;
    double teleportBeyond = Double.POSITIVE_INFINITY;

    Interpolation(Class<? extends Record> type, Shape shape) {
        this.type = type;
        this.shape = shape;
    }

    /** A longer move within one tick is shown as a jump. */
    public Interpolation teleportBeyond(double distance) {
        teleportBeyond = Techniques.distance(distance);
        return this;
    }

    /** These fields are angles in radians, and turn the short way, in predicted values too. */
    public Interpolation angles(String... fields) {
        for (String field : fields) {
            shape.markAngle(field);
        }
        return this;
    }
}
