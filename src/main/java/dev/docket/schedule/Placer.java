package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Victim;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds where jobs go in one set of books. */
final class Placer {
    private static final int MOST_RATED_NODES = 8_000_000;

    /** A job that has its place, with a choice for each replica of the plan. */
    record Placed(Plan plan, List<Choice> choices) {}

    final Books books;
    final Options options;
    private final Shortlists<Places> shortlists;

    Placer(Books books, Rules rules) {
        this.books = books;
        this.options = new Options(rules);
        this.shortlists = new Shortlists<>(
                MOST_RATED_NODES, part -> new Places(books, options, part), rules.candidate, rules.option);
    }

    /** The best place for one more replica, or null. */
    @Nullable
    Choice best(JobState job, Part part) {
        return best(books.about(job), part);
    }

    private @Nullable Choice best(Situation asker, Part part) {
        return shortlists.of(asker, part).best(asker);
    }

    boolean fits(JobState job, Plan plan, List<Victim> without) {
        if (plan.isGang() || !without.isEmpty()) {
            return firstOfWhole(job, plan, without) != null;
        }
        // Any node will do, so there is no need to rank them all.
        Situation asking = books.about(job).asking(plan.first.request);
        for (int node : plan.lane.nodes) {
            if (options.best(asking, plan.first.ask, books.ledger.node(node)) != null) {
                return true;
            }
        }
        return false;
    }

    boolean fitsAny(JobState job, List<Plan> plans, List<Victim> without) {
        return plans.stream().anyMatch(plan -> fits(job, plan, without));
    }

    /** Evicts the victims and starts the job, by the plan whose first replica ranks best of those that fit whole. */
    @Nullable
    Placed start(JobState job, List<Plan> plans, List<Victim> victims) {
        return place(job, plans, victims, false);
    }

    /** Keeps the same place for the job, while the victims are stopping. */
    @Nullable
    Placed reserve(JobState job, List<Plan> plans, List<Victim> victims) {
        return place(job, plans, victims, true);
    }

    private @Nullable Placed place(JobState job, List<Plan> plans, List<Victim> victims, boolean onlyReserve) {
        Situation asker = books.about(job);
        @Nullable Choice[] firsts = new Choice[plans.size()];
        for (int i = 0; i < firsts.length; i++) {
            Plan plan = plans.get(i);
            firsts[i] = victims.isEmpty() ? best(asker, plan.first) : firstOfWhole(job, plan, victims);
        }
        for (int i = bestOf(firsts); i >= 0; i = bestOf(firsts)) {
            Plan plan = plans.get(i);
            List<Choice> choices = new ArrayList<>(1);
            Ledger.Chooser chooser = chooser(job, plan, choices);
            if (onlyReserve
                    ? books.ledger.reserve(job.index(), plan.asks, victims, chooser)
                    : books.ledger.start(job.index(), plan.asks, victims, chooser)) {
                return new Placed(plan, choices);
            }
            firsts[i] = null;
        }
        return null;
    }

    /** Negative if all are null. */
    private static int bestOf(@Nullable Choice[] choices) {
        int position = -1;
        Choice best = null;
        for (int i = 0; i < choices.length; i++) {
            Choice choice = choices[i];
            if (choice != null && (best == null || Choice.ORDER.compare(choice, best) < 0)) {
                position = i;
                best = choice;
            }
        }
        return position;
    }

    /** The first replica's place, if all of them fit. */
    private @Nullable Choice firstOfWhole(JobState job, Plan plan, List<Victim> victims) {
        List<Choice> choices = new ArrayList<>();
        return books.ledger.wouldStart(job.index(), plan.asks, victims, chooser(job, plan, choices))
                ? choices.get(0)
                : null;
    }

    private Ledger.Chooser chooser(JobState job, Plan plan, List<Choice> made) {
        return replica -> {
            Choice choice = best(job, plan.replicas.get(replica));
            if (choice == null) {
                return null;
            }
            made.add(choice);
            return choice.spot();
        };
    }
}
