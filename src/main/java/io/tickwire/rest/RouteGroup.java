package io.tickwire.rest;

import io.tickwire.Internal;
import java.util.List;

/** Routes that belong together. Every bean of this type is served. */
@Internal
public interface RouteGroup {
    List<Route> routes();
}
