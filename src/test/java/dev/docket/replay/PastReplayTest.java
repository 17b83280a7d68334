package dev.docket.replay;

import static dev.docket.replay.Traces.replay;
import static dev.docket.replay.Traces.runs;
import static dev.docket.replay.Traces.variant;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.docket.Shipped;
import dev.docket.Slow;
import dev.docket.engine.RuleFiles;
import dev.docket.model.BadRules;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Summary;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Past use, outcomes, defaults and verdicts on running jobs on the virtual clock. */
@Slow
class PastReplayTest {
    private static final String RULES = """
            package docket;
            import dev.docket.facts.*;

            rule "A sleeper starts once the clock shows 1,000 seconds, and a dreamer never"
            when
                $turn : Turn( $tenant : job.tenant in ("sleeper", "dreamer") )
                Clock( now.epochSecond < 1000 || $tenant == "dreamer" )
            then $turn.defer("not-now", "it is not the time");
            end

            rule "An idler is stopped after 100 seconds"
            when $supervision : Supervision( job.tenant == "idler", job.secondsRun >= 100 )
            then $supervision.stop("idle", "has done nothing");
            end

            rule "A guest is queued again after a minute of its first run, and a pest always"
            when
                $supervision : Supervision( job.tenant == "guest" && job.evictions == 0 || job.tenant == "pest",
                                            job.hasRunFor(java.time.Duration.ofMinutes(1)) )
            then $supervision.requeue("time-slice", "has had its minute");
            end

            rule "Ann's jobs belong to the lab, and have a minute"
            when $defaults : Defaults( job.user == "ann" )
            then
                $defaults.tenant(10, "lab");
                $defaults.timeLimit(10, java.time.Duration.ofMinutes(1));
            end

            rule "Bob has two device-hours"
            when $turn : Turn( job.user == "bob", job.userUsage.hoursSince(java.time.Instant.EPOCH) >= 2 )
            then $turn.defer("budget", "has used his hours");
            end
            """;

    @Test
    void teamsThatAlwaysAskForEverythingGetHoursByTheirWeights() {
        String[] rows = IntStream.range(0, 400)
                .mapToObj(job -> "j%d,0,1h,8,%s".formatted(job, job % 2 == 0 ? "light" : "heavy"))
                .toArray(String[]::new);
        Trace trace = trace("1x8", "tenant", rows);
        String quotas = "quotas: [{name: light, weight: 1}, {name: heavy, weight: 3}]";

        assertThat(hoursInTheFirst(200, replay(trace, "Options: {fairShare: {halfLife: 7d}, " + quotas + "}")))
                .isEqualTo(Map.of("light", 50L, "heavy", 150L));
        assertThat(hoursInTheFirst(200, replay(trace, "Options: {" + quotas + "}")))
                .doesNotContainEntry("heavy", 150L);
    }

    @ParameterizedTest
    @CsvSource({"0, cleanup 60-65, 60", "15, cleanup 75-80, 75"})
    void aStoppedJobHasFailedAndIsNotCompleted(int grace, String cleanup, int lostSeconds) {
        Trace trace =
                trace("1x8", "timeLimit,after", "long,0,100,8,60,", "next,0,5,1,,long", "cleanup,0,5,1,,long:failed");
        Replay replay = replay(trace, "Options: {enforceTimeLimits: true, gracePeriod: " + grace + "}");
        Summary summary = new Summary(replay);

        assertThat(runs(replay)).containsExactly("long time-limit", "next dependency", cleanup);
        assertThat(summary.completions.count()).isEqualTo(1);
        assertThat(summary.unfinished).isEmpty();
        assertThat(summary.preemptions).isZero();
        assertThat(summary.deviceHoursLost).isEqualTo(8.0 * lostSeconds / 3600);
        assertThat(SummaryTable.render(summary))
                .containsPattern("jobs stopped +1\n")
                .contains("1 job stopped (time-limit), long: has run for its time limit");
    }

    @Test
    void aJobWaitsForOthersThatMayArriveLater() {
        Trace trace = trace(
                "1x8", "after", "eval,0,5,1,train|lint:any", "train,10,20,1,", "lint,0,1,1,", "a,0,1,1,b", "b,3,1,1,a");

        assertThat(runs(replay(trace, "{}")))
                .containsExactly("eval 30-35", "train 10-30", "lint 0-1", "a dependency", "b dependency");
    }

    @ParameterizedTest
    @CsvSource({
        "0, '', small 0-30-130, big 30-40, 30",
        "0, 20, small 0-30-110, big 30-40, 10",
        "5, '', small 0-35-135, big 35-45, 35"
    })
    void aMoveLosesUnsavedWorkAndIsNoPreemption(int grace, String checkpoint, String small, String big, int lost) {
        Trace trace = trace(
                "2x4",
                "movable,checkpointEvery",
                "pinned,0,500,2,no,",
                "brief,0,10,2,,",
                "small,0,100,1,," + checkpoint,
                "big,30,10,4,,");
        String policy = "Options: {defragment: true, gracePeriod: " + grace + "}";
        Replay replay = replay(trace.withMovableJobs(), policy);
        Summary summary = new Summary(replay);

        assertThat(runs(replay)).containsExactly("pinned 0-500", "brief 0-10", small, big);
        assertThat(List.of(summary.moves, summary.preemptions, summary.queuedAgainFor))
                .containsExactly(1L, 0L, 0L);
        assertThat(summary.deviceHoursLost * 3600).isCloseTo(lost, within(1e-6));
        assertThat(runs(replay(trace, policy))).contains("big 100-110");
    }

    @Test
    void aJobsOwnCheckpointsComeBeforeThoseForAll() {
        Trace trace =
                trace("1x8", "priority,checkpointEvery", "own,0,100,4,9,20", "plain,0,100,4,9,", "high,25,5,8,0,");

        assertThat(runs(replay(trace, variant("", Shipped.SCHEDULER, "{}"), 12)))
                .containsExactly("own 0-30-110", "plain 0-30-106", "high 25-30");
    }

    @ParameterizedTest
    @CsvSource({"0, guest 0-70-170, other 60-70", "5, guest 0-75-175, other 65-75"})
    void aRuleQueuesAJobAgainAndReadsItsHistory(int grace, String guest, String other) {
        Trace trace = trace("1x8", "tenant", "guest,0,100,8,guest", "other,1,10,8,");

        assertThat(runs(withRules(trace, "Options: {gracePeriod: " + grace + "}")))
                .containsExactly(guest, other);
    }

    @Test
    void queueingAJobAgainForEverIsAnError() {
        assertThatThrownBy(() -> withRules(trace("1x8", "tenant", "pest,0,100,8,pest"), "{}"))
                .isInstanceOf(BadRules.class)
                .hasMessageContaining("last by rule \"A guest is queued again");
    }

    @Test
    void aJobGetsItsDefaultsWhenItArrives() {
        Replay replay = withRules(trace("1x8", "user", "a,0,100,1,ann"), "Options: {enforceTimeLimits: true}");

        assertThat(runs(replay)).containsExactly("a time-limit");
        assertThat(replay.jobs().get(0).spec.tenant()).isEqualTo("lab");
    }

    @Test
    void theLastReasonRestsOnThePastToo() {
        Trace trace = trace("1x8", "user", "first,0,15m,8,bob", "second,0,1,8,bob", "others,0,1,8,eve");

        assertThat(runs(withRules(trace, "{}"))).containsExactly("first 0-900", "second budget", "others 900-901");
    }

    @Test
    void wakesWhenAReservationEndsHoweverFarOff() {
        String policy =
                "Options: {reservations: [{name: repair, from: 1970-01-01T00:00:00Z, to: 1970-01-21T00:00:00Z}]}";
        Replay replay = replay(trace("1x8", "tenant", "a,0,10,1,"), policy);

        assertThat(runs(replay)).containsExactly("a 1728000-1728010");
        assertThat(replay.warnings()).isEmpty();
    }

    @Test
    void looksAgainEvery30SecondsWhileARuleReadsTheClock() {
        Replay replay = withRules(trace("1x8", "tenant", "sleeper,0,10,1,sleeper", "idler,2000,999,1,idler"), "{}");

        assertThat(runs(replay)).containsExactly("sleeper 1020-1030", "idler idle");
        assertThat(new Summary(replay).span).isEqualTo(2_120_000);
        assertThat(replay.warnings()).singleElement().asString().contains("Clock.now", "every 30s");
    }

    @Test
    void givesUpAfterEightIdleDays() {
        Replay replay = withRules(trace("1x8", "tenant", "dreamer,0,10,1,dreamer"), "{}");

        assertThat(runs(replay)).containsExactly("dreamer not-now");
        assertThat(replay.warnings()).last().asString().contains("gave up", "in 8d of");
    }

    @Test
    void warnsOfReservationsOverATraceWithoutDates() {
        String policy = "Options: {reservations: [{name: r, from: 2026-03-02T00:00Z, to: 2026-03-03T00:00Z}]}";
        Replay replay = replay(trace("1x8", "timeLimit", "a,0,10,1,50"), variant("", Shipped.SCHEDULER, policy), 0);

        assertThat(replay.warnings()).singleElement().asString().contains("the trace has no dates");
    }

    @Test
    void warnsOfAnOptionThatNoRuleReads() {
        var files = new TreeMap<>(RuleFiles.shipped().texts());
        files.remove("time-limits.drl");
        var scheduler = new Scheduler(Shipped.compileOnce(new RuleFiles(files)));
        Replay replay = replay(
                trace("1x8", "timeLimit", "a,0,10,1,5"),
                variant("", scheduler, "Options: {enforceTimeLimits: true}"),
                0);

        assertThat(runs(replay)).containsExactly("a 0-10");
        assertThat(replay.warnings()).singleElement().asString().contains("enforceTimeLimits", "no loaded rule");
    }

    private static Map<String, Long> hoursInTheFirst(int hours, Replay replay) {
        return replay.jobs().stream()
                .filter(job -> job.finishedAt <= hours * Figures.HOUR)
                .collect(Collectors.groupingBy(job -> job.spec.tenant(), Collectors.counting()));
    }

    private static Replay withRules(Trace trace, String policy) {
        var added = new RuleFiles(new TreeMap<>(Map.of("past.drl", RULES)));
        return replay(
                trace,
                variant(
                        "",
                        new Scheduler(Shipped.compileOnce(RuleFiles.shipped().plus(added))),
                        policy),
                0);
    }

    private static Trace trace(String cluster, String moreColumns, String... rows) {
        return Traces.read(cluster, "id,submittedAt,duration,devices," + moreColumns + "\n" + String.join("\n", rows));
    }
}
