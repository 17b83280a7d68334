package dev.docket.inquiry;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Asks one kind of question, and remembers each verdict under what the rules read to reach it. Rules that read the same
 * values again would conclude the same, so the verdicts form a decision tree that they have drawn themselves.
 */
public final class Memo<V> {
    private static final int MOST_BRANCHES = 100_000;
    private static final int LONGEST_TRACE = 512;

    /** A fork on one reading, a verdict, or as yet neither. */
    private static final class Branch<V> {
        private @Nullable Reading<?> reading;
        private Map<@Nullable Object, Branch<V>> byValue = Map.of();
        private @Nullable V verdict;
    }

    private final Function<Trace, ? extends Inquiry<V>> question;
    private final BiConsumer<Inquiry<?>, Trace> rules;
    private final boolean remembers;
    private final Set<Reading<?>> askerReadings = new LinkedHashSet<>();
    private boolean readsVolatile;
    private Branch<V> root = new Branch<>();
    private int branches;

    /** {@code rules} fires the rules on a question. Unless it {@code remembers}, every question goes to them. */
    public Memo(
            Function<Trace, ? extends Inquiry<V>> question, BiConsumer<Inquiry<?>, Trace> rules, boolean remembers) {
        this.question = question;
        this.rules = rules;
        this.remembers = remembers;
    }

    public V ask(Situation situation) {
        Branch<V> branch = root;
        while (branch != null && branch.reading != null) {
            branch = branch.byValue.get(branch.reading.in(situation));
        }
        return branch != null && branch.verdict != null ? branch.verdict : askRules(situation);
    }

    private V askRules(Situation situation) {
        Trace trace = new Trace(situation);
        Inquiry<V> inquiry = question.apply(trace);
        rules.accept(inquiry, trace);
        V verdict = inquiry.verdict();
        for (Reading<?> reading : trace.readings().keySet()) {
            readsVolatile |= reading.scope() == Reading.Scope.VOLATILE;
            if (reading.scope() == Reading.Scope.ASKER) {
                askerReadings.add(reading);
            }
        }
        if (remembers && trace.readings().size() <= LONGEST_TRACE) {
            remember(situation, new LinkedHashMap<>(trace.readings()), verdict);
        }
        return verdict;
    }

    private void remember(Situation situation, Map<Reading<?>, @Nullable Object> unplaced, V verdict) {
        if (branches > MOST_BRANCHES) {
            root = new Branch<>();
            branches = 0;
        }
        Branch<V> branch = root;
        while (branch.reading != null) {
            unplaced.remove(branch.reading);
            branch = follow(branch, branch.reading.in(situation));
        }
        for (Map.Entry<Reading<?>, @Nullable Object> read : unplaced.entrySet()) {
            branch.reading = read.getKey();
            branch.byValue = new HashMap<>(4);
            branch = follow(branch, read.getValue());
        }
        branch.verdict = verdict;
    }

    private Branch<V> follow(Branch<V> fork, @Nullable Object value) {
        return fork.byValue.computeIfAbsent(value, unused -> {
            branches++;
            return new Branch<>();
        });
    }

    /** A measure of the memory that it holds. */
    public int size() {
        return branches + askerReadings.size();
    }

    boolean remembers() {
        return remembers;
    }

    /** Grows whenever the rules read something new about the asker. */
    int signatureLength() {
        return askerReadings.size() + (readsVolatile ? 1 : 0);
    }

    /** Adds all that the rules have ever read about an asker. Askers that agree on it have fared alike so far. */
    void sign(Situation situation, List<@Nullable Object> signature) {
        for (Reading<?> reading : askerReadings) {
            signature.add(reading.in(situation));
        }
        if (readsVolatile) {
            signature.add(situation.cluster().version());
        }
    }
}
