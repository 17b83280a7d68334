package dev.docket.kube;

import static dev.docket.kube.Manifests.as;
import static dev.docket.kube.Manifests.chips;
import static dev.docket.kube.Manifests.gang;
import static dev.docket.kube.Manifests.gpus;
import static dev.docket.kube.Manifests.node;
import static dev.docket.kube.Manifests.pod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.docket.api.GroupJob;
import dev.docket.api.JobStage;
import dev.docket.api.Json;
import dev.docket.api.SnapshotBody;
import dev.docket.api.console.TrendsBody;
import dev.docket.format.GroupSettings;
import dev.docket.format.SnapshotReader;
import dev.docket.group.GroupTrends;
import dev.docket.group.Groups;
import dev.docket.group.Mirror;
import dev.docket.group.StoredHistory;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.LogFilter;
import dev.docket.kube.snapshot.PodDecisions;
import dev.docket.kube.view.PodView;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.PastUse;
import dev.docket.model.Snapshot;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.report.SummaryBody;
import dev.docket.replay.summary.Summary;
import dev.docket.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;

/** The cluster as a read-only group. */
class MirroredClusterTest extends LivingCluster {
    private static dev.docket.group.Site site;

    private String name;
    private Groups server;
    private Mirror mirror;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        site = new dev.docket.group.Site(folder, "");
    }

    @AfterAll
    static void close() {
        site.close();
    }

    @BeforeEach
    void start(TestInfo test) {
        String method = test.getTestMethod().orElseThrow().getName();
        name = method.substring(0, Math.min(60, method.length()));
        site.now = now;
        restart();
        add(node("g1", gpus(4), "pool: a"));
    }

    @Test
    void anEvictionIsLoggedExplainedAndReplayedAfterItsPodsHaveGone() throws Exception {
        mirror.start();
        record();
        add(pod("task", gpus(4), "", ""));
        record();
        add(pod("chat", gpus(4), as("service", 0), ""));
        record();
        record();
        delete("task");
        record();
        enter("chat", PodView.Phase.SUCCEEDED);
        record();

        assertThat(log())
                .containsExactly(
                        "start default/task",
                        "preempt default/task",
                        "wait default/chat",
                        "cancel default/task",
                        "start default/chat",
                        "finish default/chat");
        StoredHistory history = site.server().historyOf(name);
        assertThat(scheduler
                        .decide(history.atEntry(2).snapshot())
                        .decisions()
                        .get(0)
                        .action())
                .isEqualTo(Decision.Action.PREEMPT);
        Trace trace = history.trace(null).orElseThrow();
        assertThat(trace.jobs())
                .extracting(job -> job.spec().id() + " " + job.duration())
                .containsExactly("default/task PT1M", "default/chat PT1M");
        Replay replay = Replay.of(
                trace, new Variant("live", scheduler, decided.policy(), List.of()), Duration.ZERO, done -> {});
        assertThat(Json.text(SummaryBody.of(new Summary(replay)))).contains("\"preemptions\":1");

        var day = new GroupTrends.Request(Duration.ofDays(1), null, null, null);
        TrendsBody trends = new GroupTrends().of(history, day, scheduler);
        assertThat(trends.allocation().total()).containsOnly(4.0);
        assertThat(trends.allocation().held()).startsWith(0.0).contains(4.0);
        assertThat(trends.waits().allStarts().count()).isEqualTo(2);
        assertThat(trends.waits().mostWaiting()).contains(1.0);
    }

    @Test
    void theExportedSnapshotDecidesAsTheCycleHas() throws Exception {
        policy = """
        ResourceRule: {DefaultPriority: 5, DefaultQueue: 2}
        options: {enforceTimeLimits: true, quotas: [{name: default, max: {devices: 6, memory: 1Ti, cpu: 100500m}}]}
        """;
        add(node("g2", gpus(8), "pool: b"));
        add(
                foreign(pod("theirs", gpus(3), "", "nodeName: g1, activeDeadlineSeconds: 1")),
                pod("picky", gpus(2), "", "nodeSelector: {pool: a}"),
                pod("w0", gpus(2), gang("train", 2), "tolerations: [{operator: Exists}]"),
                pod("w1", gpus(1), gang("train", 2), ""),
                pod("big", gpus(4), "", ""),
                pod("web", "cpu: '1'", "labels: {app: web}", "nodeName: g1"),
                pod(
                        "apart",
                        "cpu: '1'",
                        "labels: {app: web}",
                        "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: pool, labelSelector: {matchLabels: {app: web}}}]}}"),
                pod("chips", chips(2), "", ""));
        add(node("npu", chips(8), ""));
        mirror.start();
        PodDecisions round = record();

        StoredHistory.Moment then = server.historyOf(name).atEntry(1);
        Snapshot exported = SnapshotReader.read(
                        dev.docket.group.Site.body(Json.text(SnapshotBody.of(then.snapshot(), then.policy()))),
                        null,
                        now)
                .snapshot();
        assertThat(exported.policy()).isEqualTo(decided.policy());
        assertThat(inShort(scheduler.decide(exported))).isEqualTo(inShort(round.answer));
        GroupCalls.Copy afterwards = group().copy().join();
        assertThat(scheduler.decide(afterwards.snapshot()).decisions())
                .extracting(Decision::action)
                .containsOnly(Decision.Action.WAIT);
        assertThat(group().get().join().status().round().warnings()).isEqualTo(round.answer.warnings());
        assertThat(server.namesIn(name).jobOf("w1")).isEqualTo("default/gang:train");
    }

    @Test
    void noServerChangesTheGroupOrRunsARoundInIt() throws Exception {
        add(pod("idle", gpus(1), "", ""), pod("alone", gpus(1), gang("pair", 2), ""));
        mirror.start();
        observe(new Observer(null, "", changes));
        mirror.awaitRecorded(Duration.ofMinutes(1));
        site.now = now.plusSeconds(3_600);
        GroupCalls elsewhere = site.server().named(name);

        assertThatThrownBy(() -> group().delete(true)).hasMessageContaining("read-only record of a test's cluster");
        assertThatThrownBy(() -> elsewhere.cancel(Grant.ADMIN, "default/idle").join())
                .hasMessageContaining("read-only record of a test's cluster");
        assertThat(elsewhere.job("default/idle").join().state()).isEqualTo(JobStage.WAITING);
        assertThat(server.namesIn(name).whyLeftOut("default/alone").orElseThrow())
                .contains("gang-incomplete");
        assertThat(elsewhere.delete(true).join())
                .as("a server that does not feed it may remove it")
                .isTrue();
    }

    @Test
    void anOrdinaryGroupOfThatNameIsLeftAlone() {
        site.server().named(name).put(none -> GroupSettings.stored("{}")).join();

        assertThatThrownBy(this::restart).hasMessageContaining("has a resource group named " + name + " already");
    }

    @Test
    void useAndHistoryOutlastARestartAndANameIsUsedAgain() throws Exception {
        mirror.start();
        add(pod("task", gpus(4), "", ""));
        record();
        pass(Duration.ofMinutes(59));
        add(pod("chat", gpus(4), as("service", 0), ""));
        record();
        delete("task");
        delete("chat");
        record();

        restart();
        mirror.start();
        add(pod("task", gpus(4), "", ""));
        record();
        assertThat(decided.past().usage().stream()
                        .mapToDouble(PastUse::deviceHours)
                        .sum())
                .isCloseTo(4 * 61 / 60.0, within(1e-9));
        assertThat(job("default/task").history().evictions()).isEqualTo(1);
        GroupJob again = site.server().named(name).job("default/task").join();
        assertThat(again.state()).isEqualTo(JobStage.RUNNING);
        assertThat(again.runs()).isEqualTo(2);
    }

    @Test
    void aGangThatSucceedsWhileNoProcessRunsIsRecordedSo() throws Exception {
        mirror.start();
        add(pod("w0", gpus(2), gang("train", 2), ""), pod("w1", gpus(2), gang("train", 2), ""));
        record();
        enter("w0", PodView.Phase.SUCCEEDED);
        enter("w1", PodView.Phase.SUCCEEDED);
        restart();
        mirror.start();
        record();

        assertThat(group().job("default/gang:train").join().outcome()).isEqualTo(JobOutcome.SUCCEEDED);
    }

    @Test
    void aRecordThatHasFallenBehindStillGetsEveryStartAndEnd() throws Exception {
        for (int i = 0; i < 40; i++) {
            add(pod("p" + i, gpus(4), "", ""));
            pass(Duration.ofSeconds(1));
            lead();
            enter("p" + i, PodView.Phase.FAILED);
        }
        site.now = now;
        mirror.start();
        record();

        assertThat(log())
                .isEqualTo(IntStream.range(0, 40)
                        .boxed()
                        .flatMap(i -> Stream.of("start default/p" + i, "finish default/p" + i))
                        .toList());
        assertThat(group().job("default/p0").join().endedAt()).isEqualTo(NOW.plusSeconds(2));
    }

    private void restart() {
        server = site.server();
        mirror = server.mirror(name, "a test's cluster", Duration.ofDays(7));
        record = new ClusterRecord(mirror, metrics);
    }

    /** A minute later. */
    private PodDecisions record() throws InterruptedException {
        pass(Duration.ofMinutes(1));
        site.now = now;
        PodDecisions round = lead();
        mirror.awaitRecorded(Duration.ofMinutes(1));
        return round;
    }

    /** A role that has no name in the cycle may get one in the group. */
    private static List<String> inShort(Answer answer) {
        return answer.decisions().stream()
                .map(each -> each.job() + " " + each.action()
                        + each.placements().stream()
                                .map(at -> at.node() + at.devices())
                                .toList())
                .toList();
    }

    private GroupCalls group() {
        return server.named(name);
    }

    private List<String> log() {
        return group().log(0, LogFilter.NONE, 1_000).join().decisions().stream()
                .map(entry -> entry.decision().action() + " " + entry.decision().job())
                .toList();
    }
}
