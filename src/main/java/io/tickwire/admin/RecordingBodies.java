package io.tickwire.admin;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import org.jspecify.annotations.Nullable;

/** What the routes of recordings write. */
final class RecordingBodies {
    record StartedRecording(String id) {}

    record RecordingSummary(
            String id, String roomId, String type, boolean lockstep, String startedAt, long bytes, boolean live) {}

    record RecordingDetails(
            @JsonUnwrapped RecordingSummary recording,
            int tickRate,
            long firstTick,
            long lastTick,
            boolean complete,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String endReason) {}

    private RecordingBodies() {}
}
