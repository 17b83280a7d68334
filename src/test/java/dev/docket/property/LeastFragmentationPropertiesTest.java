package dev.docket.property;

import static dev.docket.property.Trials.check;
import static dev.docket.property.Trials.cover;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Shipped;
import dev.docket.model.Decision.Action;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.util.List;
import java.util.Objects;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.StatisticsReport;

/** It chooses places, and changes nothing else. */
@StatisticsReport(onFailureOnly = true)
class LeastFragmentationPropertiesTest {
    private static final Scheduler PLAIN = Scheduler.withoutReuse(Shipped.RULEBOOK);

    @Provide
    Arbitrary<Snapshot> clusters() {
        return ShrinkableSnapshot.arbitrary();
    }

    @Property(seed = "14", tries = 200)
    void itKeepsTheBooksTheQueueAndTheRings(@ForAll("clusters") Snapshot packed) {
        Snapshot snapshot = new Snapshot(
                packed.now(),
                Policies.placing(packed.policy(), "least-fragmentation"),
                packed.nodes(),
                packed.jobs(),
                List.of());
        List<Outcome> byPack = Outcome.of(Shipped.SCHEDULER.decide(packed));
        check(snapshot, answer -> {
            Audit audit = new Audit(snapshot, Outcome.of(answer));
            audit.nothingIsOverbooked();
            audit.gangsAreWhole();
            audit.waitsAreInQueueOrder();
            assertThat(answer).isEqualTo(PLAIN.decide(snapshot));

            int parting = 0;
            while (parting < byPack.size()
                    && byPack.get(parting).equals(audit.outcomes().get(parting))) {
                parting++;
            }
            cover("another place than pack's", 10, parting < byPack.size());
            // Where roles differ, the place of one decides whether the next fits.
            if (parting < byPack.size()
                    && snapshot.jobs().stream().allMatch(job -> job.roles().size() == 1 || job.running() != null)
                    && byPack.stream().limit(parting + 1L).noneMatch(outcome -> outcome.action() == Action.PREEMPT)) {
                assertThat(butForThePlace(audit.outcomes().get(parting)))
                        .isEqualTo(butForThePlace(byPack.get(parting)));
            }
        });
    }

    private static List<Object> butForThePlace(Outcome outcome) {
        String group = outcome.placements().isEmpty()
                ? null
                : outcome.placements().get(0).group();
        return List.of(outcome.job(), outcome.action(), Objects.requireNonNullElse(group, "A"));
    }
}
