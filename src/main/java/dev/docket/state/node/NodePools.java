package dev.docket.state.node;

import dev.docket.kernel.NodeState;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Keeps the one instance of each {@link NodePool}, and the pools into which the nodes' attributes divide the cluster. */
final class NodePools {
    /** All nodes by one attribute. Those without it are in no pool. */
    private record Grouping(Function<NodeState, @Nullable Object> attribute, Map<Object, NodePool> pools) {}

    private record Pair(NodePool one, NodePool other) {}

    private final List<NodeState> nodes;
    private final Map<IntBuffer, NodePool> instances = new HashMap<>();
    private final Map<Object, Grouping> groupings = new HashMap<>();
    private final Map<Pair, NodePool> intersections = new HashMap<>();
    private final NodePool none = new NodePool(new int[0]);
    private NodePool all;
    private long pooledNodes;

    /** The nodes are in order of name. The caller changes the list only through {@link #follow}. */
    NodePools(List<NodeState> nodes) {
        this.nodes = nodes;
        this.all = of(IntStream.range(0, nodes.size()).toArray());
    }

    NodePool all() {
        return all;
    }

    long pooledNodes() {
        return pooledNodes;
    }

    NodePool of(int[] inOrderOfName) {
        return inOrderOfName.length == 0
                ? none
                : instances.computeIfAbsent(IntBuffer.wrap(inOrderOfName), unused -> {
                    pooledNodes += inOrderOfName.length;
                    return new NodePool(inOrderOfName);
                });
    }

    /** All nodes by an attribute, for which {@code name} stands. From then on the grouping follows every change. */
    Map<Object, NodePool> by(Object name, Function<NodeState, @Nullable Object> attribute) {
        return groupings.computeIfAbsent(name, unused -> group(attribute)).pools();
    }

    NodePool intersection(NodePool one, NodePool other) {
        if (one == all || other == all || one == other) {
            return one == all ? other : one;
        }
        NodePool smaller = one.size() <= other.size() ? one : other;
        NodePool larger = smaller == one ? other : one;
        return intersections.computeIfAbsent(
                new Pair(one, other),
                unused -> of(smaller.nodes()
                        .filter(node -> larger.positionOf(node) >= 0)
                        .toArray()));
    }

    /** Has the pools follow a change to a node, which may not be there before it or may be gone after it. */
    void follow(int node, boolean before, boolean after, Runnable change) {
        IdentityHashMap<Grouping, @Nullable Object> keys = new IdentityHashMap<>();
        groupings
                .values()
                .forEach(grouping ->
                        keys.put(grouping, before ? grouping.attribute().apply(nodes.get(node)) : null));
        change.run();
        all = !before ? with(all, node) : !after ? without(all, node) : all;
        for (Grouping grouping : keys.keySet()) {
            Object from = keys.get(grouping);
            Object to = after ? grouping.attribute().apply(nodes.get(node)) : null;
            if (from != null && !from.equals(to)) {
                grouping.pools().computeIfPresent(from, (key, pool) -> pool.size() == 1 ? null : without(pool, node));
            }
            if (to != null && !to.equals(from)) {
                grouping.pools().put(to, with(grouping.pools().getOrDefault(to, none), node));
            }
        }
    }

    private Grouping group(Function<NodeState, @Nullable Object> attribute) {
        Map<Object, IntStream.Builder> members = new LinkedHashMap<>();
        for (int position = 0; position < all.size(); position++) {
            Object key = attribute.apply(nodes.get(all.node(position)));
            if (key != null) {
                members.computeIfAbsent(key, unused -> IntStream.builder()).add(all.node(position));
            }
        }
        Map<Object, NodePool> pools = new LinkedHashMap<>();
        members.forEach((key, its) -> pools.put(key, of(its.build().toArray())));
        return new Grouping(attribute, pools);
    }

    private NodePool with(NodePool pool, int node) {
        List<NodeState> members = pool.nodes().mapToObj(nodes::get).toList();
        int at = -Collections.binarySearch(members, nodes.get(node), NodeState.BY_NAME) - 1;
        int[] longer = new int[pool.size() + 1];
        Arrays.setAll(longer, position -> position == at ? node : pool.node(position < at ? position : position - 1));
        return of(longer);
    }

    private NodePool without(NodePool pool, int node) {
        return of(pool.nodes().filter(other -> other != node).toArray());
    }
}
