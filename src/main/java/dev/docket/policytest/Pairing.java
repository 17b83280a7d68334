package dev.docket.policytest;

import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Gives each expectation a decision of its own, and each decision other than a wait an expectation, if that can be done.
 *
 * <p>Taking the first match would let a vague entry use up the only decision that a precise one fits. So this is a
 * bipartite matching. An augmenting path never unpairs anything, so pairing the decisions that must be expected first,
 * and the remaining expectations second, covers both whenever some matching does.
 */
record Pairing(List<Expectation> unmet, List<Decision> unexpected) {
    private static final int UNPAIRED = -1;

    static Pairing of(List<Expectation> expected, List<Decision> actual) {
        int[] decisionOf = unpaired(expected.size());
        int[] expectationOf = unpaired(actual.size());
        BiPredicate<Integer, Integer> matches = (e, d) -> expected.get(e).matches(actual.get(d));
        List<Decision> unexpected = new ArrayList<>();
        for (int d = 0; d < actual.size(); d++) {
            if (actual.get(d).action() != Action.WAIT
                    && !pair(d, expectationOf, decisionOf, (from, to) -> matches.test(to, from))) {
                unexpected.add(actual.get(d));
            }
        }
        List<Expectation> unmet = new ArrayList<>();
        for (int e = 0; e < expected.size(); e++) {
            if (decisionOf[e] == UNPAIRED && !pair(e, decisionOf, expectationOf, matches)) {
                unmet.add(expected.get(e));
            }
        }
        return new Pairing(unmet, unexpected);
    }

    boolean isComplete() {
        return unmet.isEmpty() && unexpected.isEmpty();
    }

    /** Searches breadth first for an augmenting path from {@code start}, on the near side, and applies it. */
    private static boolean pair(int start, int[] near, int[] far, BiPredicate<Integer, Integer> linked) {
        int[] reachedFrom = unpaired(far.length);
        Deque<Integer> frontier = new ArrayDeque<>(List.of(start));
        while (!frontier.isEmpty()) {
            int from = frontier.remove();
            for (int to = 0; to < far.length; to++) {
                if (reachedFrom[to] != UNPAIRED || !linked.test(from, to)) {
                    continue;
                }
                reachedFrom[to] = from;
                if (far[to] == UNPAIRED) {
                    flip(to, reachedFrom, near, far);
                    return true;
                }
                frontier.add(far[to]);
            }
        }
        return false;
    }

    private static void flip(int end, int[] reachedFrom, int[] near, int[] far) {
        int to = end;
        while (to != UNPAIRED) {
            int from = reachedFrom[to];
            int released = near[from];
            near[from] = to;
            far[to] = from;
            to = released;
        }
    }

    private static int[] unpaired(int size) {
        int[] partners = new int[size];
        Arrays.fill(partners, UNPAIRED);
        return partners;
    }
}
