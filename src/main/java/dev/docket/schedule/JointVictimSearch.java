package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.kernel.VictimSearch;
import dev.docket.kernel.VictimSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One search for victims that are tied together: by a quota's guarantee or max, or by an elastic job's minimum. What one
 * node offers then depends on the others, so no shortlist can keep it.
 */
final class JointVictimSearch {

    /** A node with a bound on its victims, or once it has been searched, with its opening. */
    private record Entry(
            NodeState node, VictimSet atLeast, @Nullable Opening opening) {
        static final Comparator<Entry> ORDER = Comparator.comparing(Entry::atLeast)
                .thenComparing(Entry::opening, Comparator.nullsFirst(Opening.ORDER))
                .thenComparingInt(entry -> entry.node().index());
    }

    private final Placer placer;
    private final Ledger ledger;
    private final VictimCandidates candidates;
    private final VictimCandidates.View byNode;
    private final Situation asker;
    private final Headroom headroom;
    private final Predicate<List<Victim>> permitted;
    private final IdentityHashMap<Victim, Boolean> permittedAlone = new IdentityHashMap<>();

    JointVictimSearch(
            Placer placer,
            VictimCandidates candidates,
            Situation asker,
            Headroom headroom,
            Predicate<List<Victim>> permitted) {
        this.placer = placer;
        this.ledger = placer.books.ledger;
        this.candidates = candidates;
        this.byNode = candidates.seenBy(asker);
        this.asker = asker;
        this.headroom = headroom;
        this.permitted = permitted;
    }

    /** Null if none is found. */
    @Nullable
    VictimSet cheapest(Plan plan) {
        List<Victim> underLimit = List.of();
        if (!headroom.admits(plan, List.of())) {
            underLimit = eligible(candidates.of(headroom.jobsCounted(), asker));
            if (!headroom.admits(plan, underLimit)) {
                return null;
            }
        }
        VictimSet best = null;
        for (Plan variant : plan.variants()) {
            best = VictimSet.cheaper(best, cheapest(variant, underLimit));
        }
        return best;
    }

    private @Nullable VictimSet cheapest(Plan plan, List<Victim> underLimit) {
        Predicate<List<Victim>> makesRoom =
                leaving -> headroom.admits(plan, leaving) && placer.fits(asker.job(), plan, leaving);
        VictimSearch search = new VictimSearch(makesRoom, permitted);
        List<Victim> greedy = replicaByReplica(plan);
        if (underLimit.isEmpty() && !plan.isGang()) {
            return greedy == null || greedy.isEmpty() ? null : VictimSet.of(greedy);
        }
        VictimSet best = null;
        if (greedy != null) {
            bringWithinLimits(plan, greedy, underLimit);
            best = !greedy.isEmpty() && makesRoom.test(greedy) ? search.withoutNeedless(greedy) : null;
        }
        Set<Victim> distinct = new TreeSet<>(Victim.IN_SNAPSHOT_ORDER);
        distinct.addAll(underLimit);
        distinct.addAll(eligible(candidates.inLanes(List.of(plan), asker, Integer.MAX_VALUE)));
        List<Victim> all = List.copyOf(distinct);
        if (all.size() > Preemption.FEW_CANDIDATES) {
            return VictimSet.cheaper(
                    best, search.cheapest(all, best == null ? Double.POSITIVE_INFINITY : best.importance()));
        }
        best = VictimSet.cheaper(best, search.cheapest(all, Double.POSITIVE_INFINITY));
        return VictimSet.cheaper(best, plan.hasUnlikeReplicas() ? search.cheapestOfSmallSubsets(all) : null);
    }

    private void bringWithinLimits(Plan plan, List<Victim> taken, List<Victim> underLimit) {
        Iterator<Victim> leastFirst =
                underLimit.stream().sorted(Victim.LEAST_FIRST).iterator();
        while (leastFirst.hasNext() && !headroom.admits(plan, taken)) {
            Victim next = leastFirst.next();
            if (taken.stream().noneMatch(victim -> Victim.IN_SNAPSHOT_ORDER.compare(victim, next) == 0)
                    && permitted.test(VictimSearch.join(taken, List.of(next)))) {
                taken.add(next);
            }
        }
    }

    /** The cheapest opening for each replica in turn. Null if they run out. */
    private @Nullable List<Victim> replicaByReplica(Plan plan) {
        List<Victim> taken = new ArrayList<>();
        Queue<Entry> entries = new PriorityQueue<>(Entry.ORDER);
        Set<Integer> changed = new HashSet<>();
        boolean whole = ledger.wouldStart(asker.job().index(), plan.asks, List.of(), replica -> {
            Part part = plan.replicas.get(replica);
            boolean newRole = replica == 0 || plan.replicas.get(replica - 1) != part;
            if (newRole) {
                entries.clear();
            }
            for (int node : part.lane.nodes) {
                if (newRole || changed.contains(node)) {
                    enter(entries, part, ledger.node(node));
                }
            }
            Opening opening = next(entries, part, taken);
            if (opening == null) {
                return null;
            }
            changed.clear();
            changed.add(opening.choice().node());
            for (Victim victim : opening.victims().victims()) {
                ledger.bookingsOf(victim.job()).forEach(booking -> changed.add(booking.node()));
                ledger.setAside(victim);
                taken.add(victim);
            }
            return opening.choice().spot();
        });
        return whole ? taken : null;
    }

    private void enter(Queue<Entry> entries, Part part, NodeState node) {
        VictimSet atLeast = byNode.atLeast(node, part.ask);
        if (atLeast != null) {
            entries.add(new Entry(node, atLeast, null));
        }
    }

    private @Nullable Opening next(Queue<Entry> entries, Part part, List<Victim> taken) {
        Predicate<List<Victim>> permittedToo = more -> permitted.test(VictimSearch.join(taken, more));
        for (Entry entry = entries.poll(); entry != null; entry = entries.poll()) {
            NodeState node = entry.node();
            if (node != ledger.node(node.index())) {
                continue;
            }
            if (entry.opening() != null
                    && permittedToo.test(entry.opening().victims().victims())) {
                return entry.opening();
            }
            Opening opening = Opening.on(
                    node,
                    placer.ranker,
                    asker.asking(part.request),
                    part.ask,
                    () -> eligible(byNode.on(node).victims()),
                    permittedToo);
            if (opening != null) {
                entries.add(new Entry(node, opening.victims(), opening));
            }
        }
        return null;
    }

    private List<Victim> eligible(List<Victim> victims) {
        return victims.stream()
                .filter(victim -> permittedAlone.computeIfAbsent(victim, unused -> permitted.test(List.of(victim))))
                .toList();
    }
}
