package dev.docket.schedule;

import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.model.DeviceType;
import dev.docket.model.NodeSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What stays the same throughout a round: the nodes in order of name, their lanes, rings and models. */
final class Inventory {
    private record Model(@Nullable DeviceType type, int devices, List<DeviceSet> rings) {}

    private record Division(Lane lane, String label) {}

    final List<NodeState> emptyNodes = new ArrayList<>();
    final List<List<DeviceSet>> rings = new ArrayList<>();
    final List<Lane> lanes = new ArrayList<>();
    final Lane everyNode;

    private final Map<DeviceType, Lane> lanesByType = new HashMap<>();
    private final Map<String, NodeState> nodesByName = new HashMap<>();
    private final Map<Model, Integer> models = new HashMap<>();
    private final Map<Division, SortedMap<String, Lane>> domains = new HashMap<>();
    private final int[] modelOfNode;
    private final List<DeviceType> types;
    private int laneCount;

    Inventory(List<NodeSpec> nodes) {
        modelOfNode = new int[nodes.size()];
        List<NodeSpec> byName = new ArrayList<>(nodes);
        byName.sort(Comparator.comparing(NodeSpec::name));
        Map<DeviceType, IntStream.Builder> byType = new LinkedHashMap<>();
        for (NodeSpec spec : byName) {
            NodeState node = NodeState.empty(emptyNodes.size(), spec);
            emptyNodes.add(node);
            rings.add(List.of());
            nodesByName.put(spec.name(), node);
            if (spec.deviceType() != null) {
                byType.computeIfAbsent(spec.deviceType(), unused -> IntStream.builder())
                        .add(node.index());
            }
        }
        types = List.copyOf(byType.keySet());
        everyNode = new Lane(0, null, IntStream.range(0, emptyNodes.size()).toArray());
        lanes.add(everyNode);
        byType.forEach((type, members) -> {
            Lane lane = new Lane(lanes.size(), type, members.build().toArray());
            lanes.add(lane);
            lanesByType.put(type, lane);
        });
        laneCount = lanes.size();
    }

    /** Each node must be laid out before it is used. */
    void layOut(NodeState node, List<DeviceSet> itsRings) {
        rings.set(node.index(), itsRings);
        Model model = new Model(node.spec().deviceType(), node.spec().deviceCount(), itsRings);
        modelOfNode[node.index()] = models.computeIfAbsent(model, unused -> models.size());
    }

    int models() {
        return models.size();
    }

    int model(NodeState node) {
        return modelOfNode[node.index()];
    }

    List<DeviceType> types() {
        return types;
    }

    /** Null if no node has this type. */
    @Nullable
    Lane lane(@Nullable DeviceType type) {
        return type == null ? everyNode : lanesByType.get(type);
    }

    /** The lane's nodes by their value of the label. Those without it are in none. */
    SortedMap<String, Lane> domains(Lane lane, String label) {
        return domains.computeIfAbsent(new Division(lane, label), unused -> {
            SortedMap<String, IntStream.Builder> members = new TreeMap<>();
            for (int node : lane.nodes) {
                String value = emptyNodes.get(node).spec().labels().get(label);
                if (value != null) {
                    members.computeIfAbsent(value, first -> IntStream.builder()).add(node);
                }
            }
            SortedMap<String, Lane> byValue = new TreeMap<>();
            members.forEach((value, nodes) -> byValue.put(
                    value, new Lane(laneCount++, lane.type, nodes.build().toArray())));
            return byValue;
        });
    }

    NodeState emptyNode(String name) {
        return Objects.requireNonNull(nodesByName.get(name), name);
    }
}
