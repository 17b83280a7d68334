package dev.docket.inquiry;

import dev.docket.kernel.Rank;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** How rules rank something: at each step a sum of numbers and measures, of which less is better. */
public final class Ranking {
    /** The step that tells apart the options on one node, after nodes have been told apart by name. */
    public static final int WITHIN_NODE = Integer.MAX_VALUE;

    /** One rule's part: {@code factor} times the measure, or just {@code factor} if there is none. */
    public record Term(
            int step, String rule, double factor, @Nullable ToDoubleFunction<Situation> measure) {
        public double in(Situation situation) {
            return measure == null ? factor : factor * measure.applyAsDouble(situation);
        }
    }

    private final Term[] terms;
    private final int[] steps;
    private final List<String> rules;

    public Ranking(List<Term> given, Trace trace) {
        // Sorted, as sums of doubles depend on their order.
        this.terms = given.stream()
                .sorted(Comparator.comparingInt(Term::step)
                        .thenComparing(Term::rule)
                        .thenComparingDouble(Term::factor))
                .toArray(Term[]::new);
        this.steps = Arrays.stream(terms).mapToInt(Term::step).distinct().toArray();
        this.rules = trace.firedAfter(Arrays.stream(terms).map(Term::rule).toList());
    }

    public Rank in(Situation situation) {
        double[] values = new double[steps.length];
        int position = 0;
        for (Term term : terms) {
            position += steps[position] == term.step() ? 0 : 1;
            values[position] += term.in(situation);
        }
        return new Rank(steps, values);
    }

    public List<Term> terms() {
        return List.of(terms);
    }

    public List<String> rules() {
        return rules;
    }
}
