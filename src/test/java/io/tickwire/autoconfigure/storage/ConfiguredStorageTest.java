package io.tickwire.autoconfigure.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.tickwire.autoconfigure.properties.TickwireProperties;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.mock.env.MockEnvironment;
import org.springframework.test.context.BootstrapUtils;
import org.springframework.test.context.support.TestPropertySourceUtils;

/** {@code PackagedJarIT} starts a second server on the default file. */
class ConfiguredStorageTest {
    private final Path folder;

    ConfiguredStorageTest(@TempDir Path folder) {
        this.folder = folder;
    }

    @SpringBootTest(classes = Object.class)
    static class UsersSuite {}

    @Test
    void aFileThatAnotherServerHasStopsTheStartAndTheWaysOutAreNamed() {
        String url = folder.resolve("tickwire.db").toString();
        try (ConfiguredStorage first = open(url)) {
            FailureAnalysis refusal = refusalOf(url);

            assertThat(refusal.getDescription()).contains("Another Tickwire server is using", "tickwire.db");
            assertThat(refusal.getAction()).contains("Stop the other", "=other.db", "=jdbc:postgresql", "=memory");
            assertThat(first.database()).isPresent();
        }
    }

    @Test
    void aFileThatIsDamagedPastItsHeaderStopsTheStartAndIsLeftAsItWas() throws IOException, SQLException {
        Path file = folder.resolve("tickwire.db");
        open(file.toString()).close();
        int page;
        try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite:" + file);
                ResultSet table = sqlite.createStatement()
                        .executeQuery("SELECT max(rootpage) FROM sqlite_schema WHERE type = 'table'")) {
            page = table.getInt(1);
        }
        byte[] bytes = Files.readAllBytes(file);
        Arrays.fill(bytes, (page - 1) * 4096, page * 4096, (byte) 7);
        Files.write(file, bytes);

        FailureAnalysis refusal = refusalOf(file.toString());

        assertThat(refusal.getDescription()).contains("tickwire.db").containsPattern("damaged|malformed");
        assertThat(refusal.getAction()).contains("restore BACKUP");
        assertThat(file).hasBinaryContent(bytes);
    }

    @Test
    void aFolderThatCannotBeWrittenStopsTheStart() throws IOException {
        Path noFolder = Files.createFile(folder.resolve("saves"));

        assertThat(refusalOf(noFolder + "/tickwire.db").getDescription()).contains("Cannot write", "saves");
    }

    @Test
    void aPlaceholderWithNoValueIsNotTakenForTheNameOfAFile() {
        assertThat(refusalOf(folder + "/${DATABASE_URL}").getDescription()).contains("placeholder");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void theCachedContextsOfAUsersTestsEachKeepTheirRoomsInMemory() {
        MockEnvironment environment = new MockEnvironment();
        TestPropertySourceUtils.addInlinedPropertiesToEnvironment(
                environment,
                BootstrapUtils.resolveTestContextBootstrapper(UsersSuite.class)
                        .buildMergedContextConfiguration()
                        .getPropertySourceProperties());
        TickwireProperties.Storage unset = new TickwireProperties.Storage(null, null, null);

        try (ConfiguredStorage first = new ConfiguredStorage(unset, environment);
                ConfiguredStorage second = new ConfiguredStorage(unset, environment)) {
            assertThat(first.database()).isEmpty();
            assertThat(second.rooms()).isNotSameAs(first.rooms());
        }
    }

    private static ConfiguredStorage open(String url) {
        return new ConfiguredStorage(new TickwireProperties.Storage(url, null, null), new MockEnvironment());
    }

    private static FailureAnalysis refusalOf(String url) {
        Throwable failure = new BeanCreationException("tickwireStorage", catchThrowable(() -> open(url)));
        return Objects.requireNonNull(new StorageFailureAnalyzer().analyze(failure));
    }
}
