package io.tickwire.cluster;

import io.tickwire.Internal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** What rooms have published, until a listener has taken it. The rules of {@link RoomStore} apply. Times are milliseconds since 1970. */
@Internal
public interface PublicationStore {
    /**
     * @param attempts how often a listener has failed at it
     * @param problem the last failure
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Publication(
            String id, String roomId, String javaType, byte[] value, long at, int attempts, Optional<String> problem) {}

    /** Those that are due, oldest first. No other caller gets them before {@code until}. It writes nothing if none is due. */
    List<Publication> take(long now, long until, int limit);

    void delivered(Collection<String> ids);

    /** Counts an attempt, and makes it due again at that time. */
    void failed(String id, String problem, long retryAt);

    /** Those at which a listener has failed, oldest first. */
    List<Publication> stuck(long skip, int limit);

    long countStuck();

    /** Makes it due now. Returns false if there is none with this id. */
    boolean retry(String id);

    /** Returns false if there is none with this id. */
    boolean discard(String id);
}
