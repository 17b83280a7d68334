package dev.docket.schedule.action;

import dev.docket.kernel.Booking;
import dev.docket.model.JobSpec;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds where the next step of a running job may go beside the replicas that it has. */
record NextSteps(Placer placer, JobState job) {
    /** The replicas of one step, as a job of their own with the network of the whole. */
    static Plan of(Plan plan, List<JobSpec.Role> step) {
        Map<Optional<String>, ReplicaShape> shapes = new HashMap<>();
        plan.roles.forEach(
                role -> shapes.put(Optional.ofNullable(role.shape().request.role()), role.shape()));
        List<ReplicaShape> replicas = step.stream()
                .map(role -> Objects.requireNonNull(shapes.get(Optional.ofNullable(role.name()))))
                .toList();
        return plan.of(replicas, plan.network);
    }

    /** Null if the step has no place. It stays in the domains that the job prefers and has already, if they have the room. */
    @Nullable Assignment place(Plan step) {
        Plan plan = anchored(step);
        for (Network.Wish wish : step.network.wishes()) {
            for (String label : wish.labels()) {
                Plan closer = plan.confining(wish.roles(), domainsOf(replicasOf(wish.roles()), List.of(label)));
                if (placer.fits(job, closer)) {
                    plan = closer;
                    break;
                }
            }
        }
        return placer.find(job, List.of(plan), List.of());
    }

    /** A replica that joins a segment goes into that segment's domain. Only new segments are left to choose theirs. */
    private Plan anchored(Plan step) {
        Plan plan = step;
        List<Network.Tie> open = new ArrayList<>();
        for (Network.Tie tie : step.network.ties()) {
            List<Booking> members = replicasOf(tie.roles());
            int joined = members.size() % tie.segmentSize();
            if (joined > 0) {
                plan = plan.confining(
                        tie.roles(), domainsOf(List.of(members.get(members.size() - joined)), tie.labels()));
            } else {
                open.add(tie);
            }
        }
        return plan.under(new Network(open, step.network.wishes()));
    }

    private List<Booking> replicasOf(Network.Roles roles) {
        return job.bookings().stream()
                .filter(replica -> roles.include(replica.request()))
                .sorted(Comparator.comparingInt(Booking::replica))
                .toList();
    }

    private NodePool domainsOf(List<Booking> replicas, List<String> labels) {
        Inventory inventory = placer.cluster.inventory();
        List<NodePool> pools = replicas.stream()
                .map(replica ->
                        NetworkDomain.of(inventory.emptyNode(replica.node()).spec(), labels))
                .filter(Objects::nonNull)
                .distinct()
                .map(domain -> Objects.requireNonNull(inventory.domains(labels).get(domain)))
                .toList();
        return pools.size() == 1
                ? pools.get(0)
                : inventory.poolOf(pools.stream().flatMapToInt(NodePool::nodes).mapToObj(inventory::emptyNode));
    }
}
