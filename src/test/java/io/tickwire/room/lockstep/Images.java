package io.tickwire.room.lockstep;

import io.tickwire.game.TypeCatalog;
import java.util.List;

/** Compares two images of a world, for the tests of rooms. */
public final class Images {
    private Images() {}

    public static List<Desync.Difference> differences(List<Object> server, List<Object> client, TypeCatalog catalog) {
        ImageComparison comparison = new ImageComparison(server, catalog);
        client.forEach(comparison::add);
        return comparison.differences();
    }
}
