package dev.docket.state.node;

import dev.docket.model.NodeSpec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A domain of the network, such as one rack: the nodes that have these values of these labels. */
public record NetworkDomain(List<String> labels, List<String> values) implements Comparable<NetworkDomain> {
    /** Null if the node lacks one of the labels. */
    public static @Nullable NetworkDomain of(NodeSpec node, List<String> labels) {
        List<String> values = new ArrayList<>(labels.size());
        for (String label : labels) {
            String value = node.labels().get(label);
            if (value == null) {
                return null;
            }
            values.add(value);
        }
        return new NetworkDomain(labels, values);
    }

    /** Among the domains of the same labels. */
    @Override
    public int compareTo(NetworkDomain other) {
        int order = 0;
        for (int i = 0; i < values.size() && order == 0; i++) {
            order = values.get(i).compareTo(other.values.get(i));
        }
        return order;
    }

    @Override
    public String toString() {
        return String.join("/", values);
    }
}
