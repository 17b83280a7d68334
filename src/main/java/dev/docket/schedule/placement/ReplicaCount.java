package dev.docket.schedule.placement;

import dev.docket.kernel.FitCheck;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps count of the replicas that a job's plans have room for while nodes fill up again, so that most trials that must
 * fail need not be made. No node may come to have more room than it had when the count began.
 */
public final class ReplicaCount {
    /** One plan, or one domain of it. */
    private static final class Variant {
        int rolesLackingRoom;
    }

    /** One role of a variant. */
    private static final class Total {
        final Variant variant;
        final Plan.Role role;
        long places;

        Total(Variant variant, Plan.Role role) {
            this.variant = variant;
            this.role = role;
        }
    }

    /** What one node adds to a total. */
    private static final class Share {
        final Total total;
        int places;

        Share(Total total) {
            this.total = total;
        }
    }

    private final int job;
    private final Map<Integer, List<Share>> byNode = new HashMap<>();
    private int variantsWithRoom;

    /** Begins with the nodes as they would be without these victims. */
    public ReplicaCount(Placer placer, JobState job, List<Plan> plans, List<Victim> without) {
        this.job = job.index();
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(without);
            plans.stream()
                    .flatMap(plan -> plan.variants().stream())
                    .filter(variant -> placer.room.holdsEachRole(job, variant))
                    .forEach(variant -> enter(placer, job, variant));
            byNode.keySet().forEach(node -> update(placer.ledger.node(node)));
        }
    }

    /** False if the job cannot fit. If true, the rules and the arrangement of roles may still keep it out. */
    public boolean mayFit() {
        return variantsWithRoom > 0;
    }

    /** Whether more than one lane or domain may have the room. */
    public boolean leavesAChoice() {
        return variantsWithRoom > 1;
    }

    /** Those that had room for a replica, in the lanes and domains with room for the job, when the count began. */
    public Set<Integer> nodes() {
        return byNode.keySet();
    }

    /** Counts a node as being in this state. */
    public void update(NodeState node) {
        for (Share share : byNode.getOrDefault(node.index(), List.of())) {
            Total total = share.total;
            int needed = total.role.replicas();
            int places = FitCheck.capacity(node, job, total.role.shape().request, needed);
            boolean lacked = total.places < needed;
            total.places += places - share.places;
            share.places = places;
            if (lacked && total.places >= needed) {
                variantsWithRoom += --total.variant.rolesLackingRoom == 0 ? 1 : 0;
            } else if (!lacked && total.places < needed) {
                variantsWithRoom -= total.variant.rolesLackingRoom++ == 0 ? 1 : 0;
            }
        }
    }

    private void enter(Placer placer, JobState its, Plan plan) {
        Variant variant = new Variant();
        variant.rolesLackingRoom = plan.roles.size();
        for (Plan.Role role : plan.roles) {
            Total total = new Total(variant, role);
            placer.room.anyWithRoom(its, role.shape().allowed, role.shape().request, node -> {
                byNode.computeIfAbsent(node.index(), unused -> new ArrayList<>(1))
                        .add(new Share(total));
                return false;
            });
        }
    }
}
