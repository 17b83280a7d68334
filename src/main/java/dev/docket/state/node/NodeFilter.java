package dev.docket.state.node;

import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.Selector;
import dev.docket.model.Toleration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the nodes that a selector and tolerations allow from an index of labels and taints, without visiting the others. */
public final class NodeFilter {
    /** Nodes that are ruled out for one and the same cause, of which {@code first} has the lowest name. */
    public record Exclusion(NodeState first, int nodes) {}

    /** The nodes that are allowed, and the others. */
    public record Result(NodePool allowed, List<Exclusion> excluded) {}

    private record Query(
            NodePool pool, Map<String, String> selector, List<Selector> affinity, List<Toleration> tolerations) {}

    private enum Guard {
        UNSCHEDULABLE,
        TAINTS
    }

    private final Inventory inventory;
    private final NodePools pools;
    private final NodePool everyNode;

    /* A set of nodes has a bit for each one's position among all, which follows the order of names. */
    private final BitSet unschedulable = new BitSet();
    private final List<BitSet> tainted = new ArrayList<>();
    private final Map<NodePool, BitSet> members = new HashMap<>();
    private final Map<Query, Result> results = new HashMap<>();

    NodeFilter(Inventory inventory, NodePools pools) {
        this.inventory = inventory;
        this.pools = pools;
        this.everyNode = pools.all();
        pools.by(Guard.UNSCHEDULABLE, node -> node.spec().unschedulable() ? Guard.UNSCHEDULABLE : null)
                .values()
                .forEach(nodes -> unschedulable.or(setOf(nodes)));
        pools.by(
                        Guard.TAINTS,
                        node -> node.spec().taints().isEmpty()
                                ? null
                                : node.spec().taints())
                .values()
                .forEach(nodes -> tainted.add(setOf(nodes)));
    }

    Result apply(NodePool pool, ResourceRequest request) {
        return !request.selectsNodes() && unschedulable.isEmpty() && tainted.isEmpty()
                ? new Result(pool, List.of())
                : results.computeIfAbsent(
                        new Query(
                                pool,
                                request.selector(),
                                request.neighbourhood().nodes(),
                                request.tolerations()),
                        unused -> divide(pool, request));
    }

    /** Takes nodes out in the order in which the kernel's fit check looks at them. */
    private Result divide(NodePool pool, ResourceRequest request) {
        BitSet allowed = (BitSet) members.computeIfAbsent(pool, this::setOf).clone();
        List<BitSet> excluded = new ArrayList<>(List.of(takeOut(allowed, unschedulable)));
        List<BitSet> mislabelled = new ArrayList<>();
        request.selector().forEach((key, value) -> {
            BitSet others = setOf(inventory.domain(everyNode, key, value));
            others.flip(0, everyNode.size());
            // A message names every label that a node lacks, so nodes that lack different ones are counted apart.
            List.copyOf(mislabelled).forEach(group -> mislabelled.add(takeOut(group, others)));
            mislabelled.add(takeOut(allowed, others));
            mislabelled.removeIf(BitSet::isEmpty);
        });
        excluded.addAll(mislabelled);
        if (!request.neighbourhood().nodes().isEmpty()) {
            BitSet outside = new BitSet(everyNode.size());
            allowed.stream()
                    .filter(position ->
                            !request.neighbourhood().allows(at(position).spec()))
                    .forEach(outside::set);
            excluded.add(takeOut(allowed, outside));
        }
        for (BitSet nodes : tainted) {
            if (nodes.intersects(allowed)
                    && at(nodes.nextSetBit(0)).untolerated(request).findAny().isPresent()) {
                excluded.add(takeOut(allowed, nodes));
            }
        }
        return new Result(
                allowed.cardinality() == pool.size()
                        ? pool
                        : pools.of(allowed.stream().map(everyNode::node).toArray()),
                excluded.stream()
                        .filter(group -> !group.isEmpty())
                        .map(group -> new Exclusion(at(group.nextSetBit(0)), group.cardinality()))
                        .toList());
    }

    private static BitSet takeOut(BitSet from, BitSet these) {
        BitSet taken = (BitSet) these.clone();
        taken.and(from);
        from.andNot(these);
        return taken;
    }

    private BitSet setOf(NodePool pool) {
        BitSet set = new BitSet(everyNode.size());
        for (int position = 0; position < pool.size(); position++) {
            set.set(everyNode.positionOf(pool.node(position)));
        }
        return set;
    }

    private NodeState at(int position) {
        return inventory.emptyNode(everyNode.node(position));
    }
}
