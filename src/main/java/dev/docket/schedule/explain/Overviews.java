package dev.docket.schedule.explain;

import dev.docket.engine.PolicyRules;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Overview;
import dev.docket.model.QuotaUse;
import dev.docket.model.ReservedRoom;
import dev.docket.model.Snapshot;
import dev.docket.schedule.queue.Prospects;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.schedule.session.LoadedCluster;
import dev.docket.schedule.session.Round;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes an {@link Overview} from a cluster as a round loads it. */
public final class Overviews {
    private Overviews() {}

    public static Overview of(Snapshot snapshot, PolicyRules rules, String revision) {
        LoadedCluster loaded = LoadedCluster.of(snapshot, rules);
        List<Overview.Node> nodes = nodes(loaded.context.cluster());
        List<JobState> jobs = IntStream.range(0, snapshot.jobs().size())
                .mapToObj(loaded.context.cluster()::job)
                .toList();
        List<Overview.Running> running = running(jobs);
        List<QuotaUse> quotas = loaded.context
                .cluster()
                .useOf(loaded.context.cluster().accounts().all());
        return new Overview(revision, nodes, running, queue(loaded, jobs, revision), quotas, ReservedRoom.of(snapshot));
    }

    private static List<Overview.Node> nodes(ClusterState cluster) {
        Map<Integer, List<Overview.Replica>> byNode = new HashMap<>();
        cluster.bookedJobs()
                .forEach(job -> job.bookings()
                        .forEach(booking -> byNode.computeIfAbsent(booking.node(), unused -> new ArrayList<>())
                                .add(new Overview.Replica(
                                        job.spec(),
                                        booking.devices().toList(),
                                        booking.slotIfAny(),
                                        (double) booking.portion() / ResourceRequest.WHOLE,
                                        booking.phase() == Booking.Phase.LEAVING))));
        return cluster.inventory()
                .everyNode()
                .nodes()
                .mapToObj(cluster.ledger()::node)
                .map(node -> new Overview.Node(
                        node.spec(),
                        cluster.rings(node).stream().map(DeviceSet::toList).toList(),
                        node.usedCpu(),
                        node.usedMemory(),
                        byNode.getOrDefault(node.index(), List.of())))
                .toList();
    }

    private static List<Overview.Running> running(List<JobState> jobs) {
        return jobs.stream()
                .filter(job -> job.spec().running() != null)
                .map(job -> new Overview.Running(job.spec(), quotaOf(job), job.priority()))
                .toList();
    }

    private static @Nullable String quotaOf(JobState job) {
        QuotaAccount account = job.account();
        return account == null ? null : account.spec().name();
    }

    /** The jobs that a round starts, and then those that still wait. A victim of that round is left out, since it still runs. */
    private static List<Overview.Waiting> queue(LoadedCluster loaded, List<JobState> jobs, String revision) {
        Map<String, JobState> unstarted = jobs.stream()
                .filter(job -> job.spec().running() == null)
                .collect(Collectors.toMap(job -> job.spec().id(), job -> job));
        Map<String, Decision> lastDecisions = new HashMap<>();
        List<Decision> decisions =
                new Round(loaded, Round.Report.ALL_WAITS, null).decide(revision).decisions();
        decisions.forEach(decision -> lastDecisions.put(decision.job(), decision));
        List<Overview.Waiting> queue = new ArrayList<>();
        for (Decision decision : decisions) {
            JobState job = decision.action() == Decision.Action.START ? unstarted.get(decision.job()) : null;
            if (job != null) {
                queue.add(new Overview.Waiting(job.spec(), quotaOf(job), List.of(), decision));
            }
        }
        for (QueuedJob queued :
                loaded.context.queue().waiting(each -> each.job.spec().running() == null)) {
            JobSpec job = queued.job.spec();

            queue.add(new Overview.Waiting(
                    job,
                    quotaOf(queued.job),
                    queued.prospects.standings().stream()
                            .filter(Prospects.Standing::fits)
                            .flatMap(standing -> standing.types().isEmpty()
                                    ? Stream.of(new Overview.Lane(null))
                                    : standing.types().stream().map(Overview.Lane::new))
                            .distinct()
                            .toList(),
                    Objects.requireNonNull(lastDecisions.get(job.id()))));
        }
        return queue;
    }
}
