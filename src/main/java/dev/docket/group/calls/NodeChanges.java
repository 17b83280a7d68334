package dev.docket.group.calls;

import dev.docket.api.console.EffectsBody;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.NodeLists;
import dev.docket.group.state.Denial;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.JobTransitions;
import dev.docket.group.state.StoredForm;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Printable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Adds, replaces and removes nodes, and takes the jobs off the places that they lose by it. Each change is all or nothing. */
final class NodeChanges {
    /** A node that can be stored, and the JSON that is stored of it. */
    record Checked(NodeSpec node, String json) {
        static Checked of(NodeSpec node) {
            return new Checked(node, StoredForm.NODE.writeChecked(node));
        }

        /** For one node of several, which a refusal then names. */
        static Checked among(NodeSpec node) {
            try {
                return of(node);
            } catch (Denial unfit) {
                throw new Denial(unfit.kind(), "Node " + Printable.quoted(node.name()) + ": " + unfit.getMessage());
            }
        }
    }

    private NodeChanges() {}

    static List<Checked> checked(NodeLists.Batch batch) {
        return batch.nodes().stream().map(Checked::among).toList();
    }

    /** True if the node is new. */
    static boolean put(GroupTransaction transaction, NodeSpec node) {
        return !put(transaction, List.of(Checked.of(node))).added().isEmpty();
    }

    /** The nodes' names are distinct. */
    static EffectsBody.Nodes put(GroupTransaction transaction, List<Checked> nodes) {
        Group group = transaction.group();
        group.requireExists();
        List<NodeSpec> changed = new ArrayList<>();
        List<String> added = new ArrayList<>();
        Map<String, NodeSpec> replaced = new LinkedHashMap<>();
        StringBuilder growth = new StringBuilder();
        for (Checked next : nodes) {
            String name = next.node().name();
            NodeSpec before = group.nodes.get(name);
            String jsonBefore = before == null ? "" : StoredForm.NODE.write(before);
            if (next.json().equals(jsonBefore)) {
                continue;
            }
            changed.add(next.node());
            if (before == null) {
                added.add(name);
            } else {
                replaced.put(name, before);
            }
            // However full the group is, it must be able to learn of a fault.
            if (before == null || next.json().length() > 2 * jsonBefore.length() + 1024) {
                growth.append(next.json());
            }
        }
        GroupLimits.requireRoom((long) group.nodes.size() + added.size(), GroupLimits.NODES, "nodes in a group");
        if (!growth.isEmpty()) {
            GroupLimits.requireRoomFor(growth.toString(), group);
        }
        changed.forEach(node -> group.putNode(node.name(), node));
        displace(
                transaction,
                replaced.keySet(),
                "device-lost",
                at -> at.devices().stream()
                        .filter(id -> Objects.requireNonNull(replaced.get(at.node()))
                                .losesDevice(id, transaction.node(at.node())))
                        .findFirst()
                        .map(id ->
                                "device " + id + " of node " + at.node() + howLost(id, transaction.node(at.node()))));
        return new EffectsBody.Nodes(added, List.copyOf(replaced.keySet()), List.of(), nodes.size() - changed.size());
    }

    private static String howLost(int device, NodeSpec node) {
        NodeSpec.Devices entry = node.entryOf(device);
        return entry == null || entry.unhealthy().contains(device)
                ? " is unhealthy or gone"
                : " now has another type, memory size or MIG mode";
    }

    static EffectsBody.Nodes edit(GroupTransaction transaction, NodeLists.Edit edit) {
        List<NodeSpec> nodes = edit.names().stream().map(transaction::node).toList();
        Input patch = edit.patch();
        if (patch != null) {
            return put(
                    transaction,
                    nodes.stream()
                            .map(node -> Checked.among(GroupBodies.patched(patch, node)))
                            .toList());
        }
        edit.names().forEach(name -> transaction.group().putNode(name, null));
        displace(
                transaction,
                Set.copyOf(edit.names()),
                "node-lost",
                at -> Optional.of("node " + at.node() + " was removed"));
        return new EffectsBody.Nodes(List.of(), List.of(), edit.names(), 0);
    }

    static void delete(GroupTransaction transaction, String name) {
        var unused = edit(transaction, new NodeLists.Edit(List.of(name), null));
    }

    /** {@code lossThere} says what a replica on one of the nodes has lost, if anything. */
    private static void displace(
            GroupTransaction transaction,
            Set<String> nodes,
            String code,
            Function<Placement, Optional<String>> lossThere) {
        Group group = transaction.group();
        JobTransitions transitions = new JobTransitions(transaction);
        Function<Placement, Optional<String>> loss =
                at -> nodes.contains(at.node()) ? lossThere.apply(at) : Optional.empty();
        for (JobRecord job : jobsOn(group, nodes)) {
            firstLoss(job.placements(), loss)
                    .ifPresent(lost ->
                            transitions.displace(job, at -> loss.apply(at).isPresent(), code, lost));
            if (firstLoss(job.spec.reserved(), loss).isPresent()) {
                group.change(job, placeless -> placeless.spec = placeless.spec.reserving(List.of()));
            }
        }
    }

    /** In snapshot order, in which they then join the queue. A change to one node does not look at the other nodes' jobs. */
    private static List<JobRecord> jobsOn(Group group, Set<String> nodes) {
        Set<JobRecord> there = new LinkedHashSet<>();
        nodes.forEach(node -> there.addAll(group.jobsOn(node)));
        return nodes.size() <= 1
                ? List.copyOf(there)
                : group.jobs.values().stream().filter(there::contains).toList();
    }

    private static Optional<String> firstLoss(List<Placement> placements, Function<Placement, Optional<String>> loss) {
        return placements.stream().map(loss).flatMap(Optional::stream).findFirst();
    }
}
