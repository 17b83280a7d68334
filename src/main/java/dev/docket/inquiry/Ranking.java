package dev.docket.inquiry;

import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How rules rank something: at each step a sum of numbers and measures, of which less is better. */
public final class Ranking {
    /** The step that tells apart the options on one node, after nodes have been told apart by name. */
    public static final int WITHIN_NODE = Integer.MAX_VALUE;

    /** The step that is ahead of all others. */
    public static final int FIRST = Integer.MIN_VALUE;

    /** A quantity that is worked out for each situation without asking the rules. */
    public interface Quantity {
        double in(Situation situation);

        /** The rules that its value rests on. */
        default List<String> rules(Situation situation) {
            return List.of();
        }
    }

    /** A quantity of an option, of which the least on a node is known without listing its options. */
    public interface LeastOnNode extends Quantity {
        double on(NodeState node, Situation asking);
    }

    /** A quantity that is the same for all the options on one node. */
    public interface NodeQuantity extends LeastOnNode {
        @Override
        default double in(Situation situation) {
            return on(situation.node(), situation);
        }
    }

    /** A quantity that grows by the same for every job as time passes, and that leaves that growth out. */
    public interface Ageing extends Quantity {}

    /** One rule's part: {@code factor} times the quantity, or just {@code factor} if there is none. */
    public record Term(
            int step, String rule, double factor, @Nullable Quantity quantity) {
        public double in(Situation situation) {
            return quantity == null ? factor : factor * quantity.in(situation);
        }

        private boolean isKnownForANode() {
            return quantity == null
                    || quantity instanceof NodeQuantity
                    || (quantity instanceof LeastOnNode && factor > 0);
        }
    }

    private final Term[] terms;
    private final List<Term> termList;
    private final int[] steps;
    private final List<String> rules;
    private final boolean holdsForModel;
    private final List<Term> ageing;

    public Ranking(List<Term> given, Transcript transcript) {
        // Sorted, as sums of doubles depend on their order.
        this.terms = given.stream()
                .sorted(Comparator.comparingInt(Term::step)
                        .thenComparing(Term::rule)
                        .thenComparingDouble(Term::factor))
                .toArray(Term[]::new);
        this.termList = List.of(terms);
        this.steps = Arrays.stream(terms).mapToInt(Term::step).distinct().toArray();
        this.rules = transcript.firedAfter(Arrays.stream(terms).map(Term::rule).toList());
        this.ageing = termList.stream()
                .filter(term -> given.stream()
                        .anyMatch(other -> other.step() == term.step() && other.quantity() instanceof Ageing))
                .toList();
        this.holdsForModel = transcript.holdsForModel()
                && given.stream().allMatch(term -> term.step() == WITHIN_NODE || term.isKnownForANode());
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

    /** One step of {@link #in} for the best option on a node, in a ranking that {@link #holdsForModel}. */
    public double at(int step, NodeState node, Situation asking) {
        double value = 0;
        for (Term term : terms) {
            if (term.step() == step) {
                value += term.quantity() instanceof LeastOnNode quantity
                        ? term.factor() * quantity.on(node, asking)
                        : term.factor();
            }
        }
        return value;
    }

    /** Whether it ranks every node of the same model, whichever devices are taken there. */
    public boolean holdsForModel() {
        return holdsForModel;
    }

    /** The terms at the steps that have an {@link Ageing} quantity. */
    public List<Term> ageing() {
        return ageing;
    }

    public List<Term> terms() {
        return termList;
    }

    public List<String> rules() {
        return rules;
    }
}
