package dev.docket.inquiry;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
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
    private static final int MOST_FORKS = 200_000;
    private static final int LONGEST_TRANSCRIPT = 512;
    /** Stands for every volatile reading, since none changes unless this does. */
    private static final Reading<Integer> VERSION =
            Reading.of(Reading.Scope.ASKER, situation -> situation.cluster().readVersion());

    private final Function<Transcript, ? extends Inquiry<V>> question;
    private final BiConsumer<Inquiry<?>, Transcript> rules;
    private final boolean remembers;
    private final Set<Reading<?>> askerReadings = new LinkedHashSet<>();
    private Fork<V> root = new Fork<>();
    private int forks;

    /** {@code rules} fires the rules on a question. Unless it {@code remembers}, every question goes to them. */
    public Memo(
            Function<Transcript, ? extends Inquiry<V>> question,
            BiConsumer<Inquiry<?>, Transcript> rules,
            boolean remembers) {
        this.question = question;
        this.rules = rules;
        this.remembers = remembers;
    }

    public V ask(Situation situation) {
        Fork<V> fork = root;
        while (fork != null && fork.reading != null) {
            fork = fork.branch(fork.reading.in(situation));
        }
        return fork != null && fork.leaf != null ? fork.leaf : askRules(situation);
    }

    public void forget() {
        root = new Fork<>();
        forks = 0;
    }

    public boolean remembers() {
        return remembers;
    }

    /** A measure of the memory that it holds. */
    public int size() {
        return forks + askerReadings.size();
    }

    /** All that the rules have ever read about the job that asks. It only grows. */
    Set<Reading<?>> askerReadings() {
        return askerReadings;
    }

    private V askRules(Situation situation) {
        Transcript transcript = new Transcript(situation);
        Inquiry<V> inquiry = question.apply(transcript);
        rules.accept(inquiry, transcript);
        V verdict = inquiry.verdict();
        for (Reading<?> reading : transcript.readings().keySet()) {
            switch (reading.scope()) {
                case ASKER -> askerReadings.add(reading);
                case VOLATILE -> askerReadings.add(VERSION);
                case MODEL, SCANNED -> {}
            }
        }
        askerReadings.addAll(transcript.underlying());
        if (remembers && transcript.readings().size() <= LONGEST_TRANSCRIPT) {
            remember(situation, new LinkedHashMap<>(transcript.readings()), verdict);
        }
        return verdict;
    }

    private void remember(Situation situation, Map<Reading<?>, @Nullable Object> unplaced, V verdict) {
        if (forks > MOST_FORKS) {
            forget();
        }
        Fork<V> fork = root;
        while (fork.reading != null) {
            unplaced.remove(fork.reading);
            fork = fork.branchOrGrow(fork.reading.in(situation));
        }
        for (Map.Entry<Reading<?>, @Nullable Object> read : unplaced.entrySet()) {
            fork.reading = read.getKey();
            fork = fork.branchOrGrow(read.getValue());
        }
        fork.leaf = verdict;
        forks += 1 + unplaced.size();
    }
}
