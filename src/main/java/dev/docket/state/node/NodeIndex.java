package dev.docket.state.node;

import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A pool's nodes in the order of a key, and of equals in order of name. Each subtree of its tree knows the most
 * devices, CPU and memory that any of its nodes has free, so a search skips the subtrees that cannot take a request.
 * Before each search it catches up with the ledger, and so nobody has to tell it of a change.
 */
public final class NodeIndex<K> {
    /** How a search goes on after a node. */
    public enum Step {
        NEXT,
        /** Past the other nodes with the same key. */
        NEXT_KEY,
        STOP
    }

    /** Says whether a search should enter a subtree, from the most that any of its nodes has free. */
    @FunctionalInterface
    public interface Bound {
        boolean admits(long deviceRoom, long milliCpu, long memory);
    }

    /** Is shown the nodes in order. It must change neither the ledger nor this index. */
    @FunctionalInterface
    public interface Visitor<K> {
        Step visit(NodeState node, K key);
    }

    private final Ledger ledger;
    private final NodePool pool;
    private final Function<NodeState, @Nullable K> keyOf;
    private final ToDoubleFunction<NodeState> leadOf;
    private final Comparator<? super K> order;
    private final RoomTree<K> tree;
    private final @Nullable NodeState[] indexed;
    private final List<RoomTree.@Nullable Entry<K>> entries;
    private final IntConsumer updateIfInPool = this::updateIfInPool;
    private @Nullable K skipped;
    private long seen = -1;

    /** {@code keyOf} is asked whenever a node has changed, and a null leaves the node out. */
    public NodeIndex(
            Ledger ledger, NodePool pool, Function<NodeState, @Nullable K> keyOf, Comparator<? super K> order) {
        this(ledger, pool, node -> 0, keyOf, order);
    }

    /** {@code leadOf} gives a number that decides before the key does, and is quicker to compare. */
    public NodeIndex(
            Ledger ledger,
            NodePool pool,
            ToDoubleFunction<NodeState> leadOf,
            Function<NodeState, @Nullable K> keyOf,
            Comparator<? super K> order) {
        this.leadOf = leadOf;
        this.ledger = ledger;
        this.pool = pool;
        this.keyOf = keyOf;
        this.order = order;
        this.tree = new RoomTree<>(order);
        this.indexed = new NodeState[pool.size()];
        this.entries = new ArrayList<>(Collections.nCopies(pool.size(), null));
    }

    /** The first node that a replica of the job fits, or null. */
    public @Nullable NodeState firstFit(int job, ResourceRequest request) {
        return first(request, node -> node.shortfall(job, request) == null);
    }

    /** The first node that has the devices, CPU and memory for the request and is {@code such}, or null. */
    public @Nullable NodeState first(ResourceRequest request, Predicate<NodeState> such) {
        catchUp();
        return first(tree.root, request.portions(), request.milliCpu(), request.memory(), such);
    }

    /** Visits the nodes that have the devices, CPU and memory for the request. True if the visitor has stopped it. */
    public boolean search(ResourceRequest request, Visitor<K> visitor) {
        long devices = request.portions();
        return search(
                (deviceRoom, milliCpu, memory) ->
                        deviceRoom >= devices && milliCpu >= request.milliCpu() && memory >= request.memory(),
                visitor);
    }

    public boolean search(Bound bound, Visitor<K> visitor) {
        catchUp();
        skipped = null;
        return search(tree.root, bound, visitor);
    }

    /** For a node that a search has just shown. */
    public K keyOf(NodeState node) {
        return Objects.requireNonNull(entries.get(pool.positionOf(node.index()))).key;
    }

    /** Gives a node another key until it next changes. */
    public void rekey(NodeState node, @Nullable K key) {
        put(pool.positionOf(node.index()), node, key);
    }

    private @Nullable NodeState first(
            RoomTree.@Nullable Entry<K> subtree, long devices, long milliCpu, long memory, Predicate<NodeState> such) {
        for (RoomTree.Entry<K> entry = subtree;
                entry != null
                        && entry.mostDevices >= devices
                        && entry.mostCpu >= milliCpu
                        && entry.mostMemory >= memory;
                entry = entry.right) {
            NodeState found = entry.left == null ? null : first(entry.left, devices, milliCpu, memory, such);
            if (found != null) {
                return found;
            }
            if (entry.devices >= devices && entry.cpu >= milliCpu && entry.memory >= memory && such.test(entry.node)) {
                return entry.node;
            }
        }
        return null;
    }

    private boolean search(RoomTree.@Nullable Entry<K> subtree, Bound bound, Visitor<K> visitor) {
        for (RoomTree.Entry<K> entry = subtree;
                entry != null && bound.admits(entry.mostDevices, entry.mostCpu, entry.mostMemory);
                entry = entry.right) {
            if (!isSkipped(entry) && search(entry.left, bound, visitor)) {
                return true;
            }
            if (bound.admits(entry.devices, entry.cpu, entry.memory) && !isSkipped(entry)) {
                Step step = visitor.visit(entry.node, entry.key);
                if (step == Step.STOP) {
                    return true;
                }
                skipped = step == Step.NEXT_KEY ? entry.key : null;
            }
        }
        return false;
    }

    private boolean isSkipped(RoomTree.Entry<K> entry) {
        return skipped != null && order.compare(entry.key, skipped) <= 0;
    }

    private void catchUp() {
        long now = ledger.changes().time();
        if (now == seen) {
            return;
        }
        if (seen < 0) {
            build();
        } else if (pool.isSmall() || now - seen > pool.size()) {
            for (int position = 0; position < pool.size(); position++) {
                update(position);
            }
        } else {
            ledger.changes().forEachSince(seen, updateIfInPool);
        }
        seen = now;
    }

    private void build() {
        List<RoomTree.Entry<K>> all = new ArrayList<>(pool.size());
        for (int position = 0; position < pool.size(); position++) {
            NodeState node = ledger.node(pool.node(position));
            K key = keyOf.apply(node);
            indexed[position] = node;
            if (key != null) {
                RoomTree.Entry<K> entry = new RoomTree.Entry<>(position, node, leadOf.applyAsDouble(node), key);
                entries.set(position, entry);
                all.add(entry);
            }
        }
        tree.build(all);
    }

    private void updateIfInPool(int node) {
        int position = pool.positionOf(node);
        if (position >= 0) {
            update(position);
        }
    }

    private void update(int position) {
        NodeState node = ledger.node(pool.node(position));
        if (node != indexed[position]) {
            put(position, node, keyOf.apply(node));
        }
    }

    private void put(int position, NodeState node, @Nullable K key) {
        indexed[position] = node;
        RoomTree.Entry<K> entry = entries.get(position);
        if (entry != null && key != null) {
            tree.update(entry, node, leadOf.applyAsDouble(node), key);
        } else if (entry != null) {
            tree.remove(entry);
            entries.set(position, null);
        } else if (key != null) {
            entry = new RoomTree.Entry<>(position, node, leadOf.applyAsDouble(node), key);
            entries.set(position, entry);
            tree.add(entry);
        }
    }
}
