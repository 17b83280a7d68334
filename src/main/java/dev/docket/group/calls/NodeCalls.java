package dev.docket.group.calls;

import dev.docket.api.GroupNode;
import dev.docket.api.LeftOut;
import dev.docket.api.console.EffectsBody;
import dev.docket.format.NodeLists;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** Changes to several nodes of a group at once. Each is all or nothing, and is followed by one round. */
public final class NodeCalls {
    private final GroupCalls group;

    public NodeCalls(GroupCalls group) {
        this.group = group;
    }

    /** The calling thread checks each node, so that the group does not wait for that. */
    public CompletableFuture<GroupNode.Listing> put(NodeLists.Batch batch) {
        List<NodeChanges.Checked> nodes = NodeChanges.checked(batch);
        return group.call(GroupCall.Purpose.REPORTS, transaction -> {
            var unused = NodeChanges.put(transaction, nodes);
            return () -> new GroupNode.Listing(
                    batch.nodes().stream()
                            .map(new GroupViews(transaction)::node)
                            .toList(),
                    LeftOut.ifEqual(batch.warnings(), List.of()));
        });
    }

    public CompletableFuture<EffectsBody.Nodes> edit(NodeLists.Edit edit) {
        return group.call(GroupCall.Purpose.REPORTS, transaction -> {
            EffectsBody.Nodes done = NodeChanges.edit(transaction, edit);
            return () -> done;
        });
    }
}
