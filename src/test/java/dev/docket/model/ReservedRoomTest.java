package dev.docket.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.docket.document.Input;
import dev.docket.format.SnapshotReader;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReservedRoomTest {
    private static final Snapshot SNAPSHOT = SnapshotReader.read(
                    new Input("", """
   now: 2026-03-02T10:00:00Z
   policy:
     Options:
       gracePeriod: 1m
       reservations:
         - {name: over, from: 2026-03-01T10:00:00Z, to: 2026-03-02T10:00:00Z}
         - {name: demo, nodeSelector: {pool: x}, from: 2026-03-03T10:00:00Z, to: 2026-03-04T10:00:00Z}
   nodes:
     - {name: n1, devices: {type: T4, count: 2}}
     - {name: n2, labels: {pool: x}}
   jobs:
     - {id: etl, resources: {devices: 1}, running: {placements: [{node: n1, devices: [1]}], stoppingFor: chat}}
     - {id: chat, resources: {devices: 2}, reserved: [{node: n1, devices: [0, 1]}]}
   """.getBytes(StandardCharsets.UTF_8)), null, Instant.EPOCH)
            .snapshot();

    private final ReservedRoom room = ReservedRoom.of(SNAPSHOT);

    @Test
    void aPreemptorsPlaceIncludesTheDevicesThatNoVictimHolds() {
        assertThat(room.placesOn(SNAPSHOT.nodes().get(0)))
                .map(at -> tuple(at.job().id(), at.devices()))
                .containsExactly(tuple("chat", List.of(0, 1)));
        assertThat(room.placesOn(SNAPSHOT.nodes().get(1))).isEmpty();
    }

    @Test
    void aReservationCoversTheNodesOfItsSelectorUntilItEnds() {
        assertThat(room.reservationsOf(SNAPSHOT.nodes().get(0))).isEmpty();
        assertThat(room.reservationsOf(SNAPSHOT.nodes().get(1)))
                .map(ReservationSpec::name)
                .containsExactly("demo");
    }
}
