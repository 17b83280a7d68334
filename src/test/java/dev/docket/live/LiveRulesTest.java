package dev.docket.live;

import static dev.docket.live.Bench.BROKEN;
import static dev.docket.live.Bench.EDITED;
import static dev.docket.live.Bench.PLAIN;
import static dev.docket.live.Bench.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.Slow;
import dev.docket.engine.RuleFiles;
import dev.docket.live.gate.RecentRounds;
import dev.docket.live.gate.Refusal;
import dev.docket.live.gate.Refusal.Stage;
import dev.docket.live.gate.RoundRequest;
import dev.docket.live.gate.RuleFolders;
import dev.docket.live.revision.NoSuchRevision;
import dev.docket.live.revision.Revisions;
import dev.docket.live.revision.RuleIndex;
import dev.docket.live.revision.Sources;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.schedule.Scheduler;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class LiveRulesTest {
    private static final String VIP_TEST = """
            tests:
              - name: a vip has priority %d
                given: {nodes: [{name: a}], jobs: [{id: vip}]}
                expect: [{job: vip, action: start, priority: %<d}]
            """;

    @TempDir
    private Path root;

    private Bench bench;
    private String first;

    @BeforeEach
    void start() throws IOException {
        bench = new Bench(root);
        bench.write(PLAIN);
        first = bench.restart();
    }

    @AfterEach
    void stop() {
        bench.close();
    }

    @Test
    void theLiveRevisionCountsWhatItsRulesDidSinceItWentLive() throws IOException {
        String second = bench.save(EDITED);
        for (String id : List.of("vip", "vip", "other", "vip")) {
            bench.rules.decide(job(id));
        }

        assertThat(bench.rules.index(second).rules())
                .contains(
                        new RuleIndex.Rule("VIP", "team.drl", 3, 1L, 3L),
                        new RuleIndex.Rule("Trips", "team.drl", 4, 0L, 0L));
        RuleIndex counted = bench.rules.index(second);
        assertThat(counted.countedSince()).isEqualTo(bench.rules.status().since());
        bench.now = bench.now.plusSeconds(60);
        bench.rules.reload();
        assertThat(bench.rules.index(second).countedSince()).isEqualTo(counted.countedSince());
        assertThat(bench.rules.index(second).rules())
                .anyMatch(rule -> rule.name().equals("VIP") && rule.firings() > 0 && rule.decisions() == 3);
        bench.restart();
        assertThat(bench.rules.index(second).countedSince()).isEqualTo(bench.now);
        assertThat(bench.rules.index(first).rules()).isNotEmpty().allMatch(rule -> rule.decisions() == null);

        bench.rules.rollBack(first);
        assertThat(bench.rules.index(first).rules()).allMatch(rule -> rule.firings() == 0 && rule.decisions() == 0);
    }

    @Test
    void dataIsReloadedStoredAndRolledBackWithTheRules() throws IOException {
        Path levels = Files.writeString(bench.folder.resolve("levels.data.yaml"), "vip: 3");
        String three = bench.save(Bench.drl("""
            rule "Levels" when Policy( $levels : data("levels") ) $p : Priority( $levels.has(job.id), $id : job.id )
            then $p.propose(1, $levels.get($id).getInteger(), "levels"); end"""));
        Files.writeString(levels, "vip: 4");
        String four = bench.settle();
        assertThat(bench.rules.decide(job("vip")).decisions().get(0).priority()).isEqualTo(4);

        Files.writeString(levels, "vip: [");
        assertThat(bench.settle()).isEqualTo(four);
        assertThat(bench.failure().errors())
                .singleElement()
                .extracting(Refusal.Mistake::file)
                .isEqualTo("levels.data.yaml");

        bench.rules.rollBack(null);
        assertThat(bench.restart()).isEqualTo(three);
        assertThat(bench.rules.decide(job("vip")).decisions().get(0).priority()).isEqualTo(3);
    }

    @Test
    void aSavedEditGoesLive() throws IOException {
        String second = bench.save(EDITED);

        assertThat(bench.rules.decide(job("vip")).decisions().get(0).priority()).isEqualTo(3);
        assertThat(bench.rules.status().previous()).isEqualTo(first);
        assertThat(bench.rules.revisions().revisions())
                .map(Revisions.Revision::revision)
                .containsExactly(second, first);
        assertThat(bench.rules.sources(second).files()).map(Sources.File::name).contains("team.drl", "queue.drl");
    }

    @Test
    void rulesThatDoNotCompileAreRefusedOnceAndUntilTheyAreMended() throws IOException {
        assertThat(bench.save(BROKEN)).isEqualTo(first);
        bench.settle();

        assertThat(bench.failure().stage()).isEqualTo(Stage.COMPILE);
        assertThat(bench.failure().message()).contains("team.drl");
        assertThat(bench.rules.timesOf(ReloadOutcome.REFUSED)).isOne();
        assertThat(bench.save(PLAIN)).isEqualTo(first);
        assertThat(bench.failure()).isNull();
    }

    @Test
    void aFailingTestHoldsAnEditBackUntilTheTestIsMended() throws IOException {
        Path test = Files.writeString(bench.folder.resolve("vip.test.yaml"), VIP_TEST.formatted(4));

        assertThat(bench.save(EDITED)).isEqualTo(first);
        assertThat(bench.failure().errors())
                .containsExactly(new Refusal.Mistake(test.toString(), 2, null, "test failed: a vip has priority 4"));

        Files.writeString(test, VIP_TEST.formatted(3));
        assertThat(bench.settle()).isNotEqualTo(first);
    }

    @Test
    void aCandidateMustDecideWhatWasServedLately() throws IOException {
        bench.rules.decide(job("tripwire"));

        assertThat(bench.save(EDITED)).isEqualTo(first);
        assertThat(bench.failure().stage()).isEqualTo(Stage.SMOKE);
        assertThat(bench.failure().errors().get(0)).extracting("file", "line").containsExactly("team.drl", 4);

        bench.now = bench.now.plus(RecentRounds.MEMORY);
        assertThat(bench.rules.reload().revision()).isNotEqualTo(first);
    }

    @Test
    void halfOfAChangeNeverGoesLive() throws IOException {
        bench.whileCompiling = () -> bench.folder.resolve("team.drl").toFile().delete();

        assertThat(bench.save(EDITED)).isEqualTo(first);
        assertThat(bench.failure()).isNull();
    }

    @Test
    void removingTheLastFileOfALayerRemovesItsRulesButAMissingFolderIsRefused() throws IOException {
        Files.delete(bench.folder.resolve("team.drl"));
        String shipped = RuleFiles.shipped().revision();
        assertThat(bench.settle()).isEqualTo(shipped);
        assertThat(bench.failure()).isNull();
        assertThatThrownBy(new RuleFolders(bench.folder, List.of())::rules).hasMessageContaining("no .drl file");

        Files.delete(bench.folder);
        assertThat(bench.settle()).isEqualTo(shipped);
        assertThat(bench.failure().stage()).isEqualTo(Stage.READ);
    }

    @Test
    void aRevisionThatCannotBeStoredDoesNotGoLive() throws IOException {
        Files.move(bench.dataPath.resolve("rules"), root.resolve("elsewhere"));
        Files.createFile(bench.dataPath.resolve("rules"));

        assertThat(bench.save(EDITED)).isEqualTo(first);
        assertThat(bench.failure().stage()).isEqualTo(Stage.STORE);
    }

    @Test
    void aRestartWithABrokenOrMissingFolderServesTheLastGoodRevision() throws IOException {
        String second = bench.save(EDITED);
        bench.write(BROKEN);

        assertThat(bench.restart()).isEqualTo(second);
        assertThat(bench.failure().stage()).isEqualTo(Stage.COMPILE);

        Files.move(bench.folder, root.resolve("gone"));
        assertThat(bench.restart()).isEqualTo(second);
    }

    @Test
    void theRevisionOfOtherFoldersIsNoFallback() throws IOException {
        Path other = Files.createDirectory(root.resolve("other"));
        Files.writeString(other.resolve("team.drl"), BROKEN);

        assertThatThrownBy(() -> bench.restart(new RuleFolders(null, List.of(other))))
                .isInstanceOf(BadRules.class)
                .hasMessageContaining("team.drl");
        assertThatThrownBy(() -> bench.restart(new RuleFolders(root.resolve("mistyped"), List.of())))
                .isInstanceOf(BadInput.class);
    }

    @Test
    void aRollbackHoldsThroughARestartAndEditedTestsButNotThroughNewRules() throws IOException {
        String second = bench.save(EDITED);

        assertThat(bench.rules.rollBack(null).pinned().automatic()).isFalse();
        assertThat(bench.settle()).isEqualTo(first);
        assertThat(bench.restart()).isEqualTo(first);

        Files.move(bench.folder, root.resolve("gone"));
        bench.settle();
        Files.move(root.resolve("gone"), bench.folder);
        assertThat(bench.settle()).isEqualTo(first);
        assertThat(bench.failure()).isNull();

        Path test = Files.writeString(bench.folder.resolve("vip.test.yaml"), VIP_TEST.formatted(3));
        assertThat(bench.settle()).isEqualTo(first);
        Files.writeString(test, VIP_TEST.formatted(3) + "# a comment\n");
        assertThat(bench.restart()).isEqualTo(first);
        assertThat(bench.rules.status().pinned().withdrawn()).containsExactly(second);
        assertThat(bench.rules.status().ignoredRevision()).isNull();

        assertThat(bench.save(EDITED + "// reworded\n")).isNotIn(first, second);
        assertThat(bench.rules.status().pinned()).isNull();
    }

    @Test
    void aFolderThatIsStillBrokenIsReportedAfterARollbackAndARestart() throws IOException {
        bench.save(EDITED);
        bench.save(BROKEN);
        bench.rules.rollBack(null);

        assertThat(bench.restart()).isEqualTo(first);
        assertThat(bench.failure().stage()).isEqualTo(Stage.COMPILE);
        assertThat(bench.save(EDITED)).as("mended back to what was withdrawn").isEqualTo(first);
        assertThat(bench.failure()).isNull();
    }

    @Test
    void aPinOfRelease010HoldsThoughTheShippedRulesHaveChanged() throws IOException {
        // The folder is as it was pinned against, and yet has a revision that the history does not know.
        bench.write(EDITED);
        Files.writeString(bench.dataPath.resolve("rules/history.json"), """
                {"format": 1, "origin": %s, "live": "%s", "since": "2026-03-02T10:00:00Z",
                 "pin": {"fingerprint": "%s", "automatic": false, "reason": "by hand"},
                 "revisions": [{"revision": "8b166ba582ea", "loadedAt": "2026-03-02T09:00:00Z", "previous": "%2$s"},
                               {"revision": "%2$s", "loadedAt": "2026-03-01T10:00:00Z", "previous": null}]}
                """.formatted(
                        new ObjectMapper().writeValueAsString(bench.folders().origin()),
                        first,
                        bench.folders().fingerprint()));

        assertThat(bench.restart()).isEqualTo(first);
        assertThat(bench.rules.status().pinned().withdrawn())
                .containsExactly(bench.folders().rules().revision(), "8b166ba582ea");
    }

    @Test
    void aReloadEndsARollback() throws IOException {
        String second = bench.save(EDITED);
        bench.rules.rollBack(first);

        assertThat(bench.rules.reload().revision()).isEqualTo(second);
        assertThat(bench.restart()).isEqualTo(second);
    }

    @Test
    void thereIsNoRollbackToWhatIsNotKept() {
        assertThatThrownBy(() -> bench.rules.rollBack(null)).isInstanceOf(NoSuchRevision.class);
        assertThatThrownBy(() -> bench.rules.rollBack("../history")).isInstanceOf(NoSuchRevision.class);
    }

    @Test
    void aNewRevisionThatKeepsFailingGivesWayToTheOneBefore() throws IOException {
        String second = bench.save(EDITED);

        trip(Probation.MOST_STRIKES - 1);
        assertThat(bench.served()).isEqualTo(second);

        trip(1);
        assertThat(bench.settle()).isEqualTo(first);
        assertThat(bench.rules.status().pinned().reason()).contains(second, "Trips");
        assertThat(bench.rules.timesOf(ReloadOutcome.ROLLED_BACK_AUTOMATICALLY)).isOne();

        Files.writeString(bench.folder.resolve("vip.test.yaml"), VIP_TEST.formatted(3));
        assertThat(bench.settle()).isEqualTo(first);
        bench.restart();
        assertThat(bench.rules.revisions().revisions())
                .filteredOn(Revisions.Revision::rolledBackAutomatically)
                .map(Revisions.Revision::revision)
                .containsExactly(second);
    }

    @Test
    void aSnapshotThatTheEarlierRevisionFailsTooIsNoStrike() throws IOException {
        bench.save(EDITED);
        String third = bench.save(EDITED + "// reworded\n");

        trip(2 * Probation.MOST_STRIKES);

        assertThat(bench.served()).isEqualTo(third);
    }

    @Test
    void aRevisionThatHasProvedItselfStays() throws IOException {
        String second = bench.save(EDITED);
        for (int i = 0; i < Probation.LEAST_ROUNDS; i++) {
            bench.served();
        }
        bench.now = bench.now.plus(Probation.LEAST_TIME).plusSeconds(1);

        trip(Probation.MOST_STRIKES);

        assertThat(bench.served()).isEqualTo(second);
    }

    private void trip(int times) {
        for (int i = 0; i < times; i++) {
            assertThatThrownBy(() -> bench.rules.decide(job("tripwire"))).hasMessageContaining("Trips");
        }
        bench.backlog.drain();
    }

    @Test
    void aRevisionThatSetsAJobAsideLosesItsProbation() throws IOException {

        String edited = bench.save(Bench.EDITED);
        RoundRequest round = Bench.job("tripwire");
        Scheduler scheduler = bench.rules.scheduler().settingJobsAside();

        for (int strike = 0; strike < Probation.MOST_STRIKES; strike++) {
            assertThat(bench.served()).isEqualTo(edited);
            Answer answer = bench.rules.onProbation(scheduler, () -> round, () -> scheduler.decide(round.snapshot()));
            assertThat(answer.nextDue()).isEqualTo(round.snapshot().now().plusSeconds(2));
            bench.backlog.drain();
        }

        assertThat(bench.served()).isEqualTo(first);
    }

    @Test
    void aRollbackToTheLiveRevisionPinsAndRecordsNothing() throws IOException {
        String second = bench.save(Bench.EDITED);
        RulesStatus loaded = bench.rules.status();

        assertThat(bench.rules.rollBack(second).warning()).contains("nothing has changed");
        assertThat(bench.rules.status()).isEqualTo(loaded);

        RulesStatus rolledBack = bench.rules.rollBack(first);
        assertThat(rolledBack.warning()).isNull();
        assertThat(bench.rules.rollBack(first).warning()).contains("nothing has changed");
        assertThat(bench.rules.status()).isEqualTo(rolledBack);
        assertThat(bench.rules.timesOf(ReloadOutcome.ROLLED_BACK)).isOne();
    }
}
