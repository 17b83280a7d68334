package dev.docket.schedule.placement;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Neighbourhood;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.ResourceRequest;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NodeIndex;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Finds the node that the rules rank best for one replica, and always answers as a scan of all nodes would. If the rules order
 * the nodes alike for every request, it takes the first that fits from one index for that order. Otherwise it has them rated.
 */
final class NodeFinder {
    /** Bounds the memory of the indexes of ratings. */
    private static final int MOST_RATED_NODES = 2_000_000;

    /** A node, the plan by which a job would go there, and what is known of the rules' ranking. */
    record Found(NodeState node, Plan plan, @Nullable UniformRanking uniform) {}

    private record OrderedPool(NodeOrder order, NodePool pool) {}

    /**
     * How one class of jobs finds a node for one shape.
     *
     * @param ordered empty unless the order of nodes is the same for every request
     * @param shared for all the shapes with the same device demand
     */
    private record Method(
            @Nullable UniformRanking uniform, List<NodeIndex<double[]>> ordered, NodeRatings shared, NodeRatings own) {}

    /** What is known for the jobs that the rules cannot tell apart. */
    private record JobClass(
            Map<ReplicaShape, Method> methods,
            Map<Object, Method> byDeviceDemand,
            Map<List<Plan>, Optional<AllLanes>> allLanes) {}

    private final Ledger ledger;
    private final Inventory inventory;
    private final FreeRoom room;
    private final FreeRoom whenEmpty;
    private final OptionRanker ranker;
    private final boolean reusesVerdicts;
    private final ByJobClass<JobClass> classes;
    private final Map<OrderedPool, NodeIndex<double[]>> orderedPools = new HashMap<>();
    private int generation;

    NodeFinder(Ledger ledger, Inventory inventory, FreeRoom room, FreeRoom whenEmpty, PolicyRules rules) {
        this.ledger = ledger;
        this.inventory = inventory;
        this.room = room;
        this.whenEmpty = whenEmpty;
        this.ranker = new OptionRanker(rules);
        this.reusesVerdicts = rules.candidate.remembers();
        this.classes = new ByJobClass<>(
                () -> new JobClass(new HashMap<>(), new HashMap<>(), new HashMap<>()), rules.candidate, rules.option);
    }

    /** The best node in any of the lanes of a job with one replica, or null. */
    @Nullable Found best(EvaluationContext asker, List<Plan> plans) {
        Optional<AllLanes> all = plans.size() == 1
                        || plans.get(0).first.request.neighbourhood().hasPreferences()
                        || !reusesVerdicts
                        || inventory.everyNode().isSmall()
                ? Optional.empty()
                : classOf(asker).allLanes().computeIfAbsent(Plan.originalsOf(plans), unused -> allLanes(asker, plans));
        if (all.isPresent()) {
            return all.get().best(asker.job(), plans);
        }
        RatedNode best = null;
        Plan chosen = plans.get(0);
        for (Plan plan : plans) {
            RatedNode rated = best(asker.asking(plan.first.replica), plan.first);
            if (rated != null && (best == null || RatedNode.ORDER.compare(rated, best) < 0)) {
                best = rated;
                chosen = plan;
            }
        }
        return best == null ? null : new Found(best.node(), chosen, null);
    }

    /** Null if no node has a place for the replica that {@code asking} is about. */
    @Nullable RatedNode best(EvaluationContext asking, ReplicaShape shape) {
        if (!reusesVerdicts || shape.allowed.size() <= FreeRoom.FEW_NODES) {
            return scan(asking, shape);
        }
        RatedNode best = null;
        Method method = methodFor(asking, shape);
        if (shape.isConstrained()) {
            return method.ordered().isEmpty() ? scan(asking, shape) : bestBesideOthers(asking, shape, method);
        }
        if (method.ordered().isEmpty()) {
            return bestRated(asking, shape, method);
        }
        for (NodeIndex<double[]> index : method.ordered()) {
            NodeState node = index.firstFit(asking.job().index(), shape.request);
            best = node == null ? best : RatedNode.better(best, node, rate(asking, shape, method.uniform(), node));
        }
        return best;
    }

    /** Whether the rules give the replica a place on every node that has the room. False where that is not known. */
    boolean offersAnyPlace(EvaluationContext asking, ReplicaShape shape) {
        return reusesVerdicts
                && !shape.isConstrained()
                && methodFor(asking, shape).uniform() != null;
    }

    /** Whether the rules keep the replica off some node that has the room. */
    boolean anyVeto(EvaluationContext asking, ReplicaShape shape) {
        return verdicts(asking, shape).stream()
                .anyMatch(verdict -> verdict.vetoes().any());
    }

    /** What the rules say of the nodes that have the room, with one verdict for idle nodes that they cannot tell apart. */
    List<Verdict.Candidate> verdicts(EvaluationContext asking, ReplicaShape shape) {
        List<Verdict.Candidate> verdicts = new ArrayList<>();
        room.forEachDistinct(asking.job(), shape, node -> {
            ranker.read.clear();
            verdicts.add(ranker.verdictOn(asking.on(node.seenBy(shape.request))));
            return !ranker.read.contains(Reading.Scope.NODE_IDENTITY);
        });
        return verdicts;
    }

    void forget() {
        classes.forget();
        room.indexedForOthers = 0;
    }

    private JobClass classOf(EvaluationContext asker) {
        if (generation != inventory.generation() || room.indexedForOthers > MOST_RATED_NODES) {
            generation = inventory.generation();
            forget();
        }
        return classes.of(asker);
    }

    /** For a few nodes. Where the rules have read no more than a node's model, the next of that model needs no questions. */
    private @Nullable RatedNode scan(EvaluationContext asking, ReplicaShape shape) {
        RatedNode best = null;
        Ranking known = null;
        int knownFor = -1;
        for (int position = 0; position < shape.allowed.size(); position++) {
            NodeState node = ledger.node(shape.allowed.node(position));
            if (!admits(node, asking, shape)) {
                continue;
            }
            if (known == null || knownFor != inventory.model(node)) {
                known = reusesVerdicts ? ranker.rankingOfModel(asking, shape.request, node) : null;
                knownFor = inventory.model(node);
            }
            best = RatedNode.better(
                    best,
                    node,
                    known == null ? rate(asking, shape, null, node) : known.onNode(node.seenBy(shape.request), asking));
        }
        return best;
    }

    /** Goes through the nodes in order, as far as the first that other replicas allow and that none is preferred to. */
    private @Nullable RatedNode bestBesideOthers(EvaluationContext asking, ReplicaShape shape, Method method) {
        Neighbourhood own = shape.request.neighbourhood();
        double most = own.hasPreferences() ? ledger.neighbours().mostPreference(own) : 0;
        @Nullable RatedNode[] best = {null};
        for (NodeIndex<double[]> index : method.ordered()) {
            index.first(shape.request, node -> {
                if (!admits(node, asking, shape)) {
                    return false;
                }
                best[0] = RatedNode.better(best[0], node, rate(asking, shape, method.uniform(), node));
                return !own.hasPreferences() || ledger.neighbours().preference(own, node) >= most;
            });
        }
        return best[0];
    }

    private static boolean admits(NodeState node, EvaluationContext asking, ReplicaShape shape) {
        return node.shortfall(asking.job().index(), shape.request) == null
                && OptionRanker.conflict(asking, shape.request, node) == null;
    }

    private Method methodFor(EvaluationContext asking, ReplicaShape shape) {
        JobClass its = classOf(asking);
        Method method = its.methods().get(shape.original);
        if (method == null) {
            Object demand = shape.deviceDemand();
            Method kin = its.byDeviceDemand().get(demand);
            if (kin != null && kin.uniform() != null && kin.uniform().holdsForAnyAmounts()) {
                method = new Method(kin.uniform(), kin.ordered(), kin.shared(), new NodeRatings(true));
            } else {
                method = probe(asking, shape, kin == null ? new NodeRatings(false) : kin.shared());
                its.byDeviceDemand().put(demand, method);
            }
            its.methods().put(shape.original, method);
        }
        return method;
    }

    private Method probe(EvaluationContext asking, ReplicaShape shape, NodeRatings shared) {
        UniformRanking uniform = UniformRanking.probe(asking, shape, whenEmpty, ranker);
        NodeOrder order = orderOf(uniform, shape);
        List<NodePool> pools = order == null
                ? List.of()
                : order.isPerCpuCapacity() ? inventory.byCpuCapacity(shape.allowed) : List.of(shape.allowed);
        return new Method(
                uniform,
                pools.stream()
                        .map(pool -> indexOf(Objects.requireNonNull(order), pool))
                        .toList(),
                shared,
                new NodeRatings(true));
    }

    /** Null unless the order of nodes is the same for every request. */
    private @Nullable NodeOrder orderOf(@Nullable UniformRanking uniform, ReplicaShape shape) {
        // A replica sees less capacity on a node with devices that it cannot use, for their type, their attributes or
        // the network.
        return uniform == null
                        || inventory.anyMixed()
                        || shape.request.selectsDevices()
                        || (shape.request.networked() && inventory.anyOffNetwork())
                ? null
                : NodeOrder.of(uniform.ranking());
    }

    /** Empty unless the rules rank the nodes of all these lanes alike. */
    private Optional<AllLanes> allLanes(EvaluationContext asker, List<Plan> plans) {
        ResourceRequest request = plans.get(0).first.request;
        List<UniformRanking> rankings = new ArrayList<>(plans.size());
        NodeOrder order = null;
        for (Plan plan : plans) {
            UniformRanking uniform =
                    methodFor(asker.asking(plan.first.replica), plan.first).uniform();
            order = orderOf(uniform, plan.first);
            if (uniform == null
                    || order == null
                    || order.isPerCpuCapacity()
                    || plan.first.request.portions() != request.portions()) {
                return Optional.empty();
            }
            if (!rankings.isEmpty()
                    && !rankings.get(0)
                            .ranking()
                            .terms()
                            .equals(uniform.ranking().terms())) {
                return Optional.empty();
            }
            rankings.add(uniform);
        }
        NodePool allowed = inventory.filter(inventory.everyNode(), request).allowed();
        return Optional.of(new AllLanes(
                        ledger, inventory, indexOf(Objects.requireNonNull(order), allowed), plans, rankings))
                .filter(all -> !all.hasOthersInTheWay(whenEmpty));
    }

    private NodeIndex<double[]> indexOf(NodeOrder order, NodePool pool) {
        return orderedPools.computeIfAbsent(new OrderedPool(order, pool), unused -> order.index(ledger, pool));
    }

    private @Nullable RatedNode bestRated(EvaluationContext asking, ReplicaShape shape, Method method) {
        Function<NodeState, @Nullable Rank> rate = node -> rate(asking, shape, method.uniform(), node);
        NodeRatings shared = method.shared();
        RatedNode best = shared.restOnAmounts ? null : shared.best(room, asking.job(), shape, rate, ranker.read);
        return shared.restOnAmounts ? method.own().best(room, asking.job(), shape, rate, ranker.read) : best;
    }

    /** Null if the node has no place. It adds what the rating rests on to the ranker's record. */
    private @Nullable Rank rate(
            EvaluationContext asking, ReplicaShape shape, @Nullable UniformRanking uniform, NodeState node) {
        if (uniform == null) {
            Choice choice = ranker.best(asking, shape.request, node);
            return choice == null ? null : choice.rank();
        }
        ranker.read.addAll(uniform.scopes());
        return uniform.ranking().onNode(node.seenBy(shape.request), asking);
    }
}
