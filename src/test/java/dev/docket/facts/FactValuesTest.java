package dev.docket.facts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.document.Input;
import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

/** Facts that rules compare or print as a whole. */
class FactValuesTest {
    private static final String RULES = """
            package docket;
            import dev.docket.facts.*;
            rule "Rings" when $layout : Layout( ) then $layout.ringsOf(2); end
            rule "Names" when $setup : Setup( ) then $setup.declareQueueModes("fifo"); $setup.declarePlacements("pack"); end
            rule "Default" when $priority : Priority( ) then $priority.propose(1, 0, "default"); end
            rule "Other ring"
            when
                $candidate : Candidate( $node : node )
                $quota : Quota( name == "team" )
                $ring : Ring( ids contains 0 ) from $node.rings
                $other : Ring( this != $ring ) from $node.rings
            then
                $candidate.veto($ring + " beside " + $other + " under " + $quota.getMax() + " for a " + $candidate.getReplica());
            end
            """;

    @Test
    void aRingEqualsItselfAndNoFactPrintsAHashCode() {
        Scheduler scheduler = new Scheduler(Rulebook.compile(new RuleFiles(new TreeMap<>(Map.of("all.drl", RULES)))));
        String text = """
                policy: {Options: {quotas: [{name: team, max: {T4: 2, cpu: 0.5}}]}}
                nodes: [{name: n, devices: {type: T4, count: 4}}]
                jobs: [{id: job, resources: {devices: 1}}]
                """;
        Snapshot snapshot = SnapshotReader.read(
                        new Input("", text.getBytes(StandardCharsets.UTF_8)), null, Instant.EPOCH)
                .snapshot();

        assertThat(scheduler.decide(snapshot).decisions().get(0).reason().message())
                .endsWith("n ([0, 1] beside [2, 3] under 2 T4 and 0.5 cpu for a Replica)");
    }
}
