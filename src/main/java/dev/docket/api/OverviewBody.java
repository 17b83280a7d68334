package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.model.Decision;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Kind;
import dev.docket.model.Overview;
import dev.docket.model.PolicySpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Reason;
import dev.docket.model.ReservationSpec;
import dev.docket.model.ReservedRoom;
import dev.docket.model.Resources;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A group at a glance, for the console alone. Amounts are cores and bytes. */
public record OverviewBody(
        String revision,
        String queueMode,
        String priorityPrefix,
        int lowestPriority,
        int highestPriority,
        List<Machine> nodes,
        List<Waiting> queue,
        List<QuotaUseBody> quotas) {
    public record Named(String job, Kind kind, @Nullable String tenant) {
        static Named of(JobSpec job) {
            return new Named(job.id(), job.kind(), job.tenant());
        }
    }

    @Doc(schema = "required: [name, rings, usedCpu, usedMemory, replicas]")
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

    /** The lane of the jobs without devices is null. */
    public record Waiting(
            @JsonUnwrapped Named job,
            @Nullable String quota,
            @Doc(schema = "items: {type: [string, 'null']}") List<@Nullable String> lanes,
            @Nullable Integer priority,
            @Nullable Reason reason) {
        static Waiting of(Overview.Waiting waiting) {
            List<@Nullable String> lanes = new ArrayList<>();
            waiting.lanes().forEach(lane -> lanes.add(LeftOut.ifNull(lane.type(), DeviceType::name)));
            Decision wait = waiting.decision();
            return new Waiting(
                    Named.of(waiting.job()),
                    waiting.quota(),
                    lanes,
                    wait == null ? null : wait.priority(),
                    wait == null ? null : wait.reason());
        }
    }

    public static OverviewBody of(Overview overview, PolicySpec policy) {
        PriorityScale scale = policy.scale();
        return new OverviewBody(
                overview.revision(),
                policy.queue(),
                scale.prefix(),
                scale.lowest(),
                scale.highest(),
                overview.nodes().stream()
                        .map(node -> Machine.of(node, overview.reserved()))
                        .toList(),
                overview.queue().stream().map(Waiting::of).toList(),
                overview.quotas().stream().map(QuotaUseBody::of).toList());
    }
}
