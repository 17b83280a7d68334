package dev.docket.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.docket.api.GroupNode;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Input;
import dev.docket.document.Keys;
import dev.docket.document.Limits;
import dev.docket.document.Numbers;
import dev.docket.document.UniqueNames;
import dev.docket.document.ValueJson;
import dev.docket.model.NodeSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the bodies that name several nodes of a resource group. Every method throws {@link BadInput}. */
public final class NodeLists {
    private static final Keys LISTING = Keys.of(GroupNode.Listing.class);
    private static final Keys NODE =
            Keys.of(GroupNode.class).advising(ResourcesReader.DEVICE_WORDS, NodeReader.AS_DEVICES);
    private static final Keys EDIT = new Keys("names", "patch", "remove");

    /** Nodes with distinct names, and what the reader noticed. */
    public record Batch(List<NodeSpec> nodes, List<String> warnings) {}

    /**
     * One change to several nodes.
     *
     * @param patch a JSON merge patch of each node, or null to remove them
     */
    public record Edit(List<String> names, @Nullable Input patch) {}

    /** What a dry run does to nodes, in this order. */
    public record DryRun(Batch put, Edit removal) {}

    private NodeLists() {}

    /** A list of nodes, the group's own listing of them, what kubectl prints, or a single node. */
    public static Batch batch(Input body) {
        return GroupBodies.read(
                body, root -> new Batch(nodes(listIn(root)), root.findings().takeWarnings()));
    }

    /** The body's other keys are for {@link GroupBodies#dryRun}. */
    public static DryRun dryRun(Input body) {
        return GroupBodies.read(
                body,
                root -> new DryRun(
                        new Batch(nodes(root.peek("nodes")), root.findings().takeWarnings()),
                        new Edit(names(root.peek("removeNodes")), null)));
    }

    public static Edit edit(Input body) {
        return GroupBodies.read(body, root -> {
            Fields edit = root.fields(EDIT);
            String patch = ValueJson.asWritten(edit.get("patch"));
            if (edit.get("remove").as(Numbers.SWITCH, false) == (patch != null)) {
                root.error("needs either patch or remove: true");
            }
            return new Edit(
                    names(edit.get("names").required()),
                    patch == null ? null : new Input("patch", patch.getBytes(UTF_8)));
        });
    }

    private static Field listIn(Field root) {
        if (KubeNodes.isObject(root)) {
            return KubeNodes.nodesIn(root);
        }
        boolean isOneNode = !root.peek("name").isAbsent() && root.peek("nodes").isAbsent();
        return root.isList() || isOneNode
                ? root
                : root.fields(LISTING).get("nodes").required();
    }

    private static List<String> names(Field list) {
        list.limit(list.size(), Limits.MAX_NODES, "nodes");
        return list.each(new UniqueNames("node name")::read);
    }

    private static List<NodeSpec> nodes(Field list) {
        list.limit(list.size(), Limits.MAX_NODES, "nodes");
        UniqueNames names = new UniqueNames("node name");
        NodeReader reader = new NodeReader(new ResourcesReader());
        return list.each(item -> {
            boolean ofKubernetes = KubeNodes.isObject(item);
            Field name = (ofKubernetes ? item.peek("metadata") : item).peek("name");
            NodeSpec node =
                    ofKubernetes ? KubeNodes.read(item, names) : reader.read(item.fields(NODE), names.read(name));
            GroupBodies.faultOfName(node.name()).ifPresent(name::error);
            return node;
        });
    }
}
