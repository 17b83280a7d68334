package dev.docket.property;

import static dev.docket.group.Site.body;
import static dev.docket.property.Trials.cover;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.Shipped;
import dev.docket.api.DecisionBody;
import dev.docket.api.JobBody;
import dev.docket.api.Json;
import dev.docket.api.NodeBody;
import dev.docket.api.SnapshotBody;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.PolicyReader;
import dev.docket.format.SnapshotReader;
import dev.docket.group.Groups;
import dev.docket.group.Site;
import dev.docket.group.TextClient;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.JobControls;
import dev.docket.group.calls.JobFilter;
import dev.docket.group.calls.LogFilter;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.DeviceType;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpecBuilder;
import dev.docket.model.NodeSpec;
import dev.docket.model.PastUse;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;

/** Random calls, sent to either of two servers, against a model that knows only the stateless round. */
@StatisticsReport(onFailureOnly = true)
class GroupPropertiesTest {
    private static final List<String> POLICIES = List.of(
            "{ResourceRule: {DefaultPriority: 4}, Options: {queue: fifo, gracePeriod: %d}}",
            "{ResourceRule: {DefaultQueue: 1}, TaskRules: [{AttrRules: [{Key: team, Value: speech}], ScheduleRule: {Priority: 1}}], Options: {gracePeriod: %d}}",
            "{ResourceRule: {DefaultQueue: 2}, Options: {gracePeriod: %d}}",
            "{QueueStrategy: balance, Options: {preempt: true, balanceTimeout: 10s, gracePeriod: %d}}",
            "{QueueStrategy: intelligent, Options: {preempt: true, promotionInterval: 10s, gracePeriod: %d}}");
    private static final List<String> WITH_A_PAST = List.of(
            "{Options: {queue: traversal, enforceTimeLimits: true, defragment: true, gracePeriod: %d}}",
            "{Options: {enforceTimeLimits: true, fairShare: {halfLife: 1h}, quotas: [{name: a}, {name: b, weight: 3}], gracePeriod: %d}}");

    private static final JobFilter EVERY_JOB = new JobFilter(Set.of(), null, null, null, List.of());

    private Site site;
    private List<Groups> servers;
    private int server;
    private int groups;

    private Dice dice;
    private String name;
    private String policy;
    private GroupModel model;
    private Set<String> seen;
    private int settings;

    @BeforeProperty
    void open() throws IOException {
        Path folder = Files.createTempDirectory(Path.of("target"), "groups");
        site = new Site(folder, "");
        servers = List.of(site.server(), site.server());
    }

    @AfterProperty
    void close() {
        servers.forEach(Groups::close);
        site.close();
    }

    @Property(seed = "12", tries = 30, shrinking = ShrinkingMode.OFF)
    void aGroupDecidesAsTheStatelessRoundDoes(@ForAll Random random) {
        makeCalls(random, POLICIES);

        cover("a start", 90, saw("start"));
        cover(
                "an eviction at once",
                10,
                saw("preempt") && model.policy.gracePeriod().isZero());
        cover("a start on a reserved place", 20, seen.contains("handover"));
        cover("a job back in the queue", 40, saw("requeue"));
        cover("a rejection", 20, saw("reject"));
    }

    @Property(seed = "12", tries = 10, shrinking = ShrinkingMode.OFF)
    void aGroupKeepsThePastAsAClientWould(@ForAll Random random) {
        makeCalls(random, WITH_A_PAST);

        cover("a stop by the rules", 50, saw("stop"));
        cover("a start after another job", 30, seen.contains("after"));
    }

    private void makeCalls(Random random, List<String> policies) {
        dice = new Dice(random);
        name = "g" + groups++;
        policy = dice.among(policies).formatted(dice.of(0, 20, 20));
        model = new GroupModel();
        model.policy = PolicyReader.read(body(policy));
        seen = new HashSet<>();
        changeSettings();
        servers.forEach(each -> each.named(name).get().join());
        List<NodeSpec> nodes = new RandomClusters(dice).next().nodes();
        nodes.forEach(this::putNode);
        List<DeviceType> fleet = Stream.concat(nodes.stream().map(NodeSpec::deviceType), Stream.of(RandomClusters.A100))
                .filter(Objects::nonNull)
                .limit(2)
                .toList();
        RandomJobs source = new RandomJobs(dice, model.policy.scale(), fleet);

        for (int step = 0; step < 40; step++) {
            int kind = dice.between(0, 19);
            if (kind < 10 || model.jobs.isEmpty()) {
                submit(source.next("j" + step, step > 15));
            } else if (kind < 14) {
                callOnAJob();
            } else if (kind < 16) {
                control();
            } else if (kind < 18) {
                changeNode(dice.among(nodes));
            } else {
                pass(hasAPast() ? dice.of(10, 20, 5_000, 100_000) : dice.of(1, 10, 11, 20));
            }
        }
    }

    private void pass(int seconds) {
        site.now = site.now.plusSeconds(seconds);
        model.pass(seconds);
        // Past use changes the order of turns with no time to wake at.
        if (model.policy.sharing().halfLife() != null) {
            changeSettings();
        }
        model.usage = exported().past().usage();
        Map<String, Double> hours = model.usage.stream()
                .collect(Collectors.groupingBy(
                        use -> String.valueOf(use.key().tenant()), Collectors.summingDouble(PastUse::deviceHours)));
        assertThat(hours.keySet()).isEqualTo(model.used.keySet());
        hours.forEach((tenant, its) -> assertThat(Math.round(its * 3_600_000)).isEqualTo(model.used.get(tenant)));
        decideAndCompare();
    }

    private void submit(JobSpec drawn) {
        JobSpecBuilder asked = drawn.toBuilder().submittedAt(site.now).queuedAt(site.now);
        JobSpec job = GroupBodies.storedJob(Json.text(JobBody.of((hasAPast() ? withAPast(asked) : asked).build())));
        Input sent = body(Json.text(JobBody.of(job)));
        assertThat(new TextClient(group()).submit(Grant.ADMIN, sent).join().created())
                .isTrue();
        model.jobs.add(job);
        decideAndCompare();
    }

    private JobSpecBuilder withAPast(JobSpecBuilder job) {
        List<String> known = Stream.concat(model.jobs.stream().map(JobSpec::id), model.ended.keySet().stream())
                .toList();
        if (!known.isEmpty() && dice.percent(30)) {
            job.after(
                    List.of(new JobSpec.Dependency(dice.among(known), dice.percent(60) ? null : JobOutcome.SUCCEEDED)));
        }
        return job.tenant(dice.among(List.of("a", "b")))
                .movable(dice.percent(70))
                .timeLimit(dice.percent(50) ? Duration.ofSeconds(dice.of(10, 30)) : null);
    }

    private boolean hasAPast() {
        return model.policy.sharing().enforceTimeLimits();
    }

    private void callOnAJob() {
        JobSpec job = model.jobs.stream()
                .filter(each -> isStopping(each) && dice.percent(50))
                .findFirst()
                .orElse(dice.among(model.jobs));
        if (isStopping(job) && dice.percent(80)) {
            (dice.percent(50)
                            ? group().stopped(Grant.ADMIN, job.id(), null)
                            : group().exited(
                                            Grant.ADMIN, job.id(), job.history().runs(), GroupBodies.Report.NONE))
                    .join();
            model.requeue(job.id(), site.now);
        } else if (job.running() != null && dice.percent(50)) {
            JobOutcome outcome = hasAPast() && dice.percent(50) ? JobOutcome.FAILED : JobOutcome.SUCCEEDED;
            group().finish(Grant.ADMIN, job.id(), null, () -> new GroupBodies.Report(outcome, List.of()))
                    .join();
            model.end(job.id(), "finish", job.running().stoppingTo() == JobSpec.Fate.END ? JobOutcome.FAILED : outcome);
        } else if (dice.percent(30)) {
            group().cancel(Grant.ADMIN, job.id()).join();
            model.end(job.id(), "cancel", JobOutcome.CANCELLED);
        } else {
            int priority = dice.between(1, 9);
            new TextClient(group())
                    .patch(Grant.ADMIN, job.id(), body("{priority: " + priority + "}"))
                    .join();
            model.edit(job.id(), changed -> changed.priority(priority));
        }
        decideAndCompare();
    }

    private void control() {
        JobControls controls = new JobControls(group());
        JobSpec job = model.jobs.stream()
                .filter(each -> (each.onHold() || !each.reserved().isEmpty()) && dice.percent(50))
                .findFirst()
                .orElse(dice.among(model.jobs));
        JobSpec last = model.lastEnded;
        if (last != null
                && last.history().runs() > 0
                && last.after().isEmpty()
                && model.ended.containsKey(last.id())
                && dice.percent(40)) {
            controls.requeue(Grant.ADMIN, last.id(), null).join();
            model.revive(site.now);
        } else if (job.workingReplicas() > 0 && dice.percent(50)) {
            controls.requeue(Grant.ADMIN, job.id(), (long) job.history().runs()).join();
            model.recall(job.id(), site.now);
        } else if (job.workingReplicas() > 0 && dice.percent(50)) {
            // No limit is set twice, since a call that changes nothing has no round.
            Duration limit = Duration.ofSeconds(5 + 6L * settings++);
            new TextClient(group())
                    .patch(Grant.ADMIN, job.id(), body("{timeLimit: " + limit + "}"))
                    .join();
            model.edit(job.id(), changed -> changed.timeLimit(limit));
        } else {
            (job.onHold() ? controls.release(Grant.ADMIN, job.id()) : controls.hold(Grant.ADMIN, job.id())).join();
            model.edit(job.id(), changed -> changed.hold(job.onHold() ? JobSpec.Hold.NONE : JobSpec.Hold.ADMIN));
        }
        decideAndCompare();
    }

    private void changeNode(NodeSpec node) {
        NodeSpec now = model.nodes.get(node.name());
        if (now == null || !now.equals(node)) {
            putNode(node);
        } else if (node.devices().isEmpty() || node.devices().get(0).unhealthy().contains(0) || dice.percent(40)) {
            group().deleteNode(node.name()).join();
            model.nodes.remove(node.name());
            model.displace(at -> at.node().equals(node.name()), site.now);
            decideAndCompare();
        } else {
            Set<Integer> unhealthy = new HashSet<>(node.devices().get(0).unhealthy());
            unhealthy.add(0);
            model.displace(at -> at.node().equals(node.name()) && at.devices().contains(0), site.now);
            putNode(new NodeSpec(
                    node.name(),
                    node.milliCpu(),
                    node.memory(),
                    new NodeSpec.Devices(node.deviceType(), node.deviceCount(), unhealthy),
                    node.labels(),
                    node.taints(),
                    node.unschedulable()));
        }
    }

    private void putNode(NodeSpec node) {
        new TextClient(group())
                .putNode(node.name(), body(Json.text(NodeBody.of(node))))
                .join();
        model.nodes.put(node.name(), node);
        decideAndCompare();
    }

    /** Has a round run, and changes nothing that a round reads. */
    private void changeSettings() {
        new TextClient(group())
                .put(body("{policy: " + policy + ", keep: {decisions: " + (1000 + settings++) + ", endedJobs: 1}}"))
                .join();
    }

    /** A second round may evict what the first has started. Once none does, only time or a call can bring a move. */
    private void decideAndCompare() {
        Snapshot before = model.snapshot(site.now);
        Answer answer = model.round(site.now);
        answer.decisions().stream()
                .filter(decision -> decision.action() == Action.START
                        && !Jobs.named(before, decision.job()).reserved().isEmpty())
                .forEach(decision -> seen.add("handover"));
        answer.decisions().stream()
                .filter(decision -> decision.action() == Action.START
                        && !Jobs.named(before, decision.job()).after().isEmpty())
                .forEach(decision -> seen.add("after"));
        Snapshot after = model.snapshot(site.now);
        Trials.check(before, answer, () -> {
            assertThat(exported()).isEqualTo(after);
            assertThat(loggedMoves()).isEqualTo(model.moves);
            nothingIsBookedTwiceNowOrLater(after);
            nobodyEvictsTwiceOrLosesItsPlace(before, answer);
        });
        List<Decision> next = Shipped.SCHEDULER.decide(after).decisions();
        if (next.stream().anyMatch(decision -> decision.action() != Action.WAIT)) {
            changeSettings();
            decideAndCompare();
        } else {
            assertThat(Site.json(group().queue(EVERY_JOB, 0, 1000).join())
                            .get("jobs")
                            .findValues("decision"))
                    .map(JsonNode::toString)
                    .containsExactlyElementsOf(next.stream()
                            .map(wait -> Json.text(DecisionBody.of(wait)))
                            .toList());
        }
    }

    private static void nothingIsBookedTwiceNowOrLater(Snapshot snapshot) {
        Books later = Books.of(snapshot)
                .without(snapshot.jobs().stream()
                        .filter(GroupPropertiesTest::isStopping)
                        .map(JobSpec::id)
                        .toList());
        for (JobSpec job : snapshot.jobs()) {
            later = later.with(job, job.reserved());
        }
        for (Books books : List.of(Books.of(snapshot), later)) {
            assertThat(snapshot.nodes()).noneMatch(books::isOverbooked);
        }
    }

    private static void nobodyEvictsTwiceOrLosesItsPlace(Snapshot before, Answer answer) {
        for (Decision decision : answer.decisions()) {
            JobSpec job = Jobs.named(before, decision.job());
            if (job.onHold() && job.running() == null) {
                assertThat(decision.action()).isIn(Action.WAIT, Action.REJECT);
                assertThat(decision.placements()).isEmpty();
            } else if (decision.action() == Action.PREEMPT) {
                assertThat(isStopping(job)).isFalse();
                assertThat(before.jobs())
                        .noneMatch(other -> isStopping(other)
                                && other.running().stoppingFor().equals(decision.by()));
            } else if (decision.action() == Action.WAIT
                    && !job.reserved().isEmpty()
                    && !Set.of(Reason.NEVER_FITS, "dependency")
                            .contains(decision.reason().code())) {
                assertThat(decision.placements())
                        .as("the place of %s", job.id())
                        .isEqualTo(job.reserved());
            }
        }
    }

    private Snapshot exported() {
        GroupCalls.Copy copy = group().copy().join();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Json.write(SnapshotBody.of(copy.snapshot(), copy.policy()), out);
        return SnapshotReader.read(new Input("", out.toByteArray()), null, Instant.EPOCH)
                .snapshot();
    }

    private List<String> loggedMoves() {
        return group().log(0, LogFilter.NONE, 1000).join().decisions().stream()
                .map(entry -> entry.decision().action() + " " + entry.decision().job())
                .filter(move -> !move.startsWith("wait"))
                .toList();
    }

    private boolean saw(String action) {
        return model.moves.stream().anyMatch(move -> move.startsWith(action));
    }

    private GroupCalls group() {
        // Mostly the same one, which then carries its books from round to round.
        server = dice.percent(10) ? 1 - server : server;
        return servers.get(server).named(name);
    }

    private static boolean isStopping(JobSpec job) {
        return job.running() != null && job.running().stoppingFor() != null;
    }
}
