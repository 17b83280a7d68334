package dev.docket.schedule.placement;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.TimedVeto;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.node.NetworkDomain;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds where whole jobs go in one ledger. It tries places in transactions of its own, and leaves the ledger as it was. */
public final class Placer {
    /** Of the plans that mix device types and fit, so many are compared. */
    private static final int FEW_MIXTURES = 4;

    public final ClusterState cluster;
    public final Ledger ledger;
    public final FreeRoom room;
    public final OptionRanker ranker;
    public final LastNodes lastNodes = new LastNodes(this);
    public final Arranger arranger = new Arranger(this);

    final PolicyRules rules;

    private final @Nullable Placer whenEmpty;
    final NodeFinder finder;
    private @Nullable EvaluationContext lastAsker;

    /** With a placer of its own for the same nodes when nothing runs on them. */
    public Placer(ClusterState cluster, PolicyRules rules) {
        this(cluster, cluster.ledger(), rules, ofEmpty(cluster.emptied(), rules));
    }

    private Placer(ClusterState cluster, Ledger ledger, PolicyRules rules, @Nullable Placer whenEmpty) {
        this.cluster = cluster;
        this.ledger = ledger;
        this.rules = rules;
        this.whenEmpty = whenEmpty;
        this.room = new FreeRoom(ledger, cluster.inventory());
        this.ranker = new OptionRanker(rules);
        this.finder =
                new NodeFinder(ledger, cluster.inventory(), room, whenEmpty == null ? room : whenEmpty.room, rules);
    }

    private static Placer ofEmpty(ClusterState empty, PolicyRules rules) {
        return new Placer(empty, empty.ledger(), rules, null);
    }

    /** For the cluster as it would be if every running job ended. */
    public Placer whenEmpty() {
        return whenEmpty == null ? this : whenEmpty;
    }

    /** For another view of the same cluster. */
    public Placer in(Ledger preview) {
        return new Placer(cluster, preview, rules, whenEmpty());
    }

    /** A turn asks for it many times, so the last one is kept. */
    public EvaluationContext about(JobState job) {
        if (lastAsker == null || lastAsker.job() != job) {
            lastAsker = new EvaluationContext(cluster, ledger, job);
        }
        return lastAsker;
    }

    /** Drops the ratings of nodes, for a round at whose time the rules may rate them differently. */
    public void forgetRatings() {
        finder.forget();
        whenEmpty().finder.forget();
    }

    /** The best place for one more replica, or null. */
    public @Nullable Choice best(JobState job, ReplicaShape shape) {
        EvaluationContext asking = about(job).asking(shape.replica);
        RatedNode rated = finder.best(asking, shape);
        if (rated == null) {
            return null;
        }
        return lastNodes.areCounted()
                ? lastNodes.best(job, shape, rated.node())
                : ranker.best(asking, shape.request, rated.node());
    }

    /** Like {@link #find} without victims, but the job's last nodes count if the rules prefer them. That never costs it a replica. */
    public @Nullable Assignment findInFreeRoom(JobState job, List<Plan> plans, ToIntFunction<Plan> mostSurplus) {
        Assignment found = find(job, plans, List.of(), mostSurplus);
        return found == null ? null : lastNodes.orElse(job, plans, mostSurplus, found);
    }

    /** Whether the replicas that the job needs would fit by one of the plans if these victims left. */
    public boolean fits(JobState job, List<Plan> plans, List<Victim> without) {
        try (Transaction trial = ledger.begin()) {
            trial.evict(without);
            return plans.stream().anyMatch(plan -> fits(job, plan));
        }
    }

    /** Where the job would go with just the replicas that it needs, or null. */
    public @Nullable Assignment find(JobState job, List<Plan> plans, List<Victim> without) {
        return find(job, plans, without, plan -> 0);
    }

    /** Where the job would go if these victims left, with up to so many surplus replicas, or null. */
    public @Nullable Assignment find(
            JobState job, List<Plan> plans, List<Victim> without, ToIntFunction<Plan> mostSurplus) {
        return plans.isEmpty() || plans.get(0).network.wishes().isEmpty()
                ? findAnywhere(job, plans, without, mostSurplus)
                : new PreferredDomains(this, job, without).find(plans, mostSurplus);
    }

    /** Like {@link #find}, as if the job preferred no domains. */
    public @Nullable Assignment findAnywhere(
            JobState job, List<Plan> plans, List<Victim> without, ToIntFunction<Plan> mostSurplus) {
        if (plans.isEmpty()) {
            return null;
        }
        Plan any = plans.get(0);
        return without.isEmpty()
                        && !any.isGang()
                        && any.surplus.isEmpty()
                        && any.network.ties().isEmpty()
                ? findForOneReplica(job, plans)
                : leastEffort(job, plans, without, (some, effort) -> bestLane(job, some, effort, mostSurplus));
    }

    /** The plan in each domain that could hold all its replicas, or just the plan if it needs none. */
    public SortedMap<NetworkDomain, Plan> variantsOf(Plan plan) {
        if (plan.domains != null) {
            return plan.domains;
        }
        SortedMap<NetworkDomain, Plan> variants = new TreeMap<>();
        if (plan.network.aroundAll().isEmpty()) {
            variants.put(new NetworkDomain(List.of(), List.of()), plan);
        } else {
            room.domains(plan.first, plan.network.aroundAll())
                    .byName
                    .forEach(domain -> variants.put(domain.name, plan.inDomain(domain.nodes)));
        }
        return variants;
    }

    /** Whether a rule may keep the replica off some node, as that node is now or when it is empty. */
    public boolean mayVeto(JobState job, ReplicaShape shape) {
        EvaluationContext asking = about(job).asking(shape.replica);
        return !rules.candidate.remembers()
                || shape.allowed.size() <= FreeRoom.FEW_NODES
                || (!finder.offersAnyPlace(asking, shape)
                        && (finder.anyVeto(asking, shape) || whenEmpty().finder.anyVeto(asking, shape)));
    }

    /** Whether no replica of these plans would have a place on the node, even if nothing ran there. */
    public boolean isClosedTo(JobState job, List<Plan> plans, int node) {
        NodeState empty = cluster.inventory().emptyNode(node);
        return plans.stream()
                .flatMap(plan -> plan.roles.stream())
                .allMatch(role ->
                        ranker.best(whenEmpty().about(job).asking(role.shape().replica), role.shape().request, empty)
                                == null);
    }

    /** Books replicas one by one, each in its best place, until one finds none. Answers the places of the others. */
    public List<Choice> placeInTurn(Transaction trial, JobState job, List<ReplicaShape> replicas) {
        List<Choice> choices = new ArrayList<>();
        int placed = ledger.bookingsOf(job.index()).size();
        for (ReplicaShape shape : replicas) {
            Choice choice = best(job, shape);
            if (choice == null || !trial.allocate(choice.booking(job, placed + choices.size(), shape))) {
                break;
            }
            choices.add(choice);
        }
        return choices;
    }

    /** Those that keep the replica off a node that has the room. */
    Set<TimedVeto> timedVetoes(JobState job, ReplicaShape shape) {
        return finder.verdicts(about(job).asking(shape.replica), shape).stream()
                .flatMap(verdict -> verdict.timedVetoes().stream())
                .collect(Collectors.toSet());
    }

    boolean offersAnyPlace(JobState job, ReplicaShape shape) {
        return finder.offersAnyPlace(about(job).asking(shape.replica), shape);
    }

    /** Whether the replicas that the job needs fit by this plan, as the ledger stands. */
    public boolean fits(JobState job, Plan plan) {
        if (plan.domains != null) {
            return room.holdsEachRole(job, plan) && plan.variants().stream().anyMatch(variant -> fits(job, variant));
        }
        if (!plan.network.ties().isEmpty()) {
            return room.holdsEachRole(job, plan) && place(job, plan, Effort.ANY_PLACE, 0) != null;
        }
        ReplicaShape shape = plan.first;
        if (!plan.isGang()) {
            EvaluationContext asking = about(job).asking(shape.replica);
            BitSet closedModels = new BitSet(0);
            return room.anyWithRoom(job, shape.allowed, shape.request, node -> {
                int model = cluster.inventory().model(node);
                if (closedModels.get(model)) {
                    return false;
                }
                boolean offered = ranker.offersAPlace(asking, shape.request, node);
                closedModels.set(model, !offered && ranker.vetoesModel(asking, shape.request, node));
                return offered;
            });
        }
        return room.holdsEachRole(job, plan)
                && ((!plan.hasUnlikeReplicas() && offersAnyPlace(job, shape))
                        || arranger.arrange(job, plan, Effort.ANY_PLACE, 0) != null);
    }

    /** Most jobs come this way, which spares them a trial. */
    private @Nullable Assignment findForOneReplica(JobState job, List<Plan> plans) {
        EvaluationContext asker = about(job);
        NodeFinder.Found found = finder.best(asker, plans);
        if (found == null) {
            return null;
        }
        ReplicaShape shape = found.plan().first;
        Choice choice = ranker.best(asker.asking(shape.replica), shape.request, found.node(), found.uniform());
        return new Assignment(found.plan(), List.of(Objects.requireNonNull(choice)), List.of());
    }

    /** Other arrangements of a gang are tried only if largest first fails in every lane, and a role mixes types only if it must. */
    @Nullable Assignment leastEffort(
            JobState job,
            List<Plan> plans,
            List<Victim> without,
            BiFunction<List<Plan>, Effort, @Nullable Assignment> search) {
        List<Plan> pure = job.spec().mixTypes()
                ? plans.stream().filter(plan -> !plan.mixesTypes()).toList()
                : plans;
        Assignment found = inAnyArrangement(pure, without, search);
        return found != null || pure.size() == plans.size()
                ? found
                : inAnyArrangement(
                        plans.stream()
                                .filter(plan -> plan.mixesTypes() && fits(job, List.of(plan), without))
                                .limit(FEW_MIXTURES)
                                .toList(),
                        without,
                        search);
    }

    private static @Nullable Assignment inAnyArrangement(
            List<Plan> plans, List<Victim> without, BiFunction<List<Plan>, Effort, @Nullable Assignment> search) {
        Assignment found = plans.isEmpty() ? null : search.apply(plans, new Effort(without, false, true));
        return found == null
                        && !plans.isEmpty()
                        && (plans.get(0).hasUnlikeReplicas()
                                || plans.get(0).network.choosesInside())
                ? search.apply(plans, new Effort(without, true, true))
                : found;
    }

    @Nullable Assignment bestLane(JobState job, List<Plan> plans, Effort effort, ToIntFunction<Plan> mostSurplus) {
        Assignment best = null;
        for (Plan plan : plans) {
            best = Best.of(best, place(job, plan, effort, plan.usable(mostSurplus.applyAsInt(plan))), Assignment.ORDER);
        }
        return best;
    }

    private @Nullable Assignment place(JobState job, Plan plan, Effort effort, int mostSurplus) {
        return plan.network.aroundAll().isEmpty()
                ? arranger.arrange(job, plan, effort, mostSurplus)
                : new DomainChoice(this, job, effort, 1)
                        .best(List.of(plan), mostSurplus, effort.ranked() ? Integer.MAX_VALUE : 0);
    }
}
