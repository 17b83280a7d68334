package dev.docket.state.node;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Some nodes in order of name. An {@link Inventory} has one instance for each such set, so indexes can go by identity. */
public final class NodePool {
    private static final int SMALL = 32;

    private final int[] nodes;
    private int @Nullable [] positions;

    NodePool(int[] nodes) {
        this.nodes = nodes;
    }

    public int size() {
        return nodes.length;
    }

    /** Whether looking at all its nodes is cheaper than keeping a table of them. */
    public boolean isSmall() {
        return nodes.length <= SMALL;
    }

    /** The index of the node at this position. */
    public int node(int position) {
        return nodes[position];
    }

    public IntStream nodes() {
        return Arrays.stream(nodes);
    }

    /** Negative if the node is not in the pool. */
    public int positionOf(int node) {
        if (isSmall()) {
            int position = nodes.length - 1;
            while (position >= 0 && nodes[position] != node) {
                position--;
            }
            return position;
        }
        if (positions == null) {
            positions = new int[nodes().max().orElse(0) + 1];
            for (int position = 0; position < nodes.length; position++) {
                positions[nodes[position]] = position + 1;
            }
        }
        return node < positions.length ? positions[node] - 1 : -1;
    }
}
