package dev.docket.schedule.queue;

import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.Steps;
import dev.docket.schedule.placement.plan.ReplicaNeed;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways in which a job's replicas can be given device types. Each becomes a plan, so all that follows counts each replica by its own type. */
final class TypeChoices {
    /** Past so many ways, a role that mixes types is split in coarser steps. */
    private static final int MOST = 512;

    /** For each role, the type of each replica that it needs. Null for a replica without devices. */
    record Choice(List<List<@Nullable DeviceType>> byRole) {
        /** With that of the largest role first. */
        List<DeviceType> types() {
            List<DeviceType> types = new ArrayList<>(1);
            for (List<@Nullable DeviceType> ofRole : byRole) {
                for (DeviceType type : ofRole) {
                    if (type != null && !types.contains(type)) {
                        types.add(type);
                    }
                }
            }
            return types;
        }
    }

    private final Placer whenEmpty;
    private final Inventory inventory;
    private final JobState job;
    private final Steps steps;
    private final BiFunction<JobSpec.Role, DeviceType, ReplicaNeed> need;
    private final List<JobSpec.Role> withDevices;

    TypeChoices(Placer whenEmpty, JobState job, Steps steps, BiFunction<JobSpec.Role, DeviceType, ReplicaNeed> need) {
        this.whenEmpty = whenEmpty;
        this.inventory = whenEmpty.cluster.inventory();
        this.job = job;
        this.steps = steps;
        this.need = need;
        this.withDevices = steps.roles.stream()
                .filter(role -> role.resources().wantsDevices())
                .toList();
    }

    /** Those with the fewest types first. */
    List<Choice> all() {
        if (withDevices.isEmpty()) {
            return List.of(allOn(null));
        }
        List<DeviceType> common = new ArrayList<>(withDevices.stream()
                .filter(role -> !role.resources().deviceTypes().isEmpty())
                .findFirst()
                .map(this::accepted)
                .orElse(inventory.types()));
        common.removeIf(type -> withDevices.stream()
                .map(role -> role.resources().deviceTypes())
                .anyMatch(named -> !named.isEmpty() && !named.contains(type)));
        Stream<Choice> onOneType = common.stream().map(this::allOn);
        if (job.spec().mixTypes()) {
            List<Choice> mixed = Stream.concat(onOneType, combine(this::mixtures))
                    .distinct()
                    .sorted(Comparator.comparingInt(choice -> choice.types().size()))
                    .toList();
            return mixed.isEmpty() ? combine(this::onEachType).toList() : mixed;
        }
        boolean split = withDevices.size() > 1
                && (common.isEmpty()
                        || withDevices.stream().noneMatch(role -> selected(role).isEmpty()))
                && common.stream().noneMatch(type -> withDevices.stream().allMatch(role -> selects(role, type)));
        return (split ? combine(this::onEachType) : onOneType).toList();
    }

    private Choice allOn(@Nullable DeviceType type) {
        return new Choice(steps.roles.stream()
                .map(role -> on(role, role.resources().wantsDevices() ? type : null))
                .toList());
    }

    private List<@Nullable DeviceType> on(JobSpec.Role role, @Nullable DeviceType type) {
        return Collections.<@Nullable DeviceType>nCopies(steps.needed(role), type);
    }

    /** Every combination of the ways of the roles with devices. */
    private Stream<Choice> combine(Function<JobSpec.Role, List<List<@Nullable DeviceType>>> waysOf) {
        List<List<List<@Nullable DeviceType>>> all = List.of(List.of());
        for (JobSpec.Role role : steps.roles) {
            List<List<@Nullable DeviceType>> ways =
                    role.resources().wantsDevices() ? waysOf.apply(role) : List.of(on(role, null));
            all = all.stream()
                    .flatMap(earlier -> ways.stream()
                            .map(way -> Stream.concat(earlier.stream(), Stream.of(way))
                                    .toList()))
                    .limit(MOST)
                    .toList();
        }
        return all.stream().map(Choice::new);
    }

    /** A role that no node suits keeps the types that it accepts, so that the job is told what it lacks. */
    private List<List<@Nullable DeviceType>> onEachType(JobSpec.Role role) {
        List<DeviceType> selected = selected(role);
        return (selected.isEmpty() ? accepted(role) : selected)
                .stream().map(type -> on(role, type)).toList();
    }

    private List<List<@Nullable DeviceType>> mixtures(JobSpec.Role role) {
        int replicas = steps.needed(role);
        Map<DeviceType, Integer> places = new LinkedHashMap<>();
        for (DeviceType type : selected(role)) {
            ReplicaNeed its = need.apply(role, type);
            NodePool allowed =
                    inventory.filter(inventory.nodesOf(type), its.request()).allowed();
            places.put(
                    type,
                    its.verdict().refusals().any() ? 0 : whenEmpty.room.places(job, allowed, its.request(), replicas));
        }
        long roles =
                withDevices.stream().filter(each -> selected(each).size() > 1).count();
        int most = Math.max(places.size(), (int) Math.pow(MOST, 1.0 / Math.max(1, roles)));
        for (int grain = 1; ; grain *= 2) {
            List<List<@Nullable DeviceType>> ways = split(List.copyOf(places.entrySet()), replicas, grain, most + 1);
            if (ways.size() <= most || grain > replicas) {
                return ways.subList(0, Math.min(most, ways.size()));
            }
        }
    }

    /** Up to {@code most} ways. A type takes as many replicas as it has places for, or as few as it must, or a multiple of the grain. */
    private static List<List<@Nullable DeviceType>> split(
            List<Map.Entry<DeviceType, Integer>> places, int replicas, int grain, int most) {
        if (places.isEmpty()) {
            return replicas == 0 ? List.of(List.of()) : List.of();
        }
        List<Map.Entry<DeviceType, Integer>> others = places.subList(1, places.size());
        int high = Math.min(replicas, places.get(0).getValue());
        int low = Math.max(
                0, replicas - others.stream().mapToInt(Map.Entry::getValue).sum());
        List<List<@Nullable DeviceType>> ways = new ArrayList<>();
        for (int count = high; count >= low && ways.size() < most; count--) {
            if (count == high || count == low || count % grain == 0) {
                for (List<@Nullable DeviceType> rest : split(others, replicas - count, grain, most - ways.size())) {
                    List<@Nullable DeviceType> way = new ArrayList<>(
                            Collections.nCopies(count, places.get(0).getKey()));
                    way.addAll(rest);
                    ways.add(way);
                }
            }
        }
        return ways;
    }

    private List<DeviceType> accepted(JobSpec.Role role) {
        List<DeviceType> named = role.resources().deviceTypes();
        return named.isEmpty() ? inventory.types() : named.stream().distinct().toList();
    }

    private List<DeviceType> selected(JobSpec.Role role) {
        return accepted(role).stream().filter(type -> selects(role, type)).toList();
    }

    /** Cordons and taints do not count, so that they never part the roles of a job. */
    private boolean selects(JobSpec.Role role, DeviceType type) {
        if (inventory.lane(type) == null) {
            return false;
        }
        ResourceRequest request = need.apply(role, type).request();
        return inventory
                .nodesOf(type)
                .nodes()
                .mapToObj(inventory::emptyNode)
                .anyMatch(node -> node.spec()
                        .labels()
                        .entrySet()
                        .containsAll(request.selector().entrySet()));
    }
}
