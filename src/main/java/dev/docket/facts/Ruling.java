package dev.docket.facts;

import dev.docket.inquiry.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A yes or a no, with the rules that decided it first.
 *
 * @param overruled whether a rule said no, as against none saying yes
 */
public record Ruling(boolean yes, boolean overruled, List<String> rules) {

    /** Yes if some rule is for it and none against. */
    static final class Builder {
        final SortedSet<String> inFavour = new TreeSet<>();
        final SortedSet<String> against = new TreeSet<>();

        Ruling build(Trace trace) {
            List<String> rules = new ArrayList<>(trace.firedAfter(against.isEmpty() ? inFavour : against));
            rules.removeIf(rule -> !against.isEmpty() && !against.contains(rule) && inFavour.contains(rule));
            return new Ruling(against.isEmpty() && !inFavour.isEmpty(), !against.isEmpty(), List.copyOf(rules));
        }
    }
}
