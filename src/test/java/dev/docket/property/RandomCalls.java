package dev.docket.property;

import static dev.docket.group.Site.body;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.api.GroupJob;
import dev.docket.api.JobBody;
import dev.docket.api.JobStage;
import dev.docket.api.Json;
import dev.docket.format.GroupBodies;
import dev.docket.group.Groups;
import dev.docket.group.Site;
import dev.docket.group.TextClient;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.JobControls;
import dev.docket.group.calls.JobFilter;
import dev.docket.group.state.Denial;
import dev.docket.model.BadInput;
import dev.docket.model.DeviceType;
import dev.docket.model.Grant;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpecBuilder;
import dev.docket.model.NodeSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Resources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;

/** Makes random calls of every kind to one group, through either of two servers, while time stands still, creeps or leaps. */
final class RandomCalls {
    private static final List<String> POLICIES = List.of(
            "{Options: {gracePeriod: %d}}",
            "{ResourceRule: {DefaultQueue: 2}, Options: {backfill: true, minRuntime: 15s, gracePeriod: %d}}",
            "{Options: {queue: balance, balanceTimeout: 10s, gracePeriod: %d}}",
            "{QueueStrategy: intelligent, Options: {preempt: true, promotionInterval: 10s, gracePeriod: %d}}",
            "{Options: {queue: traversal, enforceTimeLimits: true, defragment: true, gracePeriod: %d}}",
            "{Options: {fairShare: {halfLife: 1h}, usageTags: [team], gracePeriod: %d, quotas: [{name: a, guaranteed: {devices: 2}}, {name: b, weight: 3}]}}");
    private static final JobFilter UNENDED =
            new JobFilter(Set.of(JobStage.WAITING, JobStage.RUNNING, JobStage.STOPPING), null, null, null, List.of());

    private final Dice dice;
    private final Site site;
    private final List<Groups> servers;
    private final String name;
    private final List<NodeSpec> nodes;
    private final RandomJobs source;
    private final List<String> submitted = new ArrayList<>();
    private int server;

    RandomCalls(Dice dice, Site site, List<Groups> servers, String name) {
        this.dice = dice;
        this.site = site;
        this.servers = servers;
        this.name = name;
        changePolicy().join();
        nodes = new RandomClusters(dice).next().nodes();
        nodes.forEach(node -> group().putNode(() -> node).join());
        List<DeviceType> fleet = Stream.concat(nodes.stream().map(NodeSpec::deviceType), Stream.of(RandomClusters.A100))
                .filter(Objects::nonNull)
                .limit(2)
                .toList();
        source = new RandomJobs(dice, PriorityScale.TI_ONE, fleet);
    }

    /** One call, or a few at once, which then share a round. */
    void call() {
        server = dice.percent(10) ? 1 - server : server;
        List<GroupJob> jobs = group().jobs(UNENDED, 0, 1000).join().jobs();
        List<CompletableFuture<?>> calls = new ArrayList<>();
        CompletableFuture<Void> release = holdUpTheGroup();
        for (int left = dice.of(1, 1, 1, 3); left > 0; left--) {
            int kind = dice.between(0, 39);
            calls.add(
                    kind < 20 || jobs.isEmpty()
                            ? submit()
                            : kind < 29
                                    ? callOn(jobs)
                                    : kind < 35 ? control(jobs) : kind < 39 ? changeNode() : changePolicy());
        }
        release.complete(null);
        calls.forEach(RandomCalls::awaitAllowingDenial);
    }

    /** The group runs its next round late, or on time, as a server that is busy or down would. */
    void passTime() {
        site.now = site.now.plusMillis(dice.of(1, 400, 1_000, 1_150, 10_000, 21_000, 31_000, 5_000_000, 80_000_000));
    }

    GroupCalls group() {
        return servers.get(server).named(name);
    }

    private CompletableFuture<Void> holdUpTheGroup() {
        CompletableFuture<Void> held = new CompletableFuture<>();
        CompletableFuture<Void> release = new CompletableFuture<>();
        var unused = group().submit(Grant.ADMIN, its -> {
            held.complete(null);
            release.join();
            throw new Denial(Denial.Cause.MALFORMED, "This call only takes time.");
        });
        held.join();
        return release;
    }

    private CompletableFuture<?> changePolicy() {
        String policy = dice.among(POLICIES).formatted(dice.of(0, 20, 20));
        return new TextClient(group()).put(body("{policy: " + policy + ", keep: {history: 100d}}"));
    }

    /** The jobs of a list come in any order. */
    private CompletableFuture<?> submit() {
        boolean isList = dice.percent(15);
        String jobs = isList ? "[%2$s, %1$s]".formatted(nextJob(), nextJob()) : nextJob();
        return new TextClient(group()).submit(Grant.ADMIN, body(jobs));
    }

    private CompletableFuture<?> control(List<GroupJob> jobs) {
        JobControls controls = new JobControls(group());
        GroupJob job = jobs.stream()
                .filter(each -> each.job().onHold() != null && dice.percent(40))
                .findFirst()
                .orElse(dice.among(jobs));
        String id = job.job().id();
        if (job.job().onHold() != null && dice.percent(70)) {
            return controls.release(Grant.ADMIN, id);
        }
        return switch (dice.between(0, 4)) {
            case 0 -> controls.hold(Grant.ADMIN, id);
            case 1 ->
                new TextClient(group()).patch(Grant.ADMIN, id, body("{timeLimit: " + dice.of(5, 40, 9_000) + "}"));
            case 2 -> controls.requeue(Grant.ADMIN, id, null);
            default -> controls.requeue(Grant.ADMIN, dice.among(submitted), null);
        };
    }

    private String nextJob() {
        JobSpec drawn = source.next("j" + submitted.size(), submitted.size() > 8);
        JobSpecBuilder job = drawn.toBuilder()
                .submittedAt(site.now)
                .queuedAt(site.now)
                .tenant(dice.among(List.of("a", "b")))
                .movable(dice.percent(70))
                .checkpointEvery(dice.percent(30) ? Duration.ofSeconds(7) : null)
                .timeLimit(dice.percent(40) ? Duration.ofSeconds(dice.of(10, 30)) : null);
        if (dice.percent(20)) {
            job.roles(List.of(new JobSpec.Role(null, 4, 1, new Resources(0, 0, Resources.MILLI, List.of(), null))));
        }
        if (!submitted.isEmpty() && dice.percent(15)) {
            job.after(List.of(
                    new JobSpec.Dependency(dice.among(submitted), dice.percent(60) ? null : JobOutcome.SUCCEEDED)));
        }
        submitted.add(drawn.id());
        return Json.text(JobBody.of(job.hold(dice.percent(8) ? JobSpec.Hold.USER : JobSpec.Hold.NONE)
                .build()));
    }

    private CompletableFuture<?> callOn(List<GroupJob> jobs) {
        GroupJob job = jobs.stream()
                .filter(each -> each.stopBy() != null && dice.percent(50))
                .findFirst()
                .orElse(dice.among(jobs));
        String id = job.job().id();
        if (job.stopBy() != null && dice.percent(80)) {
            return job.state() == JobStage.STOPPING
                    ? group().stopped(Grant.ADMIN, id, null)
                    : group().shrunk(Grant.ADMIN, id, null);
        } else if (job.runs() > 0 && dice.percent(60)) {
            JobOutcome outcome = dice.percent(30) ? JobOutcome.FAILED : JobOutcome.SUCCEEDED;
            var report = new GroupBodies.Report(outcome, List.of());
            return dice.percent(50)
                    ? group().finish(Grant.ADMIN, id, null, () -> report)
                    : group().exited(Grant.ADMIN, id, job.runs(), report);
        } else if (dice.percent(40)) {
            return group().cancel(Grant.ADMIN, id);
        }
        return new TextClient(group())
                .patch(Grant.ADMIN, id, body("{priority: %d, tags: {team: t%1$d}}".formatted(dice.between(1, 9))));
    }

    private CompletableFuture<?> changeNode() {
        NodeSpec node = dice.among(nodes);
        if (dice.percent(50)) {
            return group().putNode(() -> node);
        }
        return node.devices() == null || dice.percent(40)
                ? group().deleteNode(node.name())
                : new TextClient(group()).patchNode(node.name(), body("{devices: {unhealthy: [0]}}"));
    }

    /** A call may be about a job or a node that another has just taken away. */
    private static void awaitAllowingDenial(CompletableFuture<?> call) {
        try {
            call.join();
        } catch (CompletionException refused) {
            assertThat(refused.getCause()).isInstanceOfAny(Denial.class, BadInput.class);
        }
    }
}
