package io.tickwire.autoconfigure;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Has Boot print why storage did not open, in place of a stack trace. */
final class StorageFailureAnalyzer extends AbstractFailureAnalyzer<Storage.CannotOpen> {
    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, Storage.CannotOpen refusal) {
        return new FailureAnalysis(refusal.problem, refusal.waysOut, refusal);
    }
}
