package dev.docket.schedule.placement;

import dev.docket.kernel.FitCheck;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.ResourceKinds;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NodeIndex;
import dev.docket.state.node.NodePool;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the nodes of one ledger that have the room for a replica, by the kernel's fit check and without the rules. */
public final class FreeRoom {
    private record DomainsOf(NodePool pool, @Nullable DeviceType type, List<String> labels) {}

    /** Bounds the memory of the indexes of domains. */
    private static final int MOST_DOMAIN_INDEXES = 10_000;

    /** So few nodes are not worth an index. */
    static final int FEW_NODES = 16;

    private static final Integer IN_USE = -1;

    /** How many nodes the indexes from {@link #newIndex} and the tournaments have, which their owner resets when it drops them. */
    int indexedForOthers;

    private final Ledger ledger;
    private final Inventory inventory;
    private final Map<NodePool, NodeIndex<Integer>> byName = new HashMap<>();
    private final Map<NodePool, NodeIndex<Integer>> byHardware = new HashMap<>();

    private final Map<DomainsOf, DomainIndex> byDomain = new HashMap<>();
    private int generation;

    FreeRoom(Ledger ledger, Inventory inventory) {
        this.ledger = ledger;
        this.inventory = inventory;
    }

    /** All the pool's nodes under one key, and so in order of name. */
    public NodeIndex<Integer> byName(NodePool pool) {
        return byName.computeIfAbsent(pool, unused -> new NodeIndex<>(ledger, pool, node -> 0, Integer::compare));
    }

    DomainIndex domains(ReplicaShape shape, List<String> labels) {
        if (byDomain.size() > MOST_DOMAIN_INDEXES) {
            byDomain.clear();
        }
        if (generation != inventory.generation()) {
            generation = inventory.generation();
            byDomain.entrySet()
                    .removeIf(index -> !index.getValue()
                            .isOf(inventory.domains(index.getKey().labels())));
        }
        return byDomain.computeIfAbsent(
                new DomainsOf(shape.allowed, shape.request.type(), labels),
                unused -> new DomainIndex(ledger, inventory, this, shape, labels));
    }

    <K> NodeIndex<K> newIndex(NodePool pool, Function<NodeState, @Nullable K> keyOf, Comparator<? super K> order) {
        indexedForOthers += pool.size();
        return new NodeIndex<>(ledger, pool, keyOf, order);
    }

    Tournament newTournament(NodePool pool) {
        indexedForOthers += pool.size();
        return new Tournament(ledger, pool);
    }

    /** Shows {@code enough} the nodes with the room in order of name, until it answers true. True if it has. */
    public boolean anyWithRoom(JobState job, NodePool pool, ResourceRequest request, Predicate<NodeState> enough) {
        if (!pool.isSmall()) {
            return byName(pool)
                            .first(request, node -> node.shortfall(job.index(), request) == null && enough.test(node))
                    != null;
        }
        for (int position = 0; position < pool.size(); position++) {
            NodeState node = ledger.node(pool.node(position));
            if (node.shortfall(job.index(), request) == null && enough.test(node)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Shows {@code speaksForItsTwins} the nodes with the room. Where it answers true of an idle node, the later idle nodes
     * with the same hardware are left out.
     */
    void forEachDistinct(JobState job, ReplicaShape shape, Predicate<NodeState> speaksForItsTwins) {
        byHardware
                .computeIfAbsent(
                        shape.allowed,
                        pool -> new NodeIndex<>(
                                ledger,
                                pool,
                                node -> node.isIdle() ? inventory.hardware(node) : IN_USE,
                                Integer::compare))
                .search(
                        shape.request,
                        (node, key) -> node.shortfall(job.index(), shape.request) == null
                                        && speaksForItsTwins.test(node)
                                        && node.isIdle()
                                ? NodeIndex.Step.NEXT_KEY
                                : NodeIndex.Step.NEXT);
    }

    /** Whether each role of a plan has the room by itself, whatever the domains. No arrangement fits otherwise. */
    public boolean holdsEachRole(JobState job, Plan plan) {
        for (Plan.Role role : plan.roles) {
            if (places(job, role.shape().allowed, role.shape().request, role.replicas()) < role.replicas()) {
                return false;
            }
        }
        return true;
    }

    /** For how many such replicas the pool has the room, counted up to {@code most}. */
    public int places(JobState job, NodePool pool, ResourceRequest request, int most) {
        int[] places = {0};
        anyWithRoom(job, pool, request, node -> {
            places[0] += FitCheck.capacity(node, job.index(), request, most - places[0]);
            return places[0] == most;
        });
        return places[0];
    }

    /** The resources of which the plan's nodes have too little free, each taken by itself; all if there is no such one. */
    public ResourceKinds shortages(JobState job, Plan plan) {
        Predicate<UnaryOperator<ResourceRequest>> lacks = part -> plan.roles.stream()
                .anyMatch(role ->
                        !holds(job, Set.of(role.shape().allowed), part.apply(role.shape().request), role.replicas()));
        ResourceKinds lacking = new ResourceKinds(
                lacks.test(ResourceRequest::devicesOnly),
                lacks.test(request -> request.withoutDevices(request.milliCpu(), 0)),
                lacks.test(request -> request.withoutDevices(0, request.memory())));
        return lacking.isEmpty() ? ResourceKinds.ALL.withDevices(plan.portions() > 0) : lacking;
    }

    /** False if the nodes cannot take so many replicas even if each were as small as the smallest. That is checked for the
     * largest role, the largest two and so on, by devices, by CPU and by memory.
     */
    boolean holdsByCount(JobState job, Plan plan) {
        List<ToLongFunction<ResourceRequest>> sizes =
                List.of(ResourceRequest::portions, ResourceRequest::milliCpu, ResourceRequest::memory);
        for (ToLongFunction<ResourceRequest> size : sizes) {
            List<Plan.Role> largestFirst = plan.roles.stream()
                    .sorted(Comparator.comparingLong(role -> -size.applyAsLong(role.shape().request)))
                    .toList();
            ResourceRequest least = largestFirst.get(0).shape().request;
            Set<NodePool> pools = new LinkedHashSet<>();
            int replicas = 0;
            for (Plan.Role role : largestFirst) {
                least = least.atMost(role.shape().request);
                pools.add(role.shape().allowed);
                replicas += role.replicas();
                if (!holds(job, pools, least, replicas)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean holds(JobState job, Set<NodePool> pools, ResourceRequest request, int replicas) {
        Set<Integer> counted = new HashSet<>();
        int[] lacking = {replicas};
        return pools.stream()
                .anyMatch(pool -> anyWithRoom(job, pool, request, node -> {
                    lacking[0] -= pools.size() == 1 || counted.add(node.index())
                            ? FitCheck.capacity(node, job.index(), request, lacking[0])
                            : 0;
                    return lacking[0] == 0;
                }));
    }
}
