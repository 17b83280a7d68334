package dev.docket.schedule.diagnose;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Remarks;
import dev.docket.kernel.Conflict;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Shortfall;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.Text;
import dev.docket.schedule.placement.Assignment;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.OptionRanker;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.SegmentSearch;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodeFilter;
import dev.docket.state.node.NodeIndex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the nodes of a lane say to one replica of a plan, with the replicas before it in place. */
public final class Survey {
    /** Why a node is out. A lasting cause is one that more free room on the node will not cure. */
    public record Cause(String text, List<String> rules, boolean lasting) {}

    /** The nodes that one cause rules out, and the one of them with the lowest name. */
    public static final class Tally {
        public final Cause cause;
        public NodeState first;
        public int nodes;

        private Tally(Cause cause, NodeState first) {
            this.cause = cause;
            this.first = first;
        }
    }

    private static final Cause NOT_OFFERED =
            new Cause("enough devices free, but no rule offers them", List.of(), false);

    public final ReplicaShape shape;
    public final List<Choice> places = new ArrayList<>();
    final Plan plan;

    /** How many of how many replicas are in place. */
    int replica;

    int replicas;

    /** Of the nodes that waiting might open, the one that lacks least. */
    @Nullable NodeState closest;

    /** Words for the domain that was surveyed, if the job is kept within one. */
    String within = "";

    private final Placer placer;
    private final EvaluationContext asking;
    private final Map<Cause, Tally> tallies = new HashMap<>();
    private final Map<Shortfall, Cause> shortages = new EnumMap<>(Shortfall.class);
    private final Map<Conflict, Cause> conflicts = new HashMap<>();
    private double distance = Double.POSITIVE_INFINITY;

    private Survey(Placer placer, JobState job, Plan plan, int replica, boolean everyNode) {
        this.placer = placer;
        this.plan = plan;
        this.replica = replica;
        this.replicas = plan.replicas.size();
        this.shape = plan.replicas.get(replica);
        this.asking = placer.about(job).asking(shape.replica);
        for (NodeFilter.Exclusion out :
                placer.cluster.inventory().filter(shape.scope, shape.request).excluded()) {
            count(lasting(Objects.requireNonNull(shortfallOf(out.first())), out.first()), out.first(), out.nodes());
        }
        if (everyNode || shape.request.part() != null || placer.mayVeto(job, shape)) {
            shape.allowed.nodes().forEach(node -> look(placer.ledger.node(node).seenBy(shape.request)));
        } else {
            countSiblings(job);
            countConflicts(job);
            findClosest();
        }
    }

    /** With every node counted and every place listed, as if these victims had left. */
    public static Survey full(Placer placer, JobState job, Plan plan, List<Victim> without) {
        return of(placer, job, plan, without, true);
    }

    /** With the closest node and the lasting causes, for which most nodes need no visit. */
    static Survey brief(Placer placer, JobState job, Plan plan) {
        return of(placer, job, plan, List.of(), false);
    }

    /** The one that got further, and then the one with the closer node. */
    static Survey nearest(List<Survey> surveys) {
        return Collections.min(
                surveys,
                Comparator.<Survey>comparingInt(survey -> -survey.replica)
                        .thenComparingDouble(survey -> survey.distance));
    }

    /** Rules are asked only about a node that has the room, so failing that they see it empty. */
    static Remarks vetoesOn(NodeState node, Placer placer, EvaluationContext asking, ResourceRequest request) {
        int job = asking.job().index();
        NodeState seen = node.shortfall(job, request) == null
                ? node
                : placer.cluster.inventory().emptyNode(node.index());
        return seen.shortfall(job, request) == null
                ? placer.ranker.verdictOn(asking.on(seen)).vetoes()
                : Remarks.NONE;
    }

    /** In the order of their first nodes. */
    public List<Tally> ruledOut() {
        return tallies.values().stream()
                .sorted(Comparator.comparing(tally -> tally.first, NodeState.BY_NAME))
                .toList();
    }

    /** For the first replica that finds no place; if they all find one, for the first of all. */
    private static Survey of(Placer placer, JobState job, Plan plan, List<Victim> without, boolean everyNode) {
        if (!plan.network.aroundAll().isEmpty()) {
            return ofNearestDomain(placer, job, plan, without, everyNode, ", all within one ");
        }
        try (Transaction trial = placer.ledger.begin()) {
            trial.evict(without);
            boolean fails = plan.isGang() && !placer.fits(job, plan);
            if (fails && !plan.network.ties().isEmpty()) {
                return ofStuckPart(
                        placer, job, plan, new SegmentSearch(placer, job, plan).bookUntilStuck(trial), everyNode);
            }
            int replica = fails ? placer.placeInTurn(trial, job, plan.replicas).size() : 0;
            return new Survey(placer, job, plan, replica, everyNode);
        }
    }

    private static Survey ofStuckPart(
            Placer placer, JobState job, Plan plan, SegmentSearch.Stuck stuck, boolean everyNode) {
        Network.Tie tie = stuck.tie();
        Survey survey = tie == null
                ? of(placer, job, stuck.part(), List.of(), everyNode)
                : ofNearestDomain(
                        placer,
                        job,
                        stuck.part(),
                        List.of(),
                        everyNode,
                        tie.isSplit()
                                ? ", in a segment of " + stuck.part().replicas.size() + " within one "
                                : ", with " + stuck.part().replicas.size() + " within one ");
        survey.replica += stuck.placed();
        survey.replicas = plan.replicas.size();
        return survey;
    }

    private static Survey ofNearestDomain(
            Placer placer, JobState job, Plan plan, List<Victim> without, boolean everyNode, String words) {
        List<String> labels = plan.network.aroundAll();
        Assignment found = placer.fits(job, List.of(plan), without) ? placer.find(job, List.of(plan), without) : null;
        NetworkDomain taken = found == null
                ? null
                : NetworkDomain.of(found.choices().get(0).option().node().spec(), labels);

        List<Survey> surveys = new ArrayList<>();
        placer.variantsOf(plan).forEach((domain, variant) -> {
            if (taken == null || taken.equals(domain)) {
                Survey survey = of(placer, job, variant, without, everyNode);
                survey.within += words + Text.list(labels, "and") + " (the nearest is " + domain + ")";
                surveys.add(survey);
            }
        });
        if (surveys.isEmpty()) {
            Survey survey = of(placer, job, plan.under(Network.NONE), without, everyNode);
            survey.within = words + Text.list(labels, "and");
            return survey;
        }
        return nearest(surveys);
    }

    private void look(NodeState node) {
        Shortfall shortfall = shortfallOf(node);
        if (shortfall != null && shortfall.lasting()) {
            count(lasting(shortfall, node), node, 1);
            return;
        }
        Remarks vetoes = vetoesOn(node, placer, asking, shape.request);
        Conflict conflict = shortfall == null ? conflictOn(node) : null;
        Choice choice = shortfall != null || vetoes.any() ? null : placer.ranker.best(asking, shape.request, node);
        if (vetoes.any()) {
            count(new Cause(vetoes.text(), vetoes.rules(), true), node, 1);
        } else if (conflict != null) {
            count(conflict, node);
        } else if (choice != null) {
            places.add(choice);
        } else {
            count(shortfall == null ? NOT_OFFERED : shortage(shortfall, node), node, 1);
            consider(node);
        }
    }

    private void countSiblings(JobState job) {
        placer.ledger.bookingsOf(job.index()).stream()
                .map(sibling -> placer.ledger.node(sibling.node()))
                .distinct()
                .filter(node -> shape.allowed.positionOf(node.index()) >= 0 && shortfallOf(node) == Shortfall.SIBLING)
                .forEach(node -> count(lasting(Shortfall.SIBLING, node), node, 1));
    }

    private void countConflicts(JobState job) {
        if (shape.isConstrained()) {
            placer.room.anyWithRoom(job, shape.allowed, shape.request, node -> {
                Optional.ofNullable(conflictOn(node)).ifPresent(conflict -> count(conflict, node));
                return false;
            });
        }
    }

    private @Nullable Conflict conflictOn(NodeState node) {
        return OptionRanker.conflict(asking, shape.request, node);
    }

    private void count(Conflict conflict, NodeState node) {
        count(
                conflicts.computeIfAbsent(conflict, unused -> new Cause(Wording.conflict(conflict), List.of(), true)),
                node,
                1);
    }

    private void findClosest() {
        placer.room
                .byName(shape.allowed)
                .search(
                        (deviceRoom, milliCpu, memory) -> lack(deviceRoom, milliCpu, memory, false) < distance,
                        (node, key) -> {
                            Shortfall shortfall = shortfallOf(node);
                            if ((shortfall == null ? conflictOn(node) == null : !shortfall.lasting())
                                    && placer.ranker.best(asking, shape.request, node) == null) {
                                consider(node.seenBy(shape.request));
                            }
                            return NodeIndex.Step.NEXT;
                        });
    }

    private void consider(NodeState node) {
        double lacking =
                lack(deviceRoom(node), node.freeCpu(), node.freeMemory(), node.scarceCounter(shape.request) != null);
        if (lacking < distance) {
            distance = lacking;
            closest = node;
        }
    }

    /** A part whose size depends on the device counts as if it had its least size everywhere. */
    private long deviceRoom(NodeState node) {
        ResourceRequest request = shape.request;
        return request.part() == null
                ? node.deviceRoom()
                : node.ids()
                        .mapToObj(node::room)
                        .filter(room -> room.portion(request) > 0)
                        .mapToLong(room -> (long) room.freeFor(request) * request.portion() / room.portion(request))
                        .max()
                        .orElse(0);
    }

    private double lack(long deviceRoom, long milliCpu, long memory, boolean counter) {
        ResourceRequest request = shape.request;
        return lack(request.milliCpu(), milliCpu)
                + lack(request.memory(), memory)
                + (counter ? 1 : 0)
                + (request.partial()
                        ? lack(request.portion(), deviceRoom)
                        : lack(request.devices(), deviceRoom / ResourceRequest.WHOLE));
    }

    private static double lack(long needed, long free) {
        return needed <= free ? 0 : ((double) needed - free) / Math.max(1, needed);
    }

    private @Nullable Shortfall shortfallOf(NodeState node) {
        return node.shortfall(asking.job().index(), shape.request);
    }

    private Cause lasting(Shortfall shortfall, NodeState node) {
        return new Cause(NearMiss.cause(shortfall, node, shape.request), List.of(), true);
    }

    private Cause shortage(Shortfall shortfall, NodeState node) {
        return shortages.computeIfAbsent(
                shortfall, unused -> new Cause(NearMiss.cause(shortfall, node, shape.request), List.of(), false));
    }

    private void count(Cause cause, NodeState first, int nodes) {
        Tally tally = tallies.computeIfAbsent(cause, unused -> new Tally(cause, first));
        tally.first = NodeState.BY_NAME.compare(first, tally.first) < 0 ? first : tally.first;
        tally.nodes += nodes;
    }
}
