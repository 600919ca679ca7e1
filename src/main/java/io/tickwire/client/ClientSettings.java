package io.tickwire.client;

import io.tickwire.Internal;
import java.util.List;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** What a {@link ClientRoom} takes from its surroundings. The test kit supplies virtual ones. */
@Internal
public record ClientSettings(
        Transport transport,
        Supplier<String> token,
        List<Class<? extends Record>> components,
        LongSupplier clock,
        Random jitter) {}
