package dev.docket.api.console;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.api.Doc;
import dev.docket.api.LeftOut;
import dev.docket.api.NodeBody;
import dev.docket.api.QuotaUseBody;
import dev.docket.model.Decision;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Kind;
import dev.docket.model.NodeSpec;
import dev.docket.model.Overview;
import dev.docket.model.PolicySpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Reason;
import dev.docket.model.ReservationSpec;
import dev.docket.model.ReservedRoom;
import dev.docket.model.Resources;
import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A group at a glance, for the console alone. Amounts are cores and bytes.
 *
 * @param typeKeys for each spelling of a device type, the form in which types are compared
 */
@RecordBuilder
public record OverviewBody(
        String revision,
        Instant now,
        String queueMode,
        String priorityPrefix,
        int lowestPriority,
        int highestPriority,
        Map<String, String> typeKeys,
        List<Machine> nodes,
        List<Running> running,
        List<Waiting> queue,
        List<QuotaUseBody> quotas) {
    public record Named(String job, Kind kind, @Nullable String tenant) {
        static Named of(JobSpec job) {
            return new Named(job.id(), job.kind(), job.tenant());
        }
    }

    @Doc(schema = "required: [name, rings, usedCpu, usedMemory, replicas]")
    @RecordBuilder
    public record Machine(
            @JsonUnwrapped NodeBody node,
            List<List<Integer>> rings,
            double usedCpu,
            long usedMemory,
            List<Replica> replicas,

            @Doc("The places that are kept for jobs while their victims stop.") @Nullable List<Replica> reserved,

            @Nullable List<Reservation> reservations) {
        static Machine of(Overview.Node node, ReservedRoom room) {
            return new Machine(
                    NodeBody.of(node.spec()),
                    node.rings(),
                    (double) node.usedMilliCpu() / Resources.MILLI,
                    node.usedMemory(),
                    node.replicas().stream().map(Replica::of).toList(),
                    LeftOut.ifEmpty(room.placesOn(node.spec()), Replica::of),
                    LeftOut.ifEmpty(room.reservationsOf(node.spec()), each -> Reservation.of(each, room.now())));
        }
    }

    /** An entry of the policy's reservations that covers a node, and has not ended. */
    public record Reservation(String name, List<String> tenants, Instant from, Instant to, boolean begun) {
        static Reservation of(ReservationSpec spec, Instant now) {
            return new Reservation(spec.name(), spec.tenants(), spec.from(), spec.to(), !now.isBefore(spec.from()));
        }
    }

    public record Replica(
            @JsonUnwrapped Named job,
            List<Integer> devices,
            @Nullable Integer slot,
            double share,
            @Nullable Boolean stopping) {
        static Replica of(Overview.Replica at) {
            return new Replica(
                    Named.of(at.job()), at.devices(), at.slot(), at.share(), LeftOut.ifEqual(at.stopping(), false));
        }
    }

    public record Running(
            @JsonUnwrapped JobSummary job,
            @Nullable String quota,
            @Nullable Integer priority,
            Instant since,
            @Nullable Boolean stopping) {
        static Running of(Overview.Running running) {
            JobSpec.Running run = Objects.requireNonNull(running.job().running());
            return new Running(
                    JobSummary.of(running.job()),
                    running.quota(),
                    running.priority(),
                    run.since(),
                    LeftOut.ifEqual(run.stoppingFor() != null, false));
        }
    }

    /** A job that the round starts has no reason. */
    public record Waiting(
            @JsonUnwrapped JobSummary job,
            @Nullable String quota,
            List<Lane> lanes,
            Instant since,
            @Nullable Integer priority,
            @Nullable Reason reason,
            @Nullable Boolean starts) {}

    /** A job's position in one lane of its quota, from 1. The lane of the jobs without devices has no type. */
    public record Lane(@Nullable String type, int position) {}

    public static OverviewBody of(Overview overview, PolicySpec policy) {
        PriorityScale scale = policy.scale();
        return new OverviewBody(
                overview.revision(),
                overview.reserved().now(),
                policy.queue(),
                scale.prefix(),
                scale.lowest(),
                scale.highest(),
                typeKeys(overview),
                overview.nodes().stream()
                        .map(node -> Machine.of(node, overview.reserved()))
                        .toList(),
                overview.running().stream().map(Running::of).toList(),
                queue(overview),
                overview.quotas().stream().map(QuotaUseBody::of).toList());
    }

    private static List<Waiting> queue(Overview overview) {
        record QuotaLane(@Nullable String quota, Overview.Lane lane) {}
        Map<QuotaLane, Integer> lengths = new HashMap<>();
        List<Waiting> queue = new ArrayList<>();
        for (Overview.Waiting waiting : overview.queue()) {
            List<Lane> lanes = new ArrayList<>();
            for (Overview.Lane lane : waiting.lanes()) {
                lanes.add(new Lane(
                        LeftOut.ifNull(lane.type(), DeviceType::name),
                        lengths.merge(new QuotaLane(waiting.quota(), lane), 1, Integer::sum)));
            }
            Decision wait = waiting.decision();
            boolean starts = wait != null && wait.action() == Decision.Action.START;
            queue.add(new Waiting(
                    JobSummary.of(waiting.job()),
                    waiting.quota(),
                    lanes,
                    waiting.job().queuedAt(),
                    wait == null ? null : wait.priority(),
                    starts || wait == null ? null : wait.reason(),
                    LeftOut.ifEqual(starts, false)));
        }
        return queue;
    }

    private static Map<String, String> typeKeys(Overview overview) {
        Stream<JobSpec> jobs = Stream.concat(
                overview.running().stream().map(Overview.Running::job),
                overview.queue().stream().map(Overview.Waiting::job));
        return Stream.concat(
                        overview.nodes().stream()
                                .flatMap(node -> node.spec().devices().stream())
                                .map(NodeSpec.Devices::type),
                        jobs.flatMap(JobSummary::typesNamedBy))
                .collect(Collectors.toMap(DeviceType::name, DeviceType::key, (first, same) -> first));
    }
}
