package dev.docket.group;

import static dev.docket.group.Site.body;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;

import dev.docket.Shipped;
import dev.docket.api.ExplanationBody;
import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.format.PolicyReader;
import dev.docket.group.calls.LogFilter;
import dev.docket.group.state.Denial.Cause;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import dev.docket.replay.JobResult;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.store.GroupTables;
import dev.docket.store.HistoryTables;
import dev.docket.store.JobSearch;
import dev.docket.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A group's past: its snapshots, the filters of its log, the bounds on both, and its replay under other rules. */
class TimeTravelTest extends OneGroupEach {
    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void anEvictionIsExplainedAfterBothJobsHaveEndedAndARestart() {
        submit("{id: victim, priority: 5, resources: {devices: 4}}");
        site.now = in(60);
        submit("{id: chat, kind: service, priority: 0, resources: {devices: 4}}");
        Instant evicted = site.now;
        site.now = in(60);
        group.cancel(Grant.ADMIN, "victim").join();
        finish("chat", "").join();
        StoredHistory history = site.server().historyOf(name);

        Snapshot then = history.atEntry(entry("preempt").get("seq").asLong()).snapshot();

        assertThat(then.now()).isEqualTo(evicted);
        assertThat(Json.text(ExplanationBody.of(Shipped.SCHEDULER.explain(then, "victim"))))
                .contains("makes room for chat");
        assertThat(ids(history.atTime(evicted.minusMillis(1)))).containsExactly("victim");
        assertThat(ids(history.atTime(evicted))).containsExactly("chat", "victim");
        assertThat(ids(history.atEntry(entry("finish").get("seq").asLong()))).isEmpty();
        assertThat(ids(history.beforeEntry(entry("finish").get("seq").asLong())))
                .containsExactly("chat");
        assertDenied(group.copyToExplain("chat", tenant -> true), Cause.CONFLICT, "give its seq or a time");
    }

    @Test
    void aMomentOutsideTheHistoryIsRefused() {
        Instant created = site.now;
        submit("{id: a}");

        assertRefused(history -> history.atEntry(2), Cause.NOT_FOUND, "has no entry 2; its last is 1");
        assertRefused(history -> history.atTime(in(3600)), Cause.MALFORMED, "has not come yet");
        assertRefused(history -> history.atTime(in(-1)), Cause.GONE, "it begins at " + created);
        site.now = in(8 * 86_400);
        assertRefused(history -> history.atEntry(1), Cause.GONE, "keep.history is 7d");
        assertThat(ids(server.historyOf(name).atTime(in(-6 * 86_400)))).containsExactly("a");
    }

    @Test
    void oldSegmentsAreDroppedAndTheRestStaysWhole() {
        client.put(body("{keep: {history: 8h}}")).join();
        for (int hour = 0; hour < 20; hour++) {
            submit("{id: j" + hour + "}");
            site.now = in(3600);
        }

        List<HistoryTables.Segment> segments = segments();
        assertThat(segments).hasSizeBetween(8, 10);
        assertThat(site.database.<List<String>>read(sql -> new GroupTables(sql, name)
                        .history()
                        .commits(0, segments.get(0).version() - 1)))
                .isEmpty();
        assertThat(ids(server.historyOf(name).atTime(in(-8 * 3600)))).hasSize(13);
    }

    @Test
    void aLargeSegmentEndsThoughNoTimePasses() {
        for (int job = 0; job < 7; job++) {
            submit("{id: j%d, user: %s}".formatted(job, "x".repeat(60_000)));
            client.patch(Grant.ADMIN, "j" + job, body("{priority: 1}")).join();
            client.patch(Grant.ADMIN, "j" + job, body("{priority: 2}")).join();
        }

        assertThat(segments()).hasSize(2);
        assertThat(server.historyOf(name).atTime(site.now).snapshot())
                .isEqualTo(group.copy().join().snapshot());
    }

    @Test
    void historyCanBeTurnedOffAndOnAgainAndGoesWithItsGroup() {
        submit("{id: a, tenant: t, resources: {devices: 1}}");
        client.put(body("{keep: {history: 0}}")).join();
        site.now = in(60);
        submit("{id: b}");
        assertThat(segments()).isEmpty();
        assertRefused(history -> history.atEntry(1), Cause.GONE, "keeps no history");
        assertThat(server.historyOf(name).trace(null)).isEmpty();

        client.put(body("{keep: {history: 1h}}")).join();
        site.now = in(60);
        assertThat(server.historyOf(name).atTime(site.now).snapshot())
                .isEqualTo(group.copy().join().snapshot());

        group.delete(true).join();
        assertThat(segments()).isEmpty();
        client.put(body("{}")).join();
        assertRefused(history -> history.atEntry(1), Cause.GONE, "does not go back to entry 1");
    }

    @Test
    void theLogIsFilteredByTimeTenantUserNodeAndAction() {
        submit("{id: a, tenant: team-1, user: ada, resources: {devices: 4}}");
        site.now = in(60);
        Instant second = site.now;
        client.putNode("n2", body("{devices: {type: A100, count: 4}}")).join();
        submit("{id: b, tenant: team-10, user: bo, resources: {devices: 4}}");
        site.now = in(60);
        group.deleteNode("n1").join();
        finish("b", "").join();

        assertThat(found(LogFilter.of(JobSearch.builder().tenant("team-1").build())))
                .containsExactly("start a", "requeue a", "wait a", "start a");
        assertThat(found(LogFilter.of(JobSearch.builder().user("bo").build()))).containsExactly("start b", "finish b");
        assertThat(found(LogFilter.of(JobSearch.builder().node("n1").build()))).containsExactly("start a", "requeue a");
        assertThat(found(new LogFilter(
                        JobSearch.builder().node("n2").build(),
                        Set.of("start"),
                        null,
                        null,
                        null,
                        LogFilter.Order.OLDEST)))
                .containsExactly("start b", "start a");
        assertThat(found(new LogFilter(JobSearch.ALL, Set.of(), second, site.now, null, LogFilter.Order.OLDEST)))
                .containsExactly("start b");
        assertThat(found(new LogFilter(
                        JobSearch.builder().job("a").build(),
                        Set.of("start", "wait"),
                        second,
                        null,
                        null,
                        LogFilter.Order.OLDEST)))
                .containsExactly("wait a", "start a");
        assertThat(found(
                        LogFilter.of(JobSearch.builder().tenant("\0").user("\0").build())))
                .isEmpty();
    }

    @Test
    void underAnotherPolicyJobsTakeAsLongAsTheyDidAndNodesStillFail() {
        submit("{id: long, resources: {devices: 3}}");
        submit("{id: wide, resources: {devices: 4}}");
        submit("{id: small, resources: {devices: 1}}");
        submit("{id: unwanted, resources: {devices: 4}}");
        site.now = in(10);
        group.cancel(Grant.ADMIN, "unwanted").join();
        site.now = in(90);
        finish("long", "").join();
        site.now = in(50);
        finish("wide", "").join();
        submit("{id: last, after: [small], resources: {devices: 4}}");
        site.now = in(20);
        finish("small", "").join();
        site.now = in(5);
        group.deleteNode("n1").join();
        site.now = in(5);

        Map<String, JobResult> jobs = replay("{Options: {queue: traversal}}");

        assertThat(jobs.get("small").waited()).isZero();
        assertThat(jobs.get("small").completion()).isEqualTo(20_000);
        assertThat(jobs.get("wide").completion()).isEqualTo(150_000);
        assertThat(jobs.get("unwanted").reason().code()).isEqualTo("cancelled");
        assertThat(jobs.get("last").waited()).isZero();
        assertThat(replay("{}").get("last").deviceHoursLost()).isCloseTo(4 * 5 / 3600.0, within(1e-9));
    }

    @Test
    void aJobThatWasLeftEvictedKeepsItsRoomWhereItIsNotEvicted() {
        submit("{id: train, priority: 5, resources: {devices: 4}}");
        site.now = in(10);
        submit("{id: chat, kind: service, priority: 0, resources: {devices: 4}}");
        site.now = in(90);

        assertThat(replay("{}").get("chat").waited()).isZero();
        assertThat(replay("{Options: {minRuntime: 1h}}").get("chat").waited()).isEqualTo(90_000);
    }

    @Test
    void anIdThatIsUsedAgainIsAnotherJobInAReplay() {
        client.put(body("{keep: {endedJobs: 0}}")).join();
        submit("{id: a}");
        site.now = in(10);
        finish("a", "{outcome: failed}").join();
        submit("{id: a}");
        submit("{id: b, after: [a]}");
        site.now = in(20);
        finish("a", "").join();

        Map<String, JobResult> jobs = replay("{Options: {queue: traversal}}");

        assertThat(jobs).containsOnlyKeys("a", "a (job 2)", "b");
        assertThat(jobs.get("b").waited()).isEqualTo(20_000);
    }

    private Map<String, JobResult> replay(String policy) {
        Trace trace = new StoredHistories(site.database, () -> site.now)
                .of(name, null)
                .orElseThrow();
        var variant = new Variant("other", Shipped.SCHEDULER, PolicyReader.read(body(policy)), List.of());
        return Replay.of(trace, variant, Duration.ZERO, done -> {}).jobs().stream()
                .map(JobResult::of)
                .collect(Collectors.toMap(JobResult::id, job -> job));
    }

    /** In pages of one, so that each page's end is tried too. */
    private List<String> found(LogFilter filter) {
        List<String> entries = new ArrayList<>();
        for (Long after = 0L; after != null; ) {
            LogPage page = group.log(after, filter, 1).join();
            page.decisions()
                    .forEach(entry -> entries.add(
                            entry.decision().action() + " " + entry.decision().job()));
            after = page.next();
        }
        return entries;
    }

    private List<HistoryTables.Segment> segments() {
        return site.database.read(sql -> new GroupTables(sql, name).history().segments());
    }

    private static List<String> ids(StoredHistory.Moment moment) {
        return moment.snapshot().jobs().stream().map(JobSpec::id).toList();
    }

    private void assertRefused(Consumer<StoredHistory> question, Cause cause, String words) {
        assertDenied(CompletableFuture.completedFuture(server.historyOf(name)).thenAccept(question), cause, words);
    }
}
