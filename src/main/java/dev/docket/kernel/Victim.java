package dev.docket.kernel;

import java.util.Comparator;

/** A running job that may be evicted, with what the rules say it is worth. */
public record Victim(int job, double importance, Rank cost) {
    static final Comparator<Victim> LEAST_FIRST = (a, b) -> {
        int order = Double.compare(a.importance, b.importance);
        return order != 0 ? order : a.cost.compareTo(b.cost);
    };
}
