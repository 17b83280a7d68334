package dev.docket.kernel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.kernel.Ledger.Spot;
import dev.docket.model.DeviceType;
import dev.docket.model.NodeSpec;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LedgerTest {
    private static final DeviceType TYPE = new DeviceType("A100");
    private static final Ask TWO_DEVICES =
            new Ask(1000, 0, 2, Ask.WHOLE, TYPE, Map.of(), List.of(), false, null, Map.of(), false);
    private static final int RUNNING = 0;
    private static final int NEW = 1;
    private static final List<Victim> THE_RUNNING_JOB = List.of(new Victim(RUNNING, 0, Rank.ZERO));

    /** Six devices: 0 and 1 are busy, and 5 is unhealthy. */
    private final Ledger ledger = new Ledger(
            List.of(NodeState.empty(
                    0,
                    new NodeSpec(
                            "n",
                            8000,
                            1L << 60,
                            new NodeSpec.Devices(TYPE, 6, Set.of(5)),
                            Map.of(),
                            List.of(),
                            false))),
            2,
            node -> {});

    private final NodeState before;

    LedgerTest() {
        ledger.adopt(new Booking(RUNNING, 0, TWO_DEVICES, 0, DeviceSet.of(List.of(0, 1))));
        before = ledger.node(0);
    }

    @Test
    void aStartEvictsAndBooksInOneStep() {
        assertThat(ledger.start(NEW, List.of(TWO_DEVICES), THE_RUNNING_JOB, replica -> spot(1, 2)))
                .isTrue();

        assertThat(ledger.bookingsOf(RUNNING)).isEmpty();
        assertThat(ledger.node(0).jobs()).containsExactly(NEW);
        assertThat(ledger.node(0).freeDevices()).isEqualTo(3);
    }

    @Test
    void aGangThatRunsOutOfPlacesBooksNothingAndEvictsNobody() {
        assertThat(ledger.start(
                        NEW,
                        List.of(TWO_DEVICES, TWO_DEVICES),
                        THE_RUNNING_JOB,
                        replica -> replica == 0 ? spot(0, 1) : null))
                .isFalse();

        assertUnchanged();
    }

    @Test
    void aTrialLeavesNoTrace() {
        assertThat(ledger.wouldStart(NEW, List.of(TWO_DEVICES), THE_RUNNING_JOB, replica -> spot(0, 1)))
                .isTrue();

        assertUnchanged();
    }

    static Stream<Spot> busyUnhealthyUnknownDoubledTooFewAndTooMany() {
        return Stream.of(spot(1, 2), spot(4, 5), spot(4, 6), spot(-1, 2), spot(2, 2), spot(2), spot(2, 3, 4));
    }

    @ParameterizedTest
    @MethodSource("busyUnhealthyUnknownDoubledTooFewAndTooMany")
    void aPlaceThatWouldCorruptTheBooksIsRefused(Spot wrong) {
        assertThatThrownBy(() -> ledger.start(NEW, List.of(TWO_DEVICES), List.of(), replica -> wrong))
                .isInstanceOf(IllegalArgumentException.class);

        assertUnchanged();
    }

    @Test
    void twoReplicasCannotHaveTheSameDevices() {
        assertThatThrownBy(() ->
                        ledger.start(NEW, List.of(TWO_DEVICES, TWO_DEVICES), THE_RUNNING_JOB, replica -> spot(2, 3)))
                .isInstanceOf(IllegalArgumentException.class);

        assertUnchanged();
    }

    @Test
    void overbookingNeverWrapsRoundToFreeRoom() {
        Ask huge = new Ask(0, 1L << 62, 0, Ask.WHOLE, null, Map.of(), List.of(), false, null, Map.of(), false);
        for (int i = 0; i < 4; i++) {
            ledger.adopt(new Booking(RUNNING, 0, huge, 0, DeviceSet.NONE));
        }

        assertThat(ledger.node(0).shortfall(NEW, TWO_DEVICES)).isEqualTo(Shortfall.MEMORY);
    }

    private void assertUnchanged() {
        assertThat(ledger.node(0)).isSameAs(before);
        assertThat(ledger.bookingsOf(RUNNING)).hasSize(1);
        assertThat(ledger.bookingsOf(NEW)).isEmpty();
    }

    private static Spot spot(Integer... devices) {
        return new Spot(0, DeviceSet.of(List.of(devices)));
    }
}
