package dev.docket.schedule;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.docket.Shipped;
import dev.docket.document.Input;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Overview;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OverviewTest {
    private static final Overview OVERVIEW =
            Shipped.SCHEDULER.overview(SnapshotReader.read(new Input("", """
            nodes:
              - {name: npu, cpu: 8, devices: {type: Ascend910, count: 8}}
              - {name: gpu, devices: {type: T4, count: 2}}
            jobs:
              - {id: slice, resources: {cpu: 2, virtual: vir08}, running: {placements: [{node: npu, devices: [5]}]}}
              - {id: hog, resources: {cpu: 6}, running: {placements: [{node: npu}]}}
              - {id: half, resources: {devices: 0.5}, running: {placements: [{node: gpu}]}}
              - {id: leaving, priority: 9, resources: {devices: 1}, running: {placements: [{node: gpu, devices: [1]}], stoppingFor: gone}}
              - {id: either, resources: {cpu: 1, devices: 2}}
              - {id: huge, resources: {devices: 4, deviceTypes: [T4]}}
            """.getBytes(UTF_8)), null, Instant.EPOCH)
                    .snapshot());

    @Test
    void nodesHaveTheRulesRingsAndWhatIsBooked() {
        Overview.Node gpu = OVERVIEW.nodes().get(0);
        Overview.Node npu = OVERVIEW.nodes().get(1);

        assertThat(gpu.rings()).isEmpty();
        assertThat(npu.rings()).containsExactly(List.of(0, 1, 2, 3), List.of(4, 5, 6, 7));
        assertThat(npu.usedMilliCpu()).isEqualTo(8000);
        assertThat(Stream.of(gpu, npu).flatMap(node -> node.replicas().stream()))
                .map(replica -> tuple(replica.job().id(), replica.devices(), replica.share(), replica.stopping()))
                .containsExactly(
                        tuple("half", List.of(0), 0.5, false),
                        tuple("leaving", List.of(1), 1.0, true),
                        tuple("slice", List.of(5), 0.25, false),
                        tuple("hog", List.of(), 1.0, false));
    }

    @Test
    void aWaitingJobStandsInEachLaneThatItWouldFit() {
        assertThat(OVERVIEW.queue())
                .map(waiting -> tuple(
                        waiting.job().id(),
                        waiting.lanes().stream()
                                .map(lane -> lane.type().name())
                                .sorted()
                                .toList()))
                .containsExactly(tuple("either", List.of("Ascend910", "T4")), tuple("huge", List.of()));
        assertThat(OVERVIEW.queue().get(1).decision().reason().code()).isEqualTo("never-fits");
    }

    @Test
    void aJobThatTheRoundStartsIsListedAheadOfThoseThatWait() {
        Snapshot snapshot = SnapshotReader.read(
                        new Input(
                                "",
                                "{nodes: [{name: n, cpu: 1}], jobs: [{id: huge, resources: {cpu: 9}}, {id: small}]}"
                                        .getBytes(UTF_8)),
                        null,
                        Instant.EPOCH)
                .snapshot();

        assertThat(Shipped.SCHEDULER.overview(snapshot).queue())
                .map(waiting ->
                        waiting.decision().action().word() + " " + waiting.job().id())
                .containsExactly("start small", "wait huge");
    }
}
