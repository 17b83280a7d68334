package dev.docket.kernel;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the victims whose leaving lets a job in: the most important as unimportant as can be, none that could be
 * spared, and within that the cheapest.
 */
public final class VictimSearch {
    /** Every subset of ten candidates. */
    private static final int MOST_SUBSETS = 1_023;

    private static final int MOST_BRANCHED = 32;
    private static final int MOST_TRIALS = 2_000;
    // Of equals, the job that stands first in the snapshot is spared first.
    private static final Comparator<Victim> DEAREST_FIRST = Comparator.comparing(
                    Victim::cost, Comparator.reverseOrder())
            .thenComparing(Comparator.comparingDouble(Victim::importance).reversed())
            .thenComparing(Victim.IN_SNAPSHOT_ORDER);

    private final Predicate<List<Victim>> makesRoom;
    private final Predicate<List<Victim>> permitted;
    private int trials;

    /** {@code makesRoom} says whether the job would start without these victims. It does not start with all in place. */
    public VictimSearch(Predicate<List<Victim>> makesRoom) {
        this(makesRoom, victims -> true);
    }

    /** {@code permitted} says whether these may all go together. If they may, so may any of them. */
    public VictimSearch(Predicate<List<Victim>> makesRoom, Predicate<List<Victim>> permitted) {
        this.makesRoom = makesRoom;
        this.permitted = permitted;
    }

    /** For a job that more room never harms. Null if no set will do among those less important than {@code below}. */
    public @Nullable VictimSet cheapest(List<Victim> candidates, double below) {
        List<Victim> sorted = new ArrayList<>(candidates);
        sorted.sort(Comparator.comparingDouble(Victim::importance));
        for (int end = 1; end <= sorted.size() && sorted.get(end - 1).importance() < below; end++) {
            boolean levelEnds = end == sorted.size()
                    || sorted.get(end).importance() > sorted.get(end - 1).importance();
            if (levelEnds && makesRoom.test(sorted.subList(0, end))) {
                VictimSet found = cheapestOf(new ArrayList<>(sorted.subList(0, end)));
                if (found != null) {
                    return found;
                }
            }
        }
        return null;
    }

    /**
     * For a job that more room can mislead, as when one role takes the node that another needs. Tries the smallest
     * subsets, which of up to ten candidates is all of them.
     */
    public @Nullable VictimSet cheapestOfSmallSubsets(List<Victim> candidates) {
        List<Victim> sorted = candidates.stream()
                .sorted(Comparator.comparingDouble(Victim::importance))
                .toList();
        List<List<Victim>> subsets = new ArrayList<>(List.of(List.of()));
        List<Integer> nextCandidate = new ArrayList<>(List.of(0));
        for (int grown = 0; grown < subsets.size(); grown++) {
            for (int i = nextCandidate.get(grown); i < sorted.size() && subsets.size() <= MOST_SUBSETS; i++) {
                subsets.add(join(subsets.get(grown), sorted.subList(i, i + 1)));
                nextCandidate.add(i + 1);
            }
        }
        return subsets.stream()
                .skip(1)
                .map(VictimSet::of)
                .sorted()
                .filter(set -> permitted.test(set.victims()) && makesRoom.test(set.victims()))
                .findFirst()
                .map(set -> withoutNeedless(set.victims()))
                .orElse(null);
    }

    /** Gives back, dearest first, every victim of a sufficient set that the job can do without. */
    public VictimSet withoutNeedless(List<Victim> sufficient) {
        List<Victim> needed = new ArrayList<>(sufficient);
        needed.sort(DEAREST_FIRST);
        // By halves at first, so that thousands of candidates take dozens of trials.
        int run = Math.max(1, needed.size() / 16 * 8);
        while (needed.size() > 1 && (spareRuns(needed, run) || run > 1)) {
            run = Math.max(1, run / 2);
        }
        return VictimSet.of(needed);
    }

    private boolean spareRuns(List<Victim> needed, int run) {
        int before = needed.size();
        for (int from = 0; from < needed.size(); ) {
            int to = Math.min(needed.size(), from + run);
            List<Victim> rest = join(needed.subList(0, from), needed.subList(to, needed.size()));
            if (!rest.isEmpty() && makesRoom.test(rest)) {
                needed.subList(from, to).clear();
            } else {
                from = to;
            }
        }
        return needed.size() < before;
    }

    private @Nullable VictimSet cheapestOf(List<Victim> sufficient) {
        if (sufficient.size() == 1 || sufficient.size() > MOST_BRANCHED) {
            VictimSet needed = withoutNeedless(sufficient);
            return permitted.test(needed.victims()) ? needed : null;
        }
        sufficient.sort(DEAREST_FIRST);
        trials = 0;
        VictimSet best =
                branch(VictimSet.NONE, sufficient, permitted.test(sufficient) ? VictimSet.of(sufficient) : null);
        return best == null ? null : withoutNeedless(best.victims());
    }

    /** Spares or takes the first undecided candidate. The taken and the undecided together always make room. */
    private @Nullable VictimSet branch(VictimSet taken, List<Victim> undecided, @Nullable VictimSet best) {
        if ((best != null && taken.cost().compareTo(best.cost()) >= 0)
                || trials > MOST_TRIALS
                || !permitted.test(taken.victims())) {
            return best;
        }
        if (undecided.isEmpty()) {
            return taken;
        }
        List<Victim> rest = undecided.subList(1, undecided.size());
        List<Victim> sparing = join(taken.victims(), rest);
        trials++;
        VictimSet bestSoFar = !sparing.isEmpty() && makesRoom.test(sparing) ? branch(taken, rest, best) : best;
        return branch(VictimSet.of(join(taken.victims(), undecided.subList(0, 1))), rest, bestSoFar);
    }

    public static List<Victim> join(List<Victim> first, List<Victim> second) {
        List<Victim> both = new ArrayList<>(first.size() + second.size());
        both.addAll(first);
        both.addAll(second);
        return both;
    }
}
