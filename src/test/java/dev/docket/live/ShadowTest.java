package dev.docket.live;

import static dev.docket.live.Bench.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.Slow;
import dev.docket.api.Json;
import dev.docket.live.ShadowRules.Outcome;
import dev.docket.live.daemon.Backlog;
import dev.docket.live.gate.Refusal;
import dev.docket.live.gate.RoundRequest;
import dev.docket.model.AnswerDiff;
import dev.docket.schedule.Scheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Slow
class ShadowTest {
    private static final int MOST_TASKS = 3;
    private static final int MOST_BYTES = 10_000;

    private final Backlog backlog = new Backlog(MOST_TASKS, MOST_BYTES);
    private Bench bench;
    private Scheduler live;
    private ShadowRules shadow;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        bench = new Bench(root);
        bench.write(Bench.PLAIN);
        live = new Scheduler(bench.compile(bench.folders().rules()));
        shadow = new ShadowRules(bench.folders(), bench::compile, backlog);
        save(Bench.EDITED);
    }

    @Test
    void countsEachOutcomeAndListsTheDisagreements() throws IOException {
        serve(job("plain"), job("vip"), job("tripwire"));

        assertThat(shadow.status().rounds()).isEqualTo(new ShadowStatus.Counts(1, 1, 1, 0));
        JsonNode listed = Json.convert(shadow.status().differences(), JsonNode.class);
        assertThat(listed.at("/0/error").asText()).contains("Trips");
        assertThat(listed.at("/1/changes").findValuesAsText("priority")).containsExactly("0", "3");
    }

    @Test
    void dropsWhatIsOverTheCountOrTheBytesAndThenHasRoomAgain() {
        serve(job("a"), job("b"), job("c"), job("d"));
        assertThat(shadow.rounds(Outcome.DROPPED)).isEqualTo(1);

        RoundRequest heavy = new RoundRequest(job("a").snapshot(), MOST_BYTES - 100);
        serve(heavy, heavy);
        serve(heavy);
        assertThat(shadow.rounds(Outcome.DROPPED)).isEqualTo(2);
        assertThat(shadow.rounds(Outcome.SAME)).isEqualTo(5);
    }

    @Test
    void keepsOnlyTheLatestDifferences() {
        for (int i = 0; i <= ShadowDifferences.MOST_KEPT; i++) {
            serveIn("g" + i, job("vip"));
        }

        assertThat(shadow.status().differences()).hasSize(ShadowDifferences.MOST_KEPT);
    }

    @Test
    void aJobOrAFailureThatRecursIsListedOnceForEachGroupAndRevision() throws IOException {
        serveIn("quiet", job("vip"));
        for (int i = 0; i <= ShadowDifferences.MOST_KEPT; i++) {
            serveIn("busy", job("vip"));
        }
        serve(job("tripwire"), job("tripwire"));
        save(Bench.EDITED + "// reworded\n");
        serveIn("busy", job("vip"));

        assertThat(shadow.status().differences())
                .extracting(
                        ShadowStatus.Difference::group,
                        ShadowStatus.Difference::changedJobs,
                        ShadowStatus.Difference::rounds)
                .containsExactly(
                        tuple("busy", 1, 1L), tuple(null, 0, 2L), tuple("busy", 1, 101L), tuple("quiet", 1, 1L));
    }

    @Test
    void aRoundListsOnlyTheJobsThatAreNew() {
        var differences = new ShadowDifferences(InstantSource.system());
        var old = new AnswerDiff.Change("old", List.of(), List.of());
        var fresh = new AnswerDiff.Change("new", List.of(), List.of());
        differences.add("g", job("any").snapshot(), new AnswerDiff("a", "b", List.of(old)), null);
        differences.add("g", job("any").snapshot(), new AnswerDiff("a", "b", List.of(old, fresh)), null);

        assertThat(differences.newestFirst())
                .flatMap(ShadowStatus.Difference::changes)
                .map(ShadowStatus.ChangedJob::job)
                .containsExactly("new", "old");
    }

    @Test
    void theLatestCountsBeginAgainWithANewRevision() throws IOException {
        serve(job("vip"));
        save(Bench.EDITED + "// reworded\n");
        serve(job("plain"));

        ShadowStatus status = shadow.status();
        assertThat(status.rounds()).isEqualTo(new ShadowStatus.Counts(1, 1, 0, 0));
        assertThat(status.latest())
                .isEqualTo(new ShadowStatus.Latest(
                        live.rulebook().revision(), status.revision(), new ShadowStatus.Counts(1, 0, 0, 0)));
    }

    @Test
    void olderEntriesGiveUpTheirFurtherJobsBeforeAnyEntryGoes() {
        var differences = new ShadowDifferences(InstantSource.system());
        List<AnswerDiff.Change> changes = IntStream.range(0, 600)
                .mapToObj(i -> new AnswerDiff.Change("j".repeat(3000) + i, List.of(), List.of()))
                .toList();

        for (String group : List.of("a", "b", "c")) {
            differences.add(group, job("any").snapshot(), new AnswerDiff("a", "b", changes), null);
        }

        assertThat(differences.newestFirst())
                .extracting(
                        ShadowStatus.Difference::changedJobs,
                        entry -> entry.changes().size())
                .containsExactly(tuple(600, 500), tuple(600, 500), tuple(600, 20));
    }

    @Test
    void aTenantSeesOnlyItsOwnJobsInGroups() {
        RoundRequest round = Bench.request("""
                nodes: [{name: n, devices: {type: T4, count: 1}}]
                jobs: [{id: vip, tenant: a, resources: {devices: 1}}, {id: ours, tenant: b, resources: {devices: 1}}]
                """);
        serve(round);
        serveIn("lab", round);
        serveIn("lab", job("tripwire"));

        ShadowStatus seen = new TenantView("b").of(shadow);

        assertThat(seen.differences())
                .extracting(ShadowStatus.Difference::group, ShadowStatus.Difference::changedJobs)
                .containsExactly(tuple("lab", 1));
        assertThat(Json.text(seen.differences())).contains("ours", "\"wait\"").doesNotContain("vip", "tripwire");
        assertThat(new TenantView("c").of(shadow).differences()).isEmpty();
    }

    @Test
    void aBrokenFolderLeavesTheLastGoodShadow() throws IOException {
        String good = shadow.status().revision();
        save(Bench.BROKEN);

        assertThat(shadow.status().revision()).isEqualTo(good).isNotNull();
        assertThat(shadow.status().failure().stage()).isEqualTo(Refusal.Stage.COMPILE);
    }

    private void save(String drl) throws IOException {
        bench.write(drl);
        shadow.foldersSettled(bench.folders().fingerprint());
    }

    private void serve(RoundRequest... requests) {
        for (RoundRequest request : requests) {
            shadow.compareLater(request, live.decide(request.snapshot()));
        }
        backlog.drain();
    }

    private void serveIn(String group, RoundRequest request) {
        shadow.compareLater(group, () -> request, live);
        backlog.drain();
    }
}
