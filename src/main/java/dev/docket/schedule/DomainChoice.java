package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Rank;
import dev.docket.kernel.Shortfall;
import dev.docket.model.Resources;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses among the domains that a job may be kept within, as the rules rank them. */
final class DomainChoice {
    /** So that nodes without a CPU limit make a domain loose, and their number still tells two apart. */
    private static final long UNLIMITED_MILLI_CPU = 1_000_000_000;

    private record Ranked(Plan variant, Rank rank, List<String> rules) {}

    private final Books books;
    private final Rules rules;

    DomainChoice(Books books, Rules rules) {
        this.books = books;
        this.rules = rules;
    }

    /**
     * Tries them from the best down, and no further than it must.
     *
     * @param wanted how many replicas a domain takes at most
     * @param asTheyAre false if victims leave before each trial
     */
    Placer.@Nullable Placed best(
            JobState job, Plan plan, int wanted, boolean asTheyAre, Function<Plan, Placer.@Nullable Placed> trial) {
        Placer.Placed best = null;
        Rank ofBest = Rank.ZERO;
        for (Ranked domain : ranked(job, plan, asTheyAre)) {
            boolean tied = best != null && domain.rank().compareTo(ofBest) == 0;
            if (best != null && !tied && best.choices().size() == wanted) {
                break;
            }
            Placer.Placed placed = trial.apply(domain.variant());
            if (placed != null
                    && (best == null
                            || (tied
                                    ? Placer.Placed.ORDER.compare(placed, best) < 0
                                    : placed.choices().size() > best.choices().size()))) {
                best = new Placer.Placed(placed.plan(), placed.choices(), domain.rules());
                ofBest = domain.rank();
            }
        }
        return best;
    }

    private List<Ranked> ranked(JobState job, Plan plan, boolean asTheyAre) {
        long needed = plan.portions();
        List<Ranked> ranked = new ArrayList<>();
        Objects.requireNonNull(plan.domains).byValue().forEach((value, variant) -> {
            long free = free(job, variant);
            if (!asTheyAre || free >= needed) {
                double whole = (double) free / (needed > 0 ? Ask.WHOLE : Resources.MILLI);
                Situation there = books.about(job).within(new Situation.Domain(value, whole));
                Ranking ranking = rules.domain.ask(there);
                ranked.add(new Ranked(variant, ranking.in(there), ranking.rules()));
            }
        });
        ranked.sort(Comparator.comparing(Ranked::rank));
        return ranked;
    }

    /** Portions of devices, or for a job without any, thousandths of a core. */
    private long free(JobState job, Plan variant) {
        Ask ask = variant.first.ask;
        long free = 0;
        for (int index : variant.lane.nodes) {
            NodeState node = books.ledger.node(index);
            Shortfall shortfall = node.shortfall(job.index(), ask);
            if (shortfall == null || !shortfall.lasting()) {
                free += ask.devices() > 0
                        ? node.freePortions()
                        : Math.max(0, Math.min(UNLIMITED_MILLI_CPU, node.freeCpu()));
            }
        }
        return free;
    }
}
