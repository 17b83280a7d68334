package dev.docket.format;

import dev.docket.document.Field;
import dev.docket.document.Findings;
import dev.docket.document.Input;
import dev.docket.document.Limits;
import dev.docket.document.Numbers;
import dev.docket.document.UniqueNames;
import dev.docket.model.NodeSpec;
import dev.docket.model.Printable;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads Node objects as {@code kubectl get nodes} prints them. Keys that have no bearing on scheduling are passed over. */
public final class KubeNodes {
    private KubeNodes() {}

    /** Whether the field is a Kubernetes object, or a list of them as kubectl or the API server wraps it. */
    static boolean isObject(Field field) {
        List<String> keys = field.keys();
        return keys.contains("apiVersion")
                ? keys.contains("items") || keys.contains("metadata")
                : keys.contains("metadata") && keys.contains("status");
    }

    /** The nodes of a whole document. They are sound only if the findings have no errors. */
    public static List<NodeSpec> read(Input document, Findings findings) {
        Field nodes = nodesIn(Field.root(document, findings));
        nodes.limit(nodes.size(), Limits.MAX_NODES, "nodes");
        UniqueNames names = new UniqueNames("node name");
        return nodes.each(node -> read(node, names));
    }

    /** The items of a list, or else the one object. */
    static Field nodesIn(Field document) {
        return document.keys().contains("items") ? document.peek("items") : document;
    }

    static NodeSpec read(Field node, UniqueNames names) {
        Field kind = node.peek("kind");
        Field metadata = node.peek("metadata");
        Field status = node.peek("status");
        if (kind.text("Node").equals("Node")) {
            status.peek("allocatable").required();
        } else {
            kind.error(() ->
                    Printable.quoted(kind.text("")) + " is not Node; only the output of kubectl get nodes is read");
        }
        Map<String, String> labels = Labels.exact(metadata.peek("labels"));
        Map<String, Long> allocatable = amounts(status.peek("allocatable"));
        NodeSpec.Devices devices = devices(status, allocatable, labels);
        Map<String, Long> counters = new TreeMap<>(allocatable);
        counters.keySet().removeAll(Set.of("cpu", "memory", KubeDevices.GPU, KubeDevices.ASCEND));
        counters.values().removeIf(amount -> amount == 0);
        if (devices == null) {
            counters.keySet().stream()
                    .filter(name -> name.matches("(?i).*/(.*[gnt]pu|mig-.*|ascend.*|gaudi|neuron)"))
                    .findFirst()
                    .ifPresent(name ->
                            node.warn(Printable.excerpt(name) + " is read as a counter, so the node has no devices"));
        }
        return new NodeSpec(
                names.read(metadata.peek("name")),
                allocatable.getOrDefault("cpu", NodeSpec.UNLIMITED),
                allocatable.getOrDefault("memory", NodeSpec.UNLIMITED),
                Stream.ofNullable(devices).toList(),
                labels,
                Taints.taints(node.peek("spec").peek("taints")),
                isClosed(node),
                Collections.unmodifiableMap(counters));
    }

    private static NodeSpec.@Nullable Devices devices(
            Field status, Map<String, Long> allocatable, Map<String, String> labels) {
        int chips = KubeDevices.count(KubeDevices.ASCEND, allocatable, amounts(status.peek("capacity")));
        if (chips == 0) {
            status.limit(
                    allocatable.getOrDefault(KubeDevices.GPU, 0L), Limits.MAX_DEVICES_PER_NODE, "devices on a node");
            return KubeDevices.gpus(allocatable, labels);
        }
        int healthy = (int) Math.min(chips, allocatable.getOrDefault(KubeDevices.ASCEND, 0L));
        if (healthy < chips) {
            status.warn("does not say which chips are unhealthy, so the last ones are taken to be");
        }
        return new NodeSpec.Devices(
                KubeDevices.chipType(labels),
                chips,
                IntStream.range(healthy, chips).boxed().collect(Collectors.toUnmodifiableSet()));
    }

    /** CPU in thousandths of a core, and the rest in whole units. */
    private static Map<String, Long> amounts(Field resources) {
        Map<String, Long> amounts = new TreeMap<>();
        resources
                .entries(UnaryOperator.identity())
                .forEach((name, amount) -> amounts.put(
                        name,
                        amount.as(
                                text -> name.equals("cpu") ? Quantities.milliCpu(text) : Quantities.bytes(text), 0L)));
        return amounts;
    }

    /** Cordoned, not ready, or being deleted. */
    private static boolean isClosed(Field node) {
        return node.peek("spec").peek("unschedulable").as(Numbers.SWITCH, false)
                || !node.peek("metadata").peek("deletionTimestamp").isAbsent()
                || node.peek("status").peek("conditions").items().stream()
                        .anyMatch(condition -> condition.peek("type").text("").equals("Ready")
                                && !condition.peek("status").text("").equalsIgnoreCase("True"));
    }
}
