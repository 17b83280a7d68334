package dev.docket.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.docket.Slow;
import dev.docket.api.Json;
import dev.docket.format.PolicyReader;
import dev.docket.live.gate.GateStatus;
import dev.docket.live.gate.GateStatus.State;
import dev.docket.live.gate.Refusal;
import dev.docket.live.gate.Refused;
import dev.docket.live.revision.Revisions;
import dev.docket.live.revision.RuleIndex;
import dev.docket.replay.Traces;
import dev.docket.replay.gate.GateReport;
import dev.docket.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The group's history is that of a file here. {@code GatedGroupTest} has a real one. */
@Timeout(60)
@Slow
class HistoryStageTest {
    /** The edited rules put the job vip last. */
    private static final Trace HURTS = Traces.trace("1x1", "vip,0,600,1,,a", "other,0,600,1,,b");

    private static final Trace HARMLESS = Traces.trace("1x1", "plain,0,600,1,,a");
    private static final String GATE = "{per: tenant, limits: {maxWait: +1m}}";

    private Bench bench;
    private String first;
    private final CompletableFuture<Trace> slowHistory = new CompletableFuture<>();

    @BeforeEach
    void serveWithAGate(@TempDir Path root) throws IOException {
        bench = new Bench(root);
        bench.groups = Map.of("lab", PolicyReader.defaults());
        bench.write(Bench.PLAIN);
        writeGate("team", GATE);
        first = bench.restart();
    }

    @AfterEach
    void stop() {
        slowHistory.complete(HARMLESS);
        bench.close();
    }

    @Test
    void aRefusalNamesTheTenantTheFigureAndTheJobs() throws IOException {
        history(HURTS);

        assertThat(verdictOnSaving().state()).isEqualTo(State.REFUSED);

        assertThat(bench.served()).isEqualTo(first);
        assertThat(bench.failure().stage()).isEqualTo(Refusal.Stage.HISTORY);
        assertThat(bench.failure().message())
                .contains(
                        "group lab",
                        "tenant a: maxWait goes from 0s to 10m",
                        "job vip waits 10m",
                        "not covered: requests");
        assertThat(bench.failure().errors())
                .singleElement()
                .satisfies(error -> assertThat(error.file()).endsWith("team.gate.yaml"));
        assertThat(bench.failure().reports().get(0).checks().get(0).part()).isEqualTo("a");
        assertThatThrownBy(bench.rules::reload).isInstanceOf(Refused.class).hasMessageContaining("tenant a");
        assertThat(bench.rules.timesOf(State.REFUSED)).isEqualTo(2);
    }

    @Test
    void aTenantIsToldTheVerdictButOnlyItsOwnJobsAndFigures() throws IOException {
        history(HURTS);
        writeGate("team", "{per: [tenant, all], limits: {maxWait: +1m, meanWait: +0}}");
        verdictOnSaving();

        RulesStatus loser = new TenantView("a").of(bench.rules.status());
        RulesStatus other = new TenantView("b").of(bench.rules.status());

        assertThat(loser.failure().message()).contains("tenant a: maxWait goes from 0s to 10m", "job vip waits 10m");
        assertThat(other.gate().state()).isEqualTo(State.REFUSED);
        assertThat(other.failure().reports())
                .extracting(GateReport::group, GateReport::jobs, GateReport::checks, GateReport::unlisted)
                .containsExactly(tuple("lab", null, List.of(), 2));
        assertThat(Json.text(other)).doesNotContain("vip", "tenant a", "10m");
    }

    @Test
    void aTenantIsNotToldOnWhichJobTheReplayFailed() throws IOException {
        history(Traces.trace("1x1", "tripwire,0,600,1"));
        verdictOnSaving();

        assertThat(Json.text(bench.rules.status())).contains("Trips");
        assertThat(Json.text(new TenantView("b").of(bench.rules.status())))
                .contains("failed")
                .doesNotContain("tripwire", "Trips");
    }

    @Test
    void anEditedGateFileIsWatchedAndABrokenOneRefusesEvenTheLiveRules() throws IOException {
        history(HURTS);
        writeGate("team", "limits:\n  maxWait: long");
        bench.settle();
        assertThat(bench.failure().errors().get(0).line()).isEqualTo(2);

        writeGate("team", GATE);
        verdictOnSaving();
        writeGate("team", "limits: {maxWait: +10m}");
        bench.settle();

        assertThat(verdict().state()).isEqualTo(State.PASSED);
        assertThat(bench.served()).isNotEqualTo(first);
        assertThat(bench.failure()).isNull();
    }

    @Test
    void everyGateMustPassAndThoseOfOneLengthShareAReading() throws IOException {
        List<String> readings = new CopyOnWriteArrayList<>();
        bench.histories = (group, since) -> {
            readings.add(group + " " + since);
            return Optional.of(HURTS);
        };
        writeGate("lenient", "limits: {neverStarted: +0}");
        writeGate("recent", "{history: 1h, limits: {neverStarted: +0}}");

        GateStatus verdict = verdictOnSaving();

        assertThat(verdict.state()).isEqualTo(State.REFUSED);
        assertThat(verdict.reports()).extracting(GateReport::passed).containsExactly(true, false, true);
        assertThat(readings).containsExactly("lab null", "lab PT1H");
    }

    @Test
    void aGroupWithoutHistoryPassesAndTheStatusSaysSo() throws IOException {
        assertThat(verdictOnSaving().notCovered()).contains("group lab, which passes because it has no history");
        assertThat(bench.served()).isNotEqualTo(first);
    }

    @Test
    void neitherARollbackNorTheLiveRevisionIsReplayed() throws IOException {
        String second = verdictOnSaving().revision();
        bench.histories = (group, since) -> Optional.of(slowHistory.join());

        assertThat(bench.rules.reload().gate().state()).isEqualTo(State.PASSED);
        assertThat(bench.rules.rollBack(null).revision()).isEqualTo(first);
        assertThat(bench.rules.rollBack(second).revision()).isEqualTo(second);
        assertThat(bench.rules.timesOf(State.PASSED)).isOne();
    }

    @Test
    void theReplayCountsTowardsNoLiveRule() throws IOException {
        history(HURTS);
        RuleIndex before = bench.rules.index(first);
        bench.write(Bench.EDITED);

        assertThatThrownBy(bench.rules::reload).isInstanceOf(Refused.class);

        assertThat(bench.rules.index(first)).isEqualTo(before);
    }

    @Test
    void aRollbackAbandonsTheReplayAndHoldsAgainstItsCandidate() throws IOException {
        String candidate = saveAndStall().revision();

        bench.rules.withoutSwaps(() -> assertThat(bench.served()).isEqualTo(first));
        assertThat(bench.rules.rollBack(first).gate().state()).isEqualTo(State.ABANDONED);

        slowHistory.complete(HARMLESS);
        writeGate("team", GATE + " # A comment.");
        assertThat(bench.settle()).isEqualTo(first);
        assertThat(bench.rules.status().pinned().withdrawn()).containsExactly(candidate);
        assertThat(bench.rules.status().pinned().reason()).contains("withdrew " + candidate);
        assertThat(bench.rules.reload().revision()).isEqualTo(candidate);
    }

    @Test
    void aNewerSaveAbandonsTheReplay() throws IOException {
        saveAndStall();

        assertThat(bench.save(Bench.PLAIN)).isEqualTo(first);

        assertThat(bench.rules.timesOf(State.ABANDONED)).isOne();
        assertThat(bench.rules.status().gate()).isNull();
    }

    @Test
    void rulesThatHaveLeftTheFolderDoNotGoLiveAndAreTriedAgainIfTheyReturn() throws IOException {
        saveAndStall();
        bench.write(Bench.BROKEN);

        slowHistory.complete(HARMLESS);

        assertThat(verdict().state()).isEqualTo(State.ABANDONED);
        assertThat(bench.served()).isEqualTo(first);
        assertThat(verdictOnSaving().state()).isEqualTo(State.PASSED);
    }

    @Test
    void runningOutOfTimeIsARefusal() throws IOException {
        writeGate("team", "{timeLimit: 1s, limits: {neverStarted: +0}}");
        saveAndStall();

        assertThat(verdict().state()).isEqualTo(State.TIMED_OUT);
        assertThat(bench.failure().message())
                .startsWith("the time limit of 1s ran out at 0%, reading the history of group lab");
        assertThat(bench.served()).isEqualTo(first);
    }

    @Test
    void aHistoryThatCannotBeReadOrReplayedIsARefusal() throws IOException {
        history(Traces.trace("1x1", "tripwire,0,600,1"));
        assertThat(verdictOnSaving().state()).isEqualTo(State.FAILED);
        assertThat(bench.failure().message()).contains("group lab: the new rules fail on its history", "Trips");

        bench.histories = (group, since) -> {
            throw new IllegalStateException("the database is away");
        };
        assertThatThrownBy(bench.rules::reload)
                .hasMessageContaining("the history of group lab cannot be read: the database is away");
        assertThat(bench.served()).isEqualTo(first);
    }

    @Test
    void anAdminOverrulesJustTheRefusedRevisionAndTheirNameStaysWithIt() throws IOException {
        history(HURTS);
        String refused = verdictOnSaving().revision();
        assertThatThrownBy(() -> bench.rules.overrule(first, "ada")).isInstanceOf(NothingToOverrule.class);
        bench.write(Bench.PLAIN);
        assertThatThrownBy(() -> bench.rules.overrule(refused, "ada")).hasMessageContaining("folders have changed");
        bench.write(Bench.EDITED);

        RulesStatus status = bench.rules.overrule(refused, "ada");

        assertThat(status.revision()).isEqualTo(refused);
        assertThat(status.failure()).isNull();
        assertThat(status.gate().message()).startsWith("overruled by ada");
        assertThat(bench.restart()).isEqualTo(refused);
        assertThat(bench.rules.revisions().revisions())
                .extracting(Revisions.Revision::overruledBy)
                .containsExactly("ada", null);
    }

    @Test
    void noOtherStageCanBeOverruled() throws IOException {
        bench.save(Bench.BROKEN);

        assertThatThrownBy(() -> bench.rules.overrule(bench.failure().revision(), "ada"))
                .isInstanceOf(NothingToOverrule.class);
    }

    @Test
    void aRestartDoesNotSlipChangedRulesPastTheGate() throws IOException {
        history(HURTS);
        bench.write(Bench.EDITED);

        assertThat(bench.restart()).isEqualTo(first);
        bench.settle();

        assertThat(verdict().state()).isEqualTo(State.REFUSED);
        assertThat(bench.served()).isEqualTo(first);
    }

    private void history(Trace trace) {
        bench.histories = (group, since) -> Optional.of(trace);
    }

    private void writeGate(String name, String text) throws IOException {
        Files.writeString(bench.folder.resolve(name + ".gate.yaml"), text);
    }

    private GateStatus saveAndStall() throws IOException {
        bench.histories = (group, since) -> Optional.of(slowHistory.join());
        bench.save(Bench.EDITED);
        GateStatus status = bench.rules.status().gate();
        assertThat(status.state()).isEqualTo(State.RUNNING);
        return status;
    }

    private GateStatus verdictOnSaving() throws IOException {
        bench.save(Bench.EDITED);
        return verdict();
    }

    /** Once the thread of each trial has acted on its verdict. */
    private GateStatus verdict() {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("docket-gate"))
                .forEach(thread -> assertThatCode(thread::join).doesNotThrowAnyException());
        return bench.rules.status().gate();
    }
}
