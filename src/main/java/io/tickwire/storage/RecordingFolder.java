package io.tickwire.storage;

import io.tickwire.Internal;
import io.tickwire.recording.Archive;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** One file for each recording, in a folder that is made for the first. Files of other names are left alone. */
@Internal
public final class RecordingFolder implements Archive {
    private static final String SUFFIX = ".twr";
    private static final Pattern ID = Pattern.compile("[a-z0-9][a-z0-9-]{0,99}");

    private final Path folder;
    private final long maxBytes;
    private final Duration maxAge;
    private final Clock clock;

    public RecordingFolder(Path folder, long maxBytes, Duration maxAge, Clock clock) {
        this.folder = folder;
        this.maxBytes = maxBytes;
        this.maxAge = maxAge;
        this.clock = clock;
    }

    @Override
    public Target target(String id) {
        if (!ID.matcher(id).matches()) {
            throw new IllegalArgumentException("The id of a recording must match " + ID);
        }
        return () -> {
            // createDirectories would refuse a link to a folder.
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            return Files.newOutputStream(folder.resolve(id + SUFFIX), StandardOpenOption.CREATE_NEW);
        };
    }

    @Override
    public List<Entry> list() throws IOException {
        List<Entry> entries = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*" + SUFFIX)) {
                for (Path file : files) {
                    String name = file.getFileName().toString();
                    find(name.substring(0, name.length() - SUFFIX.length())).ifPresent(entries::add);
                }
            }
        }
        entries.sort(Comparator.comparing(Entry::id).reversed());
        return entries;
    }

    @Override
    public Optional<Entry> find(String id) throws IOException {
        if (!ID.matcher(id).matches() || !Files.isDirectory(folder)) {
            return Optional.empty();
        }
        Path file = folder.resolve(id + SUFFIX);
        try {
            return Optional.of(Files.readAttributes(file, BasicFileAttributes.class))
                    .filter(BasicFileAttributes::isRegularFile)
                    .map(found -> new Entry(
                            id, file, found.size(), found.lastModifiedTime().toInstant()));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @Override
    public void delete(Entry entry) throws IOException {
        Files.deleteIfExists(entry.file());
    }

    @Override
    public boolean prune(Predicate<String> spared) throws IOException {
        List<Entry> entries = list();
        entries.sort(Comparator.comparing(Entry::modified).thenComparing(Entry::id));
        long total = entries.stream().mapToLong(Entry::bytes).sum();
        Instant oldest = clock.instant().minus(maxAge);
        for (Entry entry : entries) {
            if ((total > maxBytes || entry.modified().isBefore(oldest)) && !spared.test(entry.id())) {
                delete(entry);
                total -= entry.bytes();
            }
        }
        return total <= maxBytes;
    }
}
