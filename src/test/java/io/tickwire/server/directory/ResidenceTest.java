package io.tickwire.server.directory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tickwire.testkit.Purse;
import io.tickwire.testkit.TestServer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResidenceTest {
    @Test
    void onlyARoomThatThisNodeStillHasCanBeClosed() {
        assertThat(Stream.of(Residence.values()).filter(from -> from.leadsTo(Residence.CLOSED)))
                .containsExactly(Residence.CLAIMED, Residence.RUNNING, Residence.MOVING);
    }

    @Test
    void aStepThatIsNotInTheTableIsRefusedAndChangesNothing() {
        TestServer server = TestServer.of(Purse.game().build());
        String id = server.open("purse").id();
        RoomTable table = new RoomTable();
        RoomTable.Entry entry =
                new RoomTable.Entry(server.parts().directory().claims().get(0));
        table.add(entry);

        assertThatThrownBy(() -> table.move(entry, Residence.FAILED)).hasMessageContaining("from CLAIMED to FAILED");
        assertThat(table.residence(id)).isEqualTo(Residence.CLAIMED);
        assertThat(table.placesTaken()).isOne();
    }
}
