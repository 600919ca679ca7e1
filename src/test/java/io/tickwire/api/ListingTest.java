package io.tickwire.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ListingTest {
    private static final String RELEASED = "class A\n  one()\nclass B\n  two()\n";

    private Listing listing;

    @BeforeEach
    void release(@TempDir Path folder) throws IOException {
        listing = new Listing(
                Files.writeString(folder.resolve("api.txt"), RELEASED),
                Listing.outline("").promises());
    }

    @Test
    void aMemberThatGoesIsNamedWithTheRuleUntilTheListingIsUpdated() throws IOException {
        String moved = "class A\nclass B\n  one()\n  two()\n";

        assertThatThrownBy(() -> listing.check(moved, false))
                .hasMessageContainingAll("class A: one()", "only where users gain", "CHANGELOG.md", "-Dapi.update");
        assertThat(listing.file()).hasContent(RELEASED);
        listing.check(moved, true);
        listing.check(moved, false);
        assertThat(listing.file()).hasContent(moved);
    }

    @Test
    void inOpenApiProseAndOrderMayChangeButNoField() {
        String route = "{\"summary\":\"%s\",\"required\":[%s],\"properties\":{\"description\":{\"type\":\"%s\"}}}";
        List<String> released = OpenApi.promises(route.formatted("Old", "1,2", "string"));

        assertThat(OpenApi.promises(route.formatted("New", "2,3,1", "string"))).containsAll(released);
        assertThat(released)
                .filteredOn(promise ->
                        !OpenApi.promises(route.formatted("Old", "1", "number")).contains(promise))
                .containsExactly(" required[] = 2", " properties description type = \"string\"");
    }

    @Test
    void anAdditionFailsUntilItIsListed() throws IOException {
        String grown = RELEASED + "  three()\n";

        assertThatThrownBy(() -> listing.check(grown, false)).hasMessageContaining("-Dapi.update");
        listing.check(grown, true);
        listing.check(grown, false);
        assertThat(listing.file()).hasContent(grown);
    }
}
