package io.tickwire.math;

import io.tickwire.Internal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.function.LongUnaryOperator;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** The key stream of AES-256 in counter mode, as longs that can be read in any order. One thread at a time. */
@Internal
public final class KeyStream implements LongUnaryOperator {
    private static final int KEY_BYTES = 32;

    /** A seed has 64 bits. These rounds make guessing it as much work as 75, and the salt makes that so for each room. */
    private static final int ROUNDS = 1024;

    /** Counters below 2 to this power were counted up from 0. */
    private static final int COUNTED_BITS = 40;

    private static final int PAGE_BITS = 7;
    private static final int PAGE_LONGS = 1 << PAGE_BITS;
    private static final byte[] ZEROS = new byte[PAGE_LONGS * Long.BYTES];

    private final Supplier<byte[]> keySource;

    /** Made for the first number, since most rooms never roll. */
    private @Nullable Page page;

    KeyStream(Supplier<byte[]> keySource) {
        this.keySource = keySource;
    }

    /**
     * A replicated room's dice, of which no number tells anything about another. They count up from 0. A counter
     * anywhere else is the SplitMix64 state in a save of Tickwire 0.1.0, whose rolls may have given the seed away. Such a
     * room gets a key that owes nothing to what is stored.
     */
    public static Generator forRoom(long seed, String roomId) {
        KeyStream seeded = new KeyStream(() -> stretched(seed, roomId));
        KeyStream unseeded = new KeyStream(KeyStream::freshKey);
        return new Generator(0, 1, counter -> (counter >>> COUNTED_BITS == 0 ? seeded : unseeded).applyAsLong(counter));
    }

    @Override
    public long applyAsLong(long index) {
        try {
            if (page == null) {
                page = new Page(new SecretKeySpec(keySource.get(), "AES"));
            }
            return page.read(index);
        } catch (GeneralSecurityException missing) {
            throw unsupported(missing);
        }
    }

    private static byte[] stretched(long seed, String roomId) {
        byte[] salt = ("tickwire dice " + roomId).getBytes(StandardCharsets.UTF_8);
        try {
            return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                    .generateSecret(new PBEKeySpec(Long.toString(seed).toCharArray(), salt, ROUNDS, 8 * KEY_BYTES))
                    .getEncoded();
        } catch (GeneralSecurityException missing) {
            throw unsupported(missing);
        }
    }

    private static byte[] freshKey() {
        byte[] key = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(key);
        return key;
    }

    private static IllegalStateException unsupported(GeneralSecurityException cause) {
        return new IllegalStateException("A room's dice need AES-256 and PBKDF2, which this JVM refuses", cause);
    }

    /** A stretch of the stream. A call into the cipher costs about as much for a page as for one number. */
    private static final class Page {
        private final SecretKey key;
        private final Cipher cipher;
        private final ByteBuffer bytes = ByteBuffer.allocate(ZEROS.length);
        private long number = -1;

        Page(SecretKey key) throws GeneralSecurityException {
            this.key = key;
            cipher = Cipher.getInstance("AES/CTR/NoPadding");
        }

        long read(long index) throws GeneralSecurityException {
            long wanted = index >>> PAGE_BITS;
            if (wanted != number) {
                // A block of the cipher holds two longs.
                byte[] firstBlock = ByteBuffer.allocate(16)
                        .putLong(8, wanted * (PAGE_LONGS / 2))
                        .array();
                cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(firstBlock));
                cipher.doFinal(ZEROS, 0, ZEROS.length, bytes.array());
                number = wanted;
            }
            return bytes.getLong((int) (index & (PAGE_LONGS - 1)) * Long.BYTES);
        }
    }
}
