package dev.docket.schedule.placement.plan;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.state.QuotaMeter;
import dev.docket.state.node.Lane;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A whole job on one choice of device types: its replicas in the order in which they are placed, the largest first. */
public final class Plan {

    /** Replicas of one shape that follow each other. */
    public record Role(ReplicaShape shape, int replicas) {}

    /** Those of all its device types, with that of its largest role first. */
    public final List<Lane> lanes;

    /** Those that the job cannot start without. */
    public final List<ReplicaShape> replicas;

    /** The same replicas, role by role. */
    public final List<Role> roles = new ArrayList<>(1);

    /** The shape of the largest role. */
    public final ReplicaShape first;

    /** The replicas that the job takes as well if they fit. */
    public final List<ReplicaShape> surplus;

    public final Network network;

    /**
     * The same job in each domain that may hold all its replicas, as far as it fits them when they are empty; or if it fits none, in
     * all of them. Null unless they have been worked out.
     */
    public final @Nullable SortedMap<NetworkDomain, Plan> domains;

    public final List<String> gangRules;

    /** The numbers of surplus replicas that it can run with, in ascending order. Empty if any number will do. */
    private final List<Integer> stops;

    /** The plan of which it is a copy with other neighbours, or else itself. */
    private Plan original = this;

    private double @Nullable [] demand;

    /** {@code steps} has the surplus replicas in the groups that are only taken whole. */
    public Plan(
            List<Lane> lanes,
            List<ReplicaShape> replicas,
            List<List<ReplicaShape>> steps,
            Network network,
            List<String> gangRules) {
        this(lanes, replicas, steps.stream().flatMap(List::stream).toList(), stopsOf(steps), network, null, gangRules);
    }

    private Plan(
            List<Lane> lanes,
            List<ReplicaShape> replicas,
            List<ReplicaShape> surplus,
            List<Integer> stops,
            Network network,
            @Nullable SortedMap<NetworkDomain, Plan> domains,
            List<String> gangRules) {
        this.lanes = lanes;
        this.stops = stops;
        this.network = network;
        this.replicas = replicas;
        this.first = replicas.get(0);
        this.surplus = surplus;
        this.domains = domains;
        this.gangRules = gangRules;
        for (int from = 0, to = 1; to <= replicas.size(); to++) {
            if (to == replicas.size() || replicas.get(to) != replicas.get(from)) {
                roles.add(new Role(replicas.get(from), to - from));
                from = to;
            }
        }
    }

    /** The nodes of the plans' lanes. A role without devices may use every node, whatever the plan's own lane. */
    public static IntStream nodesOf(List<Plan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.roles.stream())
                .map(role -> role.shape().scope)
                .distinct()
                .flatMapToInt(NodePool::nodes);
    }

    /** What holds for a job whatever its neighbours can be kept under these. */
    public static List<Plan> originalsOf(List<Plan> plans) {
        if (plans.get(0).original == plans.get(0)) {
            return plans;
        }
        List<Plan> originals = new ArrayList<>(plans.size());
        plans.forEach(plan -> originals.add(plan.original));
        return originals;
    }

    Plan copy(UnaryOperator<ReplicaShape> withOtherNeighbours) {
        Plan copy = with(withOtherNeighbours);
        copy.original = original;
        return copy;
    }

    /** With other shapes, one for one, in its domains too. */
    public Plan with(UnaryOperator<ReplicaShape> change) {
        return new Plan(
                lanes,
                changed(replicas, change),
                changed(surplus, change),
                stops,
                network,
                inDomains(variant -> variant.with(change)),
                gangRules);
    }

    /** With the replicas of some roles on these nodes only. */
    public Plan confining(Network.Roles some, NodePool nodes) {
        return with(shape -> some.include(shape.request) ? shape.within(nodes) : shape);
    }

    /** On the nodes of one domain that is to hold all its replicas. */
    public Plan inDomain(NodePool nodes) {
        UnaryOperator<ReplicaShape> change = shape -> shape.within(nodes);
        return new Plan(
                lanes, changed(replicas, change), changed(surplus, change), stops, network.inside(), null, gangRules);
    }

    public Plan within(SortedMap<NetworkDomain, Plan> its) {
        return new Plan(lanes, replicas, surplus, stops, network, its, gangRules);
    }

    public Plan under(Network other) {
        return new Plan(lanes, replicas, surplus, stops, other, null, gangRules);
    }

    /** Just these replicas, as if they were a job. */
    public Plan of(List<ReplicaShape> some, Network between) {
        List<Lane> theirs = lanes.size() == 1
                ? lanes
                : lanes.stream()
                        .filter(lane ->
                                some.stream().anyMatch(shape -> Objects.equals(shape.request.type(), lane.type())))
                        .toList();
        return new Plan(theirs.isEmpty() ? lanes : theirs, some, List.of(), List.of(), between, null, gangRules);
    }

    /** With so many of the surplus replicas after those that it needs, and no others. */
    public Plan taking(int count) {
        return count == 0
                ? this
                : of(
                        Stream.concat(replicas.stream(), surplus.stream().limit(count))
                                .toList(),
                        network);
    }

    /** As a job that cannot start without as many of so many surplus replicas as it can run with. The rest stay surplus. */
    public Plan needing(int count) {
        int taken = usable(count);
        if (taken <= 0) {
            return this;
        }
        List<ReplicaShape> inOrder = roles.stream().map(Role::shape).toList();
        return new Plan(
                lanes,
                Stream.concat(replicas.stream(), surplus.stream().limit(taken))
                        .sorted(Comparator.comparingInt(inOrder::indexOf))
                        .toList(),
                surplus.subList(taken, surplus.size()),
                stops.stream()
                        .filter(stop -> stop > taken)
                        .map(stop -> stop - taken)
                        .toList(),
                network,
                inDomains(variant -> variant.needing(taken)),
                gangRules);
    }

    /** The most surplus replicas, up to so many, that make whole steps. */
    public int usable(int most) {
        if (stops.isEmpty()) {
            return Math.min(most, surplus.size());
        }
        int found = Collections.binarySearch(stops, most);
        return found >= 0 ? most : found == -1 ? 0 : stops.get(-found - 2);
    }

    /** Whether each surplus replica may go wherever it fits, whatever becomes of the next. */
    public boolean growsFreely() {
        return stops.isEmpty() && network.ties().isEmpty();
    }

    /** The plan for each of its domains, or this one if they have not been worked out. */
    public Collection<Plan> variants() {
        return domains == null ? List.of(this) : domains.values();
    }

    /** Whether the two have the same shapes in the same domains. */
    public boolean isLike(Plan other) {
        return replicas.equals(other.replicas)
                && surplus.equals(other.surplus)
                && stops.equals(other.stops)
                && network.equals(other.network)
                && Objects.equals(domains, other.domains);
    }

    public boolean isConstrained() {
        return first.isConstrained()
                || (roles.size() > 1
                        && roles.stream().anyMatch(role -> role.shape().isConstrained()));
    }

    /** Whether a job that leaves can take a place away from this one. */
    public boolean needsOthers() {
        return roles.stream()
                .anyMatch(role -> role.shape().request.neighbourhood().needsOthers());
    }

    /** Whether it has replicas of this role on this type, which is null for none. */
    public boolean puts(ResourceRequest replica) {
        return roles.stream()
                .map(role -> role.shape().request)
                .anyMatch(own ->
                        Objects.equals(own.role(), replica.role()) && Objects.equals(own.type(), replica.type()));
    }

    /** Whether it needs no other device types than these. */
    public boolean staysOn(Set<DeviceType> types) {
        return lanes.stream().allMatch(lane -> lane.type() == null || types.contains(lane.type()));
    }

    /** Whether one of its roles runs on several device types. */
    public boolean mixesTypes() {
        return lanes.size() > 1
                && roles.stream()
                                .map(role -> role.shape().request.role())
                                .distinct()
                                .count()
                        < roles.size();
    }

    public boolean isGang() {
        return replicas.size() > 1;
    }

    public boolean hasUnlikeReplicas() {
        return roles.size() > 1;
    }

    /** The device capacity that its needed replicas take. */
    public long portions() {
        return roles.stream()
                .mapToLong(role -> role.replicas() * role.shape().request.portions())
                .sum();
    }

    /** The part of that which is of this replica's type. */
    public long portionsLike(ReplicaShape shape) {
        long sum = 0;
        for (Role role : roles) {
            sum += Objects.equals(role.shape().request.type(), shape.request.type())
                    ? role.replicas() * role.shape().request.portions()
                    : 0;
        }
        return sum;
    }

    /** What its needed replicas add to an account. Not to be changed. */
    public double[] demand(QuotaMeter meter) {
        if (demand == null) {
            double[] sum = meter.zero();
            roles.forEach(role -> meter.add(sum, role.replicas(), role.shape().request));
            demand = sum;
        }
        return demand;
    }

    /** The job in this plan's lane, where its quota's guarantee may or may not cover it. */
    public EvaluationContext contextOf(EvaluationContext asker) {
        return asker.job().account() == null
                ? asker
                : asker.demanding(demand(asker.cluster().accounts().meter()));
    }

    /** The rules that read its requests. */
    public Stream<String> rules() {
        return Stream.concat(roles.stream().flatMap(role -> role.shape().verdict.rules().stream()), gangRules.stream());
    }

    private @Nullable SortedMap<NetworkDomain, Plan> inDomains(UnaryOperator<Plan> change) {
        if (domains == null) {
            return null;
        }
        SortedMap<NetworkDomain, Plan> changed = new TreeMap<>(domains);
        changed.replaceAll((domain, variant) -> change.apply(variant));
        return changed;
    }

    private static List<ReplicaShape> changed(List<ReplicaShape> shapes, UnaryOperator<ReplicaShape> change) {
        if (shapes.size() < 2) {
            return shapes.isEmpty() ? shapes : List.of(change.apply(shapes.get(0)));
        }
        List<ReplicaShape> changed = new ArrayList<>(shapes.size());
        for (int i = 0; i < shapes.size(); i++) {
            changed.add(i > 0 && shapes.get(i) == shapes.get(i - 1) ? changed.get(i - 1) : change.apply(shapes.get(i)));
        }
        return changed;
    }

    private static List<Integer> stopsOf(List<List<ReplicaShape>> steps) {
        List<Integer> stops = new ArrayList<>();
        int taken = 0;
        for (List<ReplicaShape> step : steps) {
            taken += step.size();
            stops.add(taken);
        }
        return taken == steps.size() ? List.of() : stops;
    }
}
