package io.tickwire.autoconfigure.storage;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Has Boot print why storage did not open, in place of a stack trace. */
final class StorageFailureAnalyzer extends AbstractFailureAnalyzer<ConfiguredStorage.CannotOpen> {
    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, ConfiguredStorage.CannotOpen refusal) {
        return new FailureAnalysis(refusal.problem, refusal.waysOut, refusal);
    }
}
