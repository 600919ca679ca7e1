package io.tickwire.bench;

import io.tickwire.game.Identity;
import io.tickwire.game.Reason;
import io.tickwire.game.RoomType;
import io.tickwire.replication.FullStateCache;
import io.tickwire.room.Link;
import io.tickwire.room.Mail;
import io.tickwire.room.Room;
import io.tickwire.room.RoomFactory;
import io.tickwire.room.RoomSetup;
import io.tickwire.room.RoomState;
import io.tickwire.room.Telemetry;
import jakarta.validation.Validation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A real room with viewers whose links only count bytes: a whole tick, without sockets. */
final class BareRoom {
    private final Room room;
    private long bytes;

    private final class CountingLink implements Link {
        @Override
        public void accept() {}

        @Override
        public void fail(Reason reason) {
            throw new IllegalStateException(reason.message());
        }

        @Override
        public boolean isOpen() {
            return true;
        }

        @Override
        public boolean isIdle() {
            return true;
        }

        @Override
        public void send(List<byte[]> messages) {
            // One byte for the array around the messages.
            bytes++;
            for (byte[] message : messages) {
                bytes += message.length;
            }
        }

        @Override
        public void finish() {}
    }

    BareRoom(RoomType type, int viewers) {
        this(type, viewers, RoomFactory::create);
    }

    BareRoom(RoomType type, int viewers, BiFunction<RoomFactory, RoomSetup, Room> create) {
        RoomFactory factory = new RoomFactory(
                new FullStateCache(64 << 20),
                Validation.buildDefaultValidatorFactory().getValidator(),
                Runnable::run,
                new Telemetry() {});
        room = create.apply(factory, new RoomSetup("bench", type, Map.of(), true, Optional.empty(), true, 1, 1));
        for (int i = 0; i < viewers; i++) {
            room.post(new Mail.Join(new CountingLink(), new Identity("p" + i, "p"), false, OptionalLong.empty()), 0);
        }
        tick();
    }

    /** Returns the bytes of the bodies that it sent. */
    long tick() {
        bytes = 0;
        room.tick();
        if (room.status().state() != RoomState.ACTIVE) {
            throw new IllegalStateException("The room is " + room.status().state());
        }
        return bytes;
    }

    double bytesPerTick() {
        return IntStream.range(0, 300).mapToLong(i -> tick()).average().orElseThrow();
    }
}
