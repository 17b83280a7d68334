package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Victim;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where jobs go in one set of books. */
final class Placer {
    private static final int MOST_RATED_NODES = 8_000_000;

    /**
     * A job's place, with a choice for each replica of the plan.
     *
     * @param rules those that chose the domain
     */
    record Placed(Plan plan, List<Choice> choices, List<String> rules) {
        /** Best first. */
        static final Comparator<Placed> ORDER = Comparator.<Placed>comparingInt(
                        placed -> -placed.choices().size())
                .thenComparing(placed -> placed.choices().get(0), Choice.ORDER);

        List<Booking> bookings(JobState job) {
            return IntStream.range(0, choices.size())
                    .mapToObj(i -> new Booking(
                            job.index(),
                            i,
                            plan.asks.get(i),
                            choices.get(i).node(),
                            choices.get(i).option().devices()))
                    .toList();
        }
    }

    final Books books;
    final OptionRanker ranker;
    private final Shortlists<PlaceShortlist> shortlists;
    private final DomainChoice domains;

    Placer(Books books, Rules rules) {
        this.books = books;
        this.ranker = new OptionRanker(rules);
        this.shortlists = new Shortlists<>(
                MOST_RATED_NODES, part -> new PlaceShortlist(books, ranker, part), rules.candidate, rules.option);
        this.domains = new DomainChoice(books, rules);
    }

    /** The best place for one more replica, or null. */
    @Nullable
    Choice best(JobState job, Part part) {
        return best(books.about(job), part);
    }

    private @Nullable Choice best(Situation asker, Part part) {
        return shortlists.of(asker, part).best(asker);
    }

    /** Whether the replicas that it needs do. */
    boolean fits(JobState job, Plan plan, List<Victim> without) {
        if (plan.domains != null) {
            return plan.variants().stream().anyMatch(variant -> fits(job, variant, without));
        }
        if (plan.isGang() || !without.isEmpty()) {
            return tryOut(job, plan, without, 0) != null;
        }
        // Any node will do, so there is no need to rank them all.
        Situation asking = books.about(job).asking(plan.first.request);
        for (int node : plan.lane.nodes) {
            if (ranker.best(asking, plan.first.ask, books.ledger.node(node)) != null) {
                return true;
            }
        }
        return false;
    }

    boolean fitsAny(JobState job, List<Plan> plans, List<Victim> without) {
        return plans.stream().anyMatch(plan -> fits(job, plan, without));
    }

    /** Where the job would go with up to so many surplus replicas, or null. It changes nothing. */
    @Nullable
    Placed tryOut(JobState job, Plan plan, List<Victim> without, int mostSurplus) {
        if (plan.domains != null) {
            return domains.best(
                    job,
                    plan,
                    plan.replicas.size() + mostSurplus,
                    without.isEmpty(),
                    variant -> tryOut(job, variant, without, mostSurplus));
        }
        Plan largest = plan.taking(mostSurplus);
        List<Choice> choices = new ArrayList<>();
        books.ledger.wouldStart(job.index(), largest.asks, without, chooser(job, largest, choices));
        int spare = choices.size() - plan.replicas.size();
        return spare < 0 ? null : new Placed(spare == mostSurplus ? largest : plan.taking(spare), choices, List.of());
    }

    /** By the plan that takes the most replicas, and then by the one whose first replica ranks best. */
    @Nullable
    Placed tryOut(JobState job, List<Plan> plans, List<Victim> without, ToIntFunction<Plan> mostSurplus) {
        Placed best = null;
        for (Plan plan : plans) {
            best = Best.of(best, tryOut(job, plan, without, mostSurplus.applyAsInt(plan)), Placed.ORDER);
        }
        return best;
    }

    /** Evicts the victims and starts the job where {@link #tryOut} would have it. */
    @Nullable
    Placed start(JobState job, List<Plan> plans, List<Victim> victims, Headroom headroom) {
        if (victims.isEmpty() && !plans.isEmpty() && plans.get(0).isFixed()) {
            return startAtFirstAttempt(job, plans);
        }
        Placed placed = tryOut(job, plans, victims, plan -> headroom.surplus(plan, victims));
        return placed != null && startAt(job, placed, victims) ? placed : null;
    }

    /** False if the place is not free. */
    boolean startAt(JobState job, Placed placed, List<Victim> victims) {
        return books.ledger.start(job.index(), placed.plan().asks, victims, exactly(job, placed));
    }

    /** Keeps a place for the replicas that it needs, while the victims are stopping. */
    boolean reserve(JobState job, List<Plan> plans, List<Victim> victims) {
        Placed placed = tryOut(job, plans, victims, plan -> 0);
        return placed != null && books.ledger.reserve(job.index(), placed.plan().asks, victims, exactly(job, placed));
    }

    /** Most jobs come this way, which spares them a trial. */
    private @Nullable Placed startAtFirstAttempt(JobState job, List<Plan> plans) {
        Situation asker = books.about(job);
        @Nullable Choice[] firsts = new Choice[plans.size()];
        for (int i = 0; i < firsts.length; i++) {
            firsts[i] = best(asker, plans.get(i).first);
        }
        for (int i = bestOf(firsts); i >= 0; i = bestOf(firsts)) {
            Plan plan = plans.get(i);
            List<Choice> choices = new ArrayList<>(1);
            Choice first = Objects.requireNonNull(firsts[i]);
            choices.add(first);
            Ledger.Chooser others = chooser(job, plan, choices);
            if (books.ledger.start(
                    job.index(),
                    plan.asks,
                    List.of(),
                    replica -> replica == 0 ? first.spot() : others.choose(replica))) {
                return new Placed(plan, choices, List.of());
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

    private Ledger.Chooser exactly(JobState job, Placed placed) {
        return replica -> {
            Choice choice = placed.choices().get(replica);
            return books.spotIfFree(
                    job,
                    placed.plan().asks.get(replica),
                    choice.node(),
                    choice.option().devices());
        };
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
