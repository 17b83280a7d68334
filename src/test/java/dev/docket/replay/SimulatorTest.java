package dev.docket.replay;

import static dev.docket.replay.Traces.replay;
import static dev.docket.replay.Traces.runs;
import static dev.docket.replay.Traces.trace;
import static dev.docket.replay.Traces.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.Shipped;
import dev.docket.engine.RuleFiles;
import dev.docket.model.BadRules;
import dev.docket.replay.summary.Summary;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
    private static final String ODD_RULES = """
            package docket;
            import dev.docket.facts.*;

            rule "Rivals evict each other"
            when $eviction : Eviction( job.tenant == "rival", victim.tenant == "rival" )
            then $eviction.allow();
            end

            rule "Owls start at 22:00, and larks at an hour that never comes"
            when
                $turn : Turn( $tenant : job.tenant in ("owl", "lark") )
                Clock( hourIn("UTC") != 22 || $tenant == "lark" )
            then $turn.defer("not-now", "it is not the time");
            end

            rule "A climber goes to the top after ten minutes"
            when
                Policy( $interval : promotionInterval )
                $promotion : Promotion( job.tenant == "climber", job.intervalsWaited($interval, 1) > 0 )
            then $promotion.promoteTo(9);
            end
            """;

    @Test
    void atOneInstantJobsEndThenArriveInFileOrderThenStart() {
        Trace trace = trace("1x8", "z,10,5,8,1", "a,10,5,8,1", "first,0,10,8,5", "low,5,5,8,5");

        assertThat(runs(replay(trace, "{}"))).containsExactly("z 10-15", "a 15-20", "first 0-10", "low 20-25");
    }

    @Test
    void aJobThatEndsAsAnotherArrivesIsNotEvicted() {
        assertThat(runs(replay(trace("1x8", "low,0,10,8,9", "high,10,5,8,0"), "{}")))
                .containsExactly("low 0-10", "high 10-15");
    }

    @Test
    void aJobOfNoDurationGivesWayAtTheSameInstant() {
        assertThat(runs(replay(trace("1x8", "a,3,0,8", "b,3,0,8", "c,3,0.5,8"), "{}")))
                .containsExactly("a 3-3", "b 3-3", "c 3-3.5");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            0,  0, low 0-45-145, high 25-45, 25, 20
            10, 0, low 0-45-125, high 25-45, 5,  20
            25, 0, low 0-45-120, high 25-45, 0,  20
            10, 90, low 0-135-215, high 115-135, 95, 20
            """)
    void aVictimLosesItsWorkSinceACheckpointAndItsGracePeriod(
            int checkpoint, int grace, String low, String high, int lostSeconds, int queuedAgainSeconds) {
        Variant variant = variant("", Shipped.SCHEDULER, "Options: {gracePeriod: " + grace + "}");
        Replay replay = replay(trace("1x8", "low,0,100,8,9", "high,25,20,8,0"), variant, checkpoint);

        assertThat(runs(replay)).containsExactly(low, high);
        assertThat(new Summary(replay).deviceHoursLost).isEqualTo(8.0 * lostSeconds / 3600);
        assertThat(new Summary(replay).queuedAgainFor).isEqualTo(1000L * queuedAgainSeconds);
    }

    @Test
    void aVictimStopsEvenIfItsPreemptorFindsOtherRoom() {
        Trace trace = trace("2x8", "low,0,100,8,9", "peer,0,20,8,0", "high,10,5,8,0");
        Replay replay = replay(trace, "Options: {gracePeriod: 30}");

        assertThat(runs(replay)).containsExactly("low 0-40-140", "peer 0-20", "high 20-25");
        assertThat(replay.warnings()).isEmpty();
    }

    @Test
    void wakesForATimeout() {
        Trace trace = trace("1x8", "long,0,1000,4", "head,10,10,8", "small,20,10,1");

        assertThat(runs(replay(trace, "{QueueStrategy: balance, Options: {balanceTimeout: 60s}}")))
                .containsExactly("long 0-1000", "head 1000-1010", "small 70-80");
    }

    @Test
    void wakesForAPromotionAndCountsTheJobUnderItsOwnPriority() {
        Trace trace = trace("1x8", "long,0,1000,4,1", "head,10,10,8,7", "small,20,10,1,1,climber");
        Replay replay = replay(trace, variant("", odd(), "{QueueStrategy: fifo}"), 0);

        assertThat(runs(replay)).containsExactly("long 0-1000", "head 1000-1010", "small 620-630");
        assertThat(replay.jobs().get(2).priority).isEqualTo(1);
    }

    @Test
    void wakesByTheHourOnAnIdleClusterButNotForEver() {
        Replay replay = replay(trace("1x8", "owl,0,10,1,,owl", "lark,0,10,1,,lark"), variant("", odd(), "{}"), 0);

        assertThat(runs(replay)).containsExactly("owl 79200-79210", "lark not-now");
        assertThat(replay.warnings()).singleElement().asString().contains("gave up");
        assertThat(new Summary(replay).span).isEqualTo(79_210_000);
    }

    @Test
    void saysWhyAJobNeverStarted() {
        Trace trace = trace("1x8", "huge,0,1,16", "offScale,0,1,1,12", "fine,0,1,1");

        assertThat(runs(replay(trace, "{}")))
                .containsExactly("huge never-fits", "offScale invalid-request", "fine 0-1");
    }

    @Test
    void evictingInTurnIsAnErrorUnlessCheckpointsLetJobsGetOn() {
        // Each hour wakes a round, for the lark's sake, in which the rival that waits evicts the other.
        Trace trace = trace("1x8", "a,0,9000,8,,rival", "b,0,9000,8,,rival", "lark,0,1,1,,lark");
        Variant variant = variant("", odd(), "Options: {queue: traversal}");

        assertThatThrownBy(() -> replay(trace, variant, 0))
                .isInstanceOf(BadRules.class)
                .hasMessageContainingAll("evict without end", "\"a\"", "Rivals evict each other");
        assertThat(runs(replay(trace, variant, 3600))).startsWith("a 0-14400-16200", "b 3600-16200-18000");
    }

    private static Scheduler odd() {
        var added = new RuleFiles(new TreeMap<>(Map.of("odd.drl", ODD_RULES)));
        return new Scheduler(Shipped.compileOnce(RuleFiles.shipped().plus(added)));
    }
}
