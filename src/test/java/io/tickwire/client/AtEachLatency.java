package io.tickwire.client;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a test for each round trip, in milliseconds. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest(name = "{0} ms")
@ValueSource(ints = {0, 50, 150, 300})
@interface AtEachLatency {}
