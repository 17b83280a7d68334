package dev.docket.property;

import static dev.docket.property.Trials.cover;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Shipped;
import dev.docket.engine.RuleFiles;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import dev.docket.schedule.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.StatisticsReport;

/** A timeline keeps its books from round to round, and must still move as the stateless round does. */
@StatisticsReport(onFailureOnly = true)
class TimelinePropertiesTest {
    /** Each reads something that changes between rounds, at a step whose verdicts are carried over. */
    private static final Scheduler RESTLESS = new Scheduler(
            Shipped.compileOnce(RuleFiles.shipped().plus(new RuleFiles(new TreeMap<>(Map.of("restless.drl", """
            package docket;
            import dev.docket.facts.*;
            rule "Hour" when Policy( param("read", "") == "hour" ) Clock( hourIn("UTC") % 2 == 0 )
                $p : Priority( job.hasTag("team") ) then $p.raise(3); end
            rule "Running" when Policy( param("read", "") == "running" ) $p : Priority( job.running ) then $p.raise(-4); end
            rule "Run time" when Policy( param("read", "") == "run" ) $p : Priority( job.secondsRun > 400 ) then $p.raise(-5); end
            rule "Usage" when Policy( param("read", "") == "usage" )
                $o : QueueOrder( cluster.usage.jobs % 2 == 0, job.replicas > 1 ) then $o.prefer(5); end
            rule "Patience" when Policy( param("read", "") == "waited" )
                $a : Admission( job.secondsWaited > 900 ) then $a.reject("too late"); end
            rule "Ageing" when Policy( param("read", "") == "ageing" )
                $o : QueueOrder( job.replicas > 1 ) then $o.preferHighest(10, Measure.TIME_WAITED); end
            rule "Neighbours" when Policy( param("read", "") == "neighbours" )
                $o : Option( $node : node ) exists Job( secondsRun > 400 ) from $node.jobs then $o.avoid(5); end
            """))))));

    private static final List<String> READINGS =
            List.of("", "", "hour", "running", "run", "usage", "waited", "ageing", "neighbours");

    @Property(seed = "13", tries = 150, shrinking = ShrinkingMode.OFF)
    void everyRoundMovesAsTheStatelessOneDoes(@ForAll Random random) {
        Dice dice = new Dice(random);
        Snapshot cluster = new RandomClusters(dice).next();
        PolicySpec policy = Policies.with(
                cluster.policy(),
                Duration.ofSeconds(dice.of(0, 0, 0, 30)),
                dice.among(List.of("pack", "pack", "least-fragmentation")),
                Map.of("read", dice.among(READINGS)));
        List<DeviceType> fleet = cluster.nodes().stream()
                .map(NodeSpec::deviceType)
                .map(type -> Objects.requireNonNullElse(type, RandomClusters.A100))
                .toList();
        RandomJobs source = new RandomJobs(dice, policy.scale(), fleet);
        Timeline timeline =
                RESTLESS.timeline(new Snapshot(cluster.now(), policy, cluster.nodes(), List.of(), List.of()));
        Instant now = RandomClusters.NOW;
        List<Decision> all = new ArrayList<>();

        for (int step = 0; step < 30; step++) {
            now = now.plusSeconds(dice.of(0, 1, 60, 301, 600, 1800));
            change(timeline, dice, now);
            for (int i = dice.of(0, 1, 1, 2); i > 0; i--) {
                timeline.submit(source.next("j" + step + "-" + i, step > 10).toBuilder()
                        .queuedAt(now)
                        .build());
            }
            all.addAll(moves(advanceAlike(RESTLESS, timeline, now, step % 2 == 1)));
        }

        for (Action action : List.of(Action.PREEMPT, Action.START, Action.WAIT, Action.REJECT)) {
            cover(action.word(), 5, all.stream().anyMatch(decision -> decision.action() == action));
        }
    }

    /** Gives the stateless answer. */
    static Answer advanceAlike(Scheduler scheduler, Timeline timeline, Instant now, boolean newWaits) {
        Snapshot snapshot = timeline.snapshot(now);
        Answer expected = scheduler.decide(snapshot);
        Answer actual = newWaits ? timeline.advanceWithNewWaits(now) : timeline.advance(now);
        Trials.check(snapshot, expected, () -> {
            assertThat(moves(actual)).isEqualTo(moves(expected));
            assertThat(timeline.queue().stream().map(timeline::waitOf))
                    .containsExactlyElementsOf(expected.decisions().stream()
                            .filter(decision -> decision.action() == Action.WAIT)
                            .toList());
            if (expected.nextDue() != null) {
                assertThat(actual.nextDue())
                        .isBeforeOrEqualTo(expected.nextDue())
                        .isAfter(snapshot.now());
            }
        });
        return expected;
    }

    private static void change(Timeline timeline, Dice dice, Instant now) {
        for (JobSpec job : timeline.snapshot(now).jobs()) {
            if (job.running() != null && job.running().stoppingFor() != null && dice.percent(60)) {
                timeline.stopped(job.id(), now);
            } else if (dice.percent(job.running() == null ? 5 : 12)) {
                timeline.end(job.id());
            }
        }
    }

    private static List<Decision> moves(Answer answer) {
        return answer.decisions().stream()
                .filter(decision -> decision.action() != Action.WAIT
                        || !decision.placements().isEmpty())
                .toList();
    }
}
