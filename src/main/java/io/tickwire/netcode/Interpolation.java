package io.tickwire.netcode;

/** How one component is blended between ticks. Each method changes it, and returns it. */
public final class Interpolation {
    final Class<? extends Record> type;
    final BlendableFields blendable;
    double teleportBeyond = Double.POSITIVE_INFINITY;

    Interpolation(Class<? extends Record> type, BlendableFields blendable) {
        this.type = type;
        this.blendable = blendable;
    }

    /** A longer move within one tick is shown as a jump. */
    public Interpolation teleportBeyond(double distance) {
        teleportBeyond = NetcodeSettings.distance(distance);
        return this;
    }

    /** These fields are angles in radians, and turn the short way, in predicted values too. */
    public Interpolation angles(String... fields) {
        for (String field : fields) {
            blendable.markAngle(field);
        }
        return this;
    }
}
