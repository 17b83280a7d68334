package dev.docket.state.node;

import dev.docket.kernel.DeviceRoom;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Geometry;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.model.NodeSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The nodes apart from what runs on them: their rings, models, lanes and topology domains. A node keeps its index for as
 * long as the inventory lasts, so indexes need not follow the order of names. Pools do.
 */
public final class Inventory {
    /** All that rules can read of a node without telling it from the others of its kind. */
    private record Model(List<NodeSpec.Devices> devices, List<DeviceSet> rings, List<Geometry> geometries) {}

    /** All that rules can read of an idle node, but for its name and labels. */
    private record Hardware(
            int model,
            long milliCpu,
            long memory,
            List<NodeSpec.Devices> devices,
            Map<String, Long> counters,
            Map<String, Map<String, String>> peripherals) {}

    private record Entry(List<DeviceSet> rings, int lane, int model, int hardware) {}

    private enum Attribute {
        DEVICE_TYPE,
        MODEL,
        CPU_CAPACITY
    }

    private static final Entry NOT_LAID_OUT = new Entry(List.of(), 0, 0, 0);

    private final List<NodeState> emptyNodes = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Integer> indexByName = new HashMap<>();
    private final Map<Object, Integer> kinds = new HashMap<>();

    private final Map<@Nullable DeviceType, Lane> lanes = new HashMap<>();
    private final List<DeviceType> types;
    private final NodePools pools;
    /** By the list of their device types. */
    private final Map<Object, NodePool> byTypes;

    private final Map<DeviceType, NodePool> ofType = new HashMap<>();
    private final Map<List<Object>, Set<DeviceRoom>> deviceKinds = new HashMap<>();
    private @Nullable NodeFilter filter;
    private boolean anyOffNetwork;
    private boolean anyMixed;
    private int generation;

    public Inventory(List<NodeSpec> nodes) {
        nodes.stream().sorted(Comparator.comparing(NodeSpec::name)).forEach(this::enter);
        pools = new NodePools(emptyNodes);
        byTypes = pools.by(Attribute.DEVICE_TYPE, node -> node.spec().deviceTypes());
        types = typesPresent();
        lanes.put(null, new Lane(0, null));
        types.forEach(type -> lanes.put(type, new Lane(lanes.size(), type)));
    }

    /** Adds a node, or replaces the one of its name, and has it laid out. Answers it as it is when empty. */
    public NodeState put(NodeSpec spec, Consumer<NodeState> layOut) {
        boolean known = has(spec.name());
        int index = known ? indexOf(spec.name()) : enter(spec);
        pools.follow(index, known, true, () -> {
            emptyNodes.set(index, NodeState.empty(index, spec));
            layOut.accept(emptyNode(index));
        });
        changed();
        return emptyNode(index);
    }

    /** Does nothing if there is no such node. */
    public void remove(String name) {
        if (has(name)) {
            pools.follow(indexOf(name), true, false, () -> indexByName.remove(name));
            changed();
        }
    }

    /** False once changes to the nodes have changed the list of device types, after which the inventory is of no further use. */
    public boolean keepsItsLanes() {
        // Messages spell a type as its first node does, so the spelling counts here.
        return types.stream()
                .map(DeviceType::name)
                .toList()
                .equals(typesPresent().stream().map(DeviceType::name).toList());
    }

    /** Each node must be laid out before it is used. */
    public void layOut(NodeState node, List<DeviceSet> rings, List<Geometry> geometries) {
        NodeSpec spec = node.spec();
        if (!geometries.isEmpty()) {
            emptyNodes.set(node.index(), NodeState.empty(node.index(), spec, geometries));
        }
        deviceKinds.clear();
        int model = kindOf(new Model(
                node.entries().stream()
                        .map(entry -> entry.withFaults(Set.of(), Set.of()))
                        .toList(),
                rings,
                geometries));
        int hardware = kindOf(new Hardware(
                model, spec.milliCpu(), spec.memory(), spec.devices(), spec.counters(), spec.peripherals()));
        Lane lane = lane(node.type());
        entries.set(node.index(), new Entry(rings, lane == null ? 0 : lane.index(), model, hardware));
        anyOffNetwork |=
                node.entries().stream().anyMatch(entry -> !entry.offNetwork().isEmpty());
        anyMixed |= node.type() == null && node.deviceCount() > 0;
    }

    /** Whether some node has, or has had, devices of several types. */
    public boolean anyMixed() {
        return anyMixed;
    }

    /** Whether some node has, or has had, a device that is off the network. */
    public boolean anyOffNetwork() {
        return anyOffNetwork;
    }

    /** Counts the updates. */
    public int generation() {
        return generation;
    }

    /** A measure of the memory that its pools hold, the outdated ones included. */
    public long pooledNodes() {
        return pools.pooledNodes();
    }

    /** By index, with those that have been removed. */
    public List<NodeState> emptyNodes() {
        return emptyNodes;
    }

    public NodeState emptyNode(int index) {
        return emptyNodes.get(index);
    }

    public boolean has(String name) {
        return indexByName.containsKey(name);
    }

    public int indexOf(String name) {
        return Objects.requireNonNull(indexByName.get(name), name);
    }

    /** Among the devices that the node shows. */
    public List<DeviceSet> rings(NodeState node) {
        List<DeviceSet> all = entries.get(node.index()).rings();
        return anyMixed ? all.stream().filter(ring -> node.has(ring.get(0))).toList() : all;
    }

    /** Nodes with the same number have the same devices, rings and slices, healthy or not. */
    public int model(NodeState node) {
        return entries.get(node.index()).model();
    }

    /** Idle nodes with the same number differ only in their names, labels and taints. */
    public int hardware(NodeState node) {
        return entries.get(node.index()).hardware();
    }

    /** The least and the most that a request with such a part takes of a device on the nodes that it may use. Empty if no device has it. */
    public IntSummaryStatistics portionsOf(ResourceRequest request) {
        DeviceType type = request.type();
        return type == null || lane(type) == null
                ? new IntSummaryStatistics()
                : kindsOf(type, filter(nodesOf(type), request).allowed())
                        .mapToInt(device -> device.portion(request))
                        .filter(portion -> portion > 0)
                        .summaryStatistics();
    }

    /** The most bytes that a device of this type states. */
    public long mostMemory(DeviceType type) {
        return kindsOf(type, nodesOf(type)).mapToLong(DeviceRoom::memory).max().orElse(0);
    }

    /** One idle device for each way in which those of this type differ on the pool's nodes. */
    private Stream<DeviceRoom> kindsOf(DeviceType type, NodePool pool) {
        return deviceKinds
                .computeIfAbsent(
                        List.of(type, pool),
                        unused -> pool.nodes()
                                .mapToObj(index -> emptyNode(index).ofType(type))
                                .flatMap(node -> node.entries().stream()
                                        .map(entry -> node.room(entry.ids().get(0))))
                                .collect(Collectors.toSet()))
                .stream();
    }

    public List<DeviceType> types() {
        return types;
    }

    public int laneCount() {
        return lanes.size();
    }

    /** The index of the lane of the node's device type, if it has only one. */
    public int laneOf(NodeState node) {
        return entries.get(node.index()).lane();
    }

    /** Null if no node has this type. */
    public @Nullable Lane lane(@Nullable DeviceType type) {
        return lanes.get(type);
    }

    public NodePool everyNode() {
        return pools.all();
    }

    /** Those with a device type that some node has, or all of them for a replica without devices. */
    public NodePool nodesOf(@Nullable DeviceType type) {
        return type == null ? pools.all() : ofType.computeIfAbsent(type, this::poolOf);
    }

    private NodePool poolOf(DeviceType type) {
        List<NodePool> having = byTypes.entrySet().stream()
                .filter(group -> ((List<?>) group.getKey()).contains(type))
                .map(Map.Entry::getValue)
                .toList();
        return having.size() == 1
                ? having.get(0)
                : pools.of(pools.all()
                        .nodes()
                        .filter(node -> emptyNode(node).spec().deviceTypes().contains(type))
                        .toArray());
    }

    /** Sorts the pool's nodes into those that the request's selector and tolerations allow, and the others. */
    public NodeFilter.Result filter(NodePool pool, ResourceRequest request) {
        if (filter == null) {
            filter = new NodeFilter(this, pools);
        }
        return filter.apply(pool, request);
    }

    /** The nodes that have all these labels, by their domain and in no order. */
    @SuppressWarnings("unchecked") // The keys are what the attribute has answered.
    public Map<NetworkDomain, NodePool> domains(List<String> labels) {
        return (Map<NetworkDomain, NodePool>)
                (Map<?, NodePool>) pools.by(labels, node -> NetworkDomain.of(node.spec(), labels));
    }

    /** Those of them that have a node in the pool, with all their nodes. */
    public SortedMap<NetworkDomain, NodePool> domainsIn(NodePool pool, List<String> labels) {
        Map<NetworkDomain, NodePool> all = domains(labels);
        SortedMap<NetworkDomain, NodePool> found = new TreeMap<>();
        pool.nodes()
                .mapToObj(node -> NetworkDomain.of(emptyNode(node).spec(), labels))
                .filter(Objects::nonNull)
                .forEach(domain -> found.computeIfAbsent(domain, all::get));
        return found;
    }

    /** The nodes that are in both pools. */
    public NodePool common(NodePool one, NodePool other) {
        return pools.intersection(one, other);
    }

    public NodePool poolOf(Stream<NodeState> nodes) {
        return pools.of(nodes.sorted(NodeState.BY_NAME)
                .mapToInt(NodeState::index)
                .distinct()
                .toArray());
    }

    /** The pool's nodes that have this value of the label, which may be none. */
    public NodePool domain(NodePool pool, String label, String value) {
        NodePool nodes = byLabel(label).get(value);
        return nodes == null ? pools.of(new int[0]) : pools.intersection(pool, nodes);
    }

    /** The pool's nodes by their {@link #model}. */
    public List<NodePool> byModel(NodePool pool) {
        return partition(pool, Attribute.MODEL, this::model);
    }

    public List<NodePool> byCpuCapacity(NodePool pool) {
        return partition(pool, Attribute.CPU_CAPACITY, node -> node.spec().milliCpu());
    }

    private List<NodePool> partition(NodePool pool, Attribute by, Function<NodeState, @Nullable Object> attribute) {
        return pools.by(by, attribute).values().stream()
                .map(group -> pools.intersection(pool, group))
                .filter(part -> part.size() > 0)
                .toList();
    }

    private Map<Object, NodePool> byLabel(String label) {
        return pools.by(label, node -> node.spec().labels().get(label));
    }

    /** In the order of their first nodes' names. */
    private List<DeviceType> typesPresent() {
        return byTypes.values().stream()
                .map(pool -> emptyNode(pool.node(0)))
                .sorted(NodeState.BY_NAME)
                .flatMap(node -> node.spec().deviceTypes().stream())
                .distinct()
                .toList();
    }

    private void changed() {
        filter = null;
        generation++;
        ofType.clear();
        deviceKinds.clear();
    }

    private int enter(NodeSpec spec) {
        int index = emptyNodes.size();
        emptyNodes.add(NodeState.empty(index, spec));
        entries.add(NOT_LAID_OUT);
        indexByName.put(spec.name(), index);
        return index;
    }

    private int kindOf(Object description) {
        return kinds.computeIfAbsent(description, unused -> kinds.size());
    }
}
