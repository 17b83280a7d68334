package dev.docket.state.node;

import dev.docket.kernel.NodeState;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The treap behind a {@link NodeIndex}. No library has a sorted tree that keeps a summary of each subtree. */
final class RoomTree<K> {
    /** One node, with what it has free and with the most that any node in its subtree has. */
    static final class Entry<K> {
        final int position;
        NodeState node;
        K key;
        double lead;

        @Nullable Entry<K> left;

        @Nullable Entry<K> right;

        long devices;
        long cpu;
        long memory;
        long mostDevices;
        long mostCpu;
        long mostMemory;
        private @Nullable Entry<K> parent;

        Entry(int position, NodeState node, double lead, K key) {
            this.lead = lead;
            this.position = position;
            this.node = node;
            this.key = key;
            readRoom();
        }

        /** The golden ratio spreads positions evenly, which balances the tree better than chance does. */
        private int priority() {
            return position * 0x9E3779B9;
        }

        private void readRoom() {
            devices = node.deviceRoom();
            cpu = node.freeCpu();
            memory = node.freeMemory();
        }

        /** Works out the subtree's maxima from its children's. True if they have changed. */
        private boolean summarise() {
            long newDevices = devices;
            long newCpu = cpu;
            long newMemory = memory;
            if (left != null) {
                newDevices = Math.max(newDevices, left.mostDevices);
                newCpu = Math.max(newCpu, left.mostCpu);
                newMemory = Math.max(newMemory, left.mostMemory);
            }
            if (right != null) {
                newDevices = Math.max(newDevices, right.mostDevices);
                newCpu = Math.max(newCpu, right.mostCpu);
                newMemory = Math.max(newMemory, right.mostMemory);
            }
            boolean changed = newDevices != mostDevices || newCpu != mostCpu || newMemory != mostMemory;
            mostDevices = newDevices;
            mostCpu = newCpu;
            mostMemory = newMemory;
            return changed;
        }
    }

    @Nullable Entry<K> root;

    private final Comparator<? super K> order;

    RoomTree(Comparator<? super K> order) {
        this.order = order;
    }

    /** Fills an empty tree from entries in order of position, which is quicker than adding them one by one. */
    void build(List<Entry<K>> entries) {
        entries.sort((one, other) -> compare(one.lead, one.key, other));
        Deque<Entry<K>> rightEdge = new ArrayDeque<>();
        for (Entry<K> entry : entries) {
            Entry<K> below = null;
            while (!rightEdge.isEmpty() && rightEdge.element().priority() < entry.priority()) {
                below = rightEdge.pop();
                below.summarise();
            }
            attach(entry, true, below);
            attach(rightEdge.peek(), false, entry);
            rightEdge.push(entry);
        }
        rightEdge.forEach(Entry::summarise);
    }

    void update(Entry<K> entry, NodeState node, double lead, K key) {
        boolean moves = compare(lead, key, entry) != 0;
        if (moves) {
            remove(entry);
        }
        entry.node = node;
        entry.lead = lead;
        entry.key = key;
        entry.readRoom();
        if (moves) {
            add(entry);
        } else {
            summariseUpwards(entry);
        }
    }

    void add(Entry<K> entry) {
        Entry<K> parent = null;
        boolean onTheLeft = false;
        for (Entry<K> at = root; at != null; at = onTheLeft ? at.left : at.right) {
            int byKey = compare(entry.lead, entry.key, at);
            onTheLeft = byKey != 0 ? byKey < 0 : entry.position < at.position;
            parent = at;
        }
        attach(parent, onTheLeft, entry);
        entry.summarise();
        summariseUpwards(parent);
        while (entry.parent != null && entry.parent.priority() < entry.priority()) {
            rotateUp(entry);
        }
    }

    void remove(Entry<K> entry) {
        while (entry.left != null && entry.right != null) {
            rotateUp(entry.left.priority() > entry.right.priority() ? entry.left : entry.right);
        }
        Entry<K> parent = entry.parent;
        attach(parent, parent != null && parent.left == entry, entry.left != null ? entry.left : entry.right);
        entry.left = null;
        entry.right = null;
        summariseUpwards(parent);
    }

    private int compare(double lead, K key, Entry<K> other) {
        return lead != other.lead ? (lead < other.lead ? -1 : 1) : key == other.key ? 0 : order.compare(key, other.key);
    }

    /** Makes an entry the parent of its parent, and keeps the order. */
    private void rotateUp(Entry<K> entry) {
        Entry<K> parent = Objects.requireNonNull(entry.parent);
        Entry<K> above = parent.parent;
        boolean wasOnTheLeft = parent.left == entry;
        attach(above, above != null && above.left == parent, entry);
        attach(parent, wasOnTheLeft, wasOnTheLeft ? entry.right : entry.left);
        attach(entry, !wasOnTheLeft, parent);
        parent.summarise();
        entry.summarise();
    }

    /** Without a parent, the child becomes the root. */
    private void attach(@Nullable Entry<K> parent, boolean onTheLeft, @Nullable Entry<K> child) {
        if (parent == null) {
            root = child;
        } else if (onTheLeft) {
            parent.left = child;
        } else {
            parent.right = child;
        }
        if (child != null) {
            child.parent = parent;
        }
    }

    private void summariseUpwards(@Nullable Entry<K> from) {
        Entry<K> at = from;
        while (at != null && at.summarise()) {
            at = at.parent;
        }
    }
}
