package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(value = "A node of a group.", schema = "required: [name, jobs]")
public record GroupNode(
        @JsonUnwrapped NodeBody node,
        @Doc("An entry for each replica on the node.") List<Replica> jobs) {
    public record Replica(
            String id,
            List<Integer> devices,
            @Nullable Integer slot,
            @Nullable String tenant) {}

    @Doc(name = "GroupNodes")
    public record Listing(
            List<GroupNode> nodes,

            @Doc("In the answer to a PUT, likely mistakes in it.") @Nullable List<String> warnings) {
        public Listing(List<GroupNode> nodes) {
            this(nodes, null);
        }
    }

    /** Only describes a body. */
    @Doc("Nodes to add or replace. The list may also stand by itself.")
    public record Batch(@Doc(schema = "maxItems: 20000") List<NodeBody> nodes) {}

    /** Only describes a body. */
    @Doc("The fields of a node that change. Null removes one.")
    public record Patch() {}
}
