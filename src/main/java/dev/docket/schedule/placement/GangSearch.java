package dev.docket.schedule.placement;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.Reading;
import dev.docket.kernel.FitCheck;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Transaction;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.NodePool;
import java.nio.IntBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Looks for an arrangement of a gang with roles, where largest first has failed. The role with the most replicas is called
 * the workers. It makes no difference which worker gets which place, so the search places only the others, node by node, and
 * keeps count of the workers' places that this costs. The workers then take what is left.
 */
final class GangSearch {
    /* The search is exact for gangs within these sizes, and has a larger budget there. */
    private static final int EXACT_REPLICAS = 16;
    private static final int EXACT_BESIDE_WORKERS = 4;
    private static final int MOST_STEPS_IF_EXACT = 2_000_000;
    private static final int MOST_STEPS = 200_000;

    /** Once a search has given up, the searches for the same gang among other victims get this fraction of the steps. */
    private static final int AFTER_GIVING_UP = 100;

    /** Bounds the depth of the recursion. */
    private static final int MOST_BESIDE_WORKERS = 256;

    /** The replicas that are left to place and what the node has free, which is all that decides how a node fills up. */
    private record Filling(IntBuffer left, Object devicesFree) {}

    private final Placer placer;
    private final Ledger ledger;
    private final OptionRanker ranker;
    private final JobState job;
    private final Plan plan;
    private final Plan.Role workers;
    private final List<Plan.Role> others;
    private final int[] left;
    private final Map<ReplicaShape, Deque<Choice>> chosen = new HashMap<>();
    private final Map<Integer, Integer> workersByNode = new HashMap<>();

    /** For the replicas left and the workers' places to spare, the first candidate from which on the search has failed. */
    private final Map<IntBuffer, Map<Long, Integer>> failures = new HashMap<>();

    private final boolean constrained;
    private boolean countsWorkersByRoom;
    private int booked;
    private int steps;

    GangSearch(Placer placer, PolicyRules rules, JobState job, Plan plan) {
        this.placer = placer;
        this.ledger = placer.ledger;
        this.ranker = new OptionRanker(rules);
        this.job = job;
        this.plan = plan;
        this.constrained = plan.isConstrained();
        this.workers = Collections.max(plan.roles, Comparator.comparingInt(Plan.Role::replicas));
        this.others = plan.roles.stream().filter(role -> !role.equals(workers)).toList();
        this.left = others.stream().mapToInt(Plan.Role::replicas).toArray();
        int beside = Arrays.stream(left).sum();
        boolean exact = plan.replicas.size() <= EXACT_REPLICAS || beside <= EXACT_BESIDE_WORKERS;
        this.steps = exact ? MOST_STEPS_IF_EXACT : beside <= MOST_BESIDE_WORKERS ? MOST_STEPS : -1;
        steps /= steps > 0 && placer.arranger.gaveUpOn(plan) ? AFTER_GIVING_UP : 1;
        plan.roles.forEach(role -> chosen.put(role.shape(), new ArrayDeque<>()));
    }

    /** Inside the caller's transaction it books all replicas and answers their places, or books none and answers null. */
    @Nullable List<Choice> bookArrangement() {
        if (!plan.needsOthers()) {
            return bookAny();
        }
        // Affinity and spread hold in an order, so the places must hold in that in which the kernel will book them.
        List<Choice> choices;
        Transaction trial = ledger.begin();
        try (trial) {
            choices = bookAny();
        }
        try (Transaction again = ledger.begin()) {
            if (choices == null || !again.allocate(new Assignment(plan, choices, List.of()).bookings(job))) {
                return null;
            }
            again.commit();
            return choices;
        }
    }

    private @Nullable List<Choice> bookAny() {
        List<Plan.Role> mostRestrictedFirst = plan.roles.stream()
                .sorted(Comparator.comparingInt(role -> role.shape().allowed.size()))
                .toList();
        if (!(!mostRestrictedFirst.equals(plan.roles) && bookInTurn(mostRestrictedFirst)) && !search()) {
            return null;
        }
        steps = 0;
        List<Choice> choices = new ArrayList<>();
        plan.roles.forEach(role -> choices.addAll(chosenFor(role)));
        return choices;
    }

    /** Whether it has ended without an arrangement and without having tried them all. */
    boolean gaveUp() {
        return steps < 0;
    }

    private boolean search() {
        if (!placer.room.holdsByCount(job, plan)) {
            steps = 0;
            return false;
        }
        if (steps < 0) {
            return false;
        }
        countsWorkersByRoom = placer.offersAnyPlace(job, workers.shape());
        long spare = spareWorkerPlaces();
        if (!nodesAreIndependent()) {
            countsWorkersByRoom = true;
            workersByNode.clear();
            spare = spareWorkerPlaces();
        }
        return spare >= 0 && placeFrom(new GangCandidates(placer, ranker, job, others), 0, spare);
    }

    /** Places the replicas that are left on the candidates from this one on. */
    private boolean placeFrom(GangCandidates candidates, int from, long spare) {
        if (Arrays.stream(left).allMatch(replicas -> replicas == 0)) {
            return bookInTurn(List.of(workers));
        }
        Map<Long, Integer> failed = failures.computeIfAbsent(IntBuffer.wrap(left.clone()), unused -> new HashMap<>(2));
        int until = candidates.size();
        for (Map.Entry<Long, Integer> failure : failed.entrySet()) {
            until = failure.getKey() >= spare ? Math.min(until, failure.getValue()) : until;
        }
        for (int at = from; at < until && steps >= 0 && candidates.mayHold(at, left); at++) {
            NodeFill fill = new NodeFill(candidates, at, spare);
            if (fill.addReplica(0)) {
                return true;
            }
            if (fill.takesOneForFree) {
                break;
            }
        }
        if (nodesAreIndependent()) {
            failed.merge(spare, from, Math::min);
        }
        return false;
    }

    /** The ways to put replicas on one node. */
    private final class NodeFill {
        private final GangCandidates candidates;
        private final int at;
        private final int node;
        private final long spare;
        private final int workersBefore;
        private final Set<Filling> tried = new HashSet<>();

        /**
         * Whether the node could take one more replica at no cost to the workers. If the search has failed with that
         * replica here, it would also fail with that replica elsewhere, so there is no need to go on without it.
         */
        boolean takesOneForFree;

        /** Whether the node has rings, or the rules have offered particular devices on it. */
        private boolean idsMatter;

        NodeFill(GangCandidates candidates, int at, long spare) {
            this.candidates = candidates;
            this.at = at;
            this.node = candidates.node(at);
            this.spare = spare;
            this.workersBefore = workersOnUnchanged(node);
            this.idsMatter = !placer.cluster.rings(ledger.node(node)).isEmpty();
        }

        /** Tries each further replica in each place that is offered. {@code lost} is what the workers have lost here. */
        boolean addReplica(int lost) {
            boolean forFree = false;
            for (int role = 0; role < left.length; role++) {
                for (Choice choice : left[role] == 0
                        ? List.<Choice>of()
                        : placesOn(node, others.get(role).shape())) {
                    if (--steps < 0) {
                        return false;
                    }
                    try (Transaction trial = ledger.begin()) {
                        book(trial, role, choice);
                        idsMatter |= choice.offer().among() != null;
                        int lostNow = workersBefore - workersOn(node);
                        forFree |= lostNow <= lost && nodesAreIndependent();
                        if (lostNow <= spare && tried.add(filling()) && goOn(lostNow)) {
                            trial.commit();
                            return true;
                        }
                        unbook(role);
                    }
                }
            }
            takesOneForFree = forFree;
            return false;
        }

        private boolean goOn(int lost) {
            return addReplica(lost) || (!takesOneForFree && placeFrom(candidates, at + 1, spare - lost));
        }

        private Filling filling() {
            NodeState state = ledger.node(node);
            if (!state.geometries().isEmpty() || state.entries().size() > 1) {
                return new Filling(
                        IntBuffer.wrap(left.clone()),
                        state.ids().mapToObj(state::room).toList());
            }
            int[] free = state.ids().map(state::free).toArray();
            if (!idsMatter) {
                Arrays.sort(free);
            }
            return new Filling(IntBuffer.wrap(left.clone()), IntBuffer.wrap(free));
        }
    }

    private void book(Transaction trial, int role, Choice choice) {
        trial.allocate(choice.booking(job, booked++, others.get(role).shape()));
        chosenFor(others.get(role)).addLast(choice);
        left[role]--;
    }

    private void unbook(int role) {
        chosenFor(others.get(role)).removeLast();
        left[role]++;
        booked--;
    }

    /** Books these roles one after another, each replica in its best place, or books none. */
    private boolean bookInTurn(List<Plan.Role> roles) {
        try (Transaction trial = ledger.begin()) {
            List<List<Choice>> byRole = new ArrayList<>();
            for (Plan.Role role : roles) {
                List<Choice> choices =
                        placer.placeInTurn(trial, job, Collections.nCopies(role.replicas(), role.shape()));
                steps -= steps > 0 ? choices.size() : 0;
                if (choices.size() < role.replicas()) {
                    return false;
                }
                byRole.add(choices);
            }
            roles.forEach(role -> chosenFor(role).addAll(byRole.remove(0)));
            trial.commit();
            return true;
        }
    }

    /** How many more places there are for workers than there are workers. It stops counting once they cannot run short. */
    private long spareWorkerPlaces() {
        long plenty = (long) workers.replicas() * Arrays.stream(left).sum();
        long spare = -workers.replicas();
        NodePool pool = workers.shape().allowed;
        for (int position = 0; position < pool.size() && spare < plenty; position++) {
            spare += workersOnUnchanged(pool.node(position));
        }
        return spare;
    }

    private int workersOnUnchanged(int node) {
        return workersByNode.computeIfAbsent(node, this::workersOn);
    }

    private int workersOn(int node) {
        ReplicaShape shape = workers.shape();
        int room = shape.allowed.positionOf(node) < 0
                ? 0
                : FitCheck.capacity(ledger.node(node), job.index(), shape.request, workers.replicas());
        if (countsWorkersByRoom || room == 0) {
            return room;
        }
        try (Transaction trial = ledger.begin()) {
            for (int count = 0; count < room; count++) {
                List<Choice> places = placesOn(node, shape);
                if (places.isEmpty()) {
                    return count;
                }
                trial.allocate(places.get(0).booking(job, booked + count, shape));
            }
            return room;
        }
    }

    private List<Choice> placesOn(int node, ReplicaShape shape) {
        return shape.allowed.positionOf(node) < 0
                ? List.of()
                : ranker.all(placer.about(job).asking(shape.replica), shape.request, ledger.node(node)).stream()
                        .sorted(Choice.ORDER)
                        .toList();
    }

    /** False under constraints, and once a rule has counted siblings. What one node offers then depends on the others, and no failure carries over. */
    private boolean nodesAreIndependent() {
        return !constrained && !ranker.read.contains(Reading.Scope.SIBLINGS);
    }

    private Deque<Choice> chosenFor(Plan.Role role) {
        return Objects.requireNonNull(chosen.get(role.shape()));
    }
}
