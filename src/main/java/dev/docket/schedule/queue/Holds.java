package dev.docket.schedule.queue;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.Blame;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.kernel.Booking;
import dev.docket.model.DeviceType;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.Best;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import dev.docket.state.node.Lane;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The jobs that hold each lane in one pass over the queue. */
public final class Holds {
    /**
     * A job that cannot start, and the rules that have it hold.
     *
     * @param open its plans in the lanes that are open to it
     * @param ruling the one that has it hold
     * @param turn orders the holders of a pass */
    public record Holder(JobState job, List<Plan> open, Ruling ruling, int turn) {}

    /**
     * What is left to a job.
     *
     * @param open its plans in the lanes that are open to it
     * @param holder the first job that holds one of the others
     * @param backfillable those of the others whose first holder lets it pass on some condition
     */
    public record Passage(List<Plan> open, @Nullable Holder holder, List<Plan> backfillable) {}

    /** On what terms a job may pass a holder. */
    public record Terms(boolean freely, boolean unlessItDelays, boolean whereHolderCannotGo) {
        private static final Terms FREELY = new Terms(true, false, false);

        boolean areConditional() {
            return unlessItDelays || whereHolderCannotGo;
        }
    }

    private static final Comparator<Holder> EARLIEST = Comparator.comparingInt(Holder::turn);

    private final PolicyRules rules;
    private final List<List<Holder>> byLane;

    /** For each lane, how many holders from its head are known to let such a job pass. */
    private final ByJobClass<int[]> passed;

    private final Predicate<Holder> expectsAStart;
    private int holders;
    private final Map<JobState, RuleFault> faults = new LinkedHashMap<>();

    public Holds(PolicyRules rules, int lanes, Predicate<Holder> expectsAStart) {
        this.expectsAStart = expectsAStart;
        this.rules = rules;
        this.byLane = new ArrayList<>(Collections.nCopies(lanes, List.of()));
        this.passed = new ByJobClass<>(() -> new int[lanes], rules.overtaking);
    }

    public Holder add(QueuedJob queued, List<Plan> open, Ruling because) {
        Holder holder = new Holder(queued.job, open, because, holders++);
        for (Plan plan : queued.prospects.plans()) {
            for (Lane lane : plan.lanes) {
                if (ahead(lane).isEmpty()) {
                    byLane.set(lane.index(), new ArrayList<>(1));
                }
                if (ahead(lane).isEmpty()
                        || ahead(lane).get(ahead(lane).size() - 1).turn() != holder.turn()) {
                    ahead(lane).add(holder);
                }
            }
        }
        return holder;
    }

    /** The holders about which the rules have failed to say whether some job may pass. That job has passed. */
    public Map<JobState, RuleFault> faults() {
        return faults;
    }

    int holders() {
        return holders;
    }

    public Passage passage(EvaluationContext asker, List<Plan> plans) {
        if (holders == 0) {
            return new Passage(plans, null, List.of());
        }
        int[] passedInLane = passed.of(asker);
        List<Plan> open = new ArrayList<>(plans.size());
        List<Plan> backfillable = new ArrayList<>(0);
        Holder first = null;
        for (Plan plan : plans) {
            boolean held = false;
            boolean conditional = true;
            for (int i = 0; i < plan.lanes.size(); i++) {
                int lane = plan.lanes.get(i).index();
                List<Holder> ahead = byLane.get(lane);
                for (; passedInLane[lane] < ahead.size(); passedInLane[lane]++) {
                    Holder holder = ahead.get(passedInLane[lane]);
                    Terms terms = terms(asker, holder);
                    if (!terms.freely()) {
                        first = Best.of(first, holder, EARLIEST);
                        held = true;
                        conditional &= terms.areConditional();
                        break;
                    }
                }
            }
            if (conditional) {
                (held ? backfillable : open).add(plan);
            }
        }
        return new Passage(open, first, backfillable);
    }

    /** Nothing holds the lane of a job's reserved place. If it could pass the holders of the others, it would have evicted in vain. */
    public List<Plan> openToReserved(EvaluationContext asker, QueuedJob queued) {
        Set<DeviceType> reserved = Booking.typesOf(Objects.requireNonNull(queued.reservation));
        List<Plan> open = passage(asker, queued.prospects.plans()).open();
        return queued.prospects.plans().stream()
                .filter(plan -> open.contains(plan) || plan.staysOn(reserved))
                .toList();
    }

    /** The holders of the plan's lane that the job may not pass freely. Null unless each lets it pass on such terms. */
    public @Nullable List<Holder> toPass(EvaluationContext asker, Plan plan, Predicate<Terms> such) {
        List<Holder> found = new ArrayList<>();
        for (Holder holder : ahead(plan)) {
            Terms terms = terms(asker, holder);
            if (!terms.freely() && !such.test(terms)) {
                return null;
            }
            if (!terms.freely()) {
                found.add(holder);
            }
        }
        return found;
    }

    /** Whether each plan's lane has a holder that the job cannot pass. */
    boolean barsAll(EvaluationContext asker, List<Plan> plans, boolean mayBackfill) {
        return plans.stream()
                .allMatch(plan -> ahead(plan).stream()
                        // The quota's own holders are the likeliest to bar it, and the rules read least to say so.
                        .filter(holder -> holder.job().account() == asker.job().account())
                        .map(holder -> terms(asker, holder))
                        .anyMatch(terms -> !terms.freely() && !(mayBackfill && terms.areConditional())));
    }

    private Terms terms(EvaluationContext asker, Holder holder) {
        EvaluationContext pair = asker.against(holder.job());
        Ruling ruling = rules.overtaking.ask(pair);
        Blame blame = rules.overtaking.blame(pair);
        if (blame != null && blame.part() == Blame.Part.OTHER) {
            faults.putIfAbsent(holder.job(), blame.fault());
        }
        boolean mustNotDelay = ruling.yes() && ruling.has(Ruling.Rider.NOT_IF_IT_DELAYS) && expectsAStart.test(holder);
        return ruling.yes() && !mustNotDelay
                ? Terms.FREELY
                : new Terms(
                        false,
                        mustNotDelay || ruling.has(Ruling.Rider.UNLESS_IT_DELAYS),
                        ruling.has(Ruling.Rider.WHERE_HOLDER_CANNOT_GO));
    }

    private List<Holder> ahead(Plan plan) {
        return plan.lanes.size() == 1
                ? ahead(plan.lanes.get(0))
                : plan.lanes.stream()
                        .flatMap(lane -> ahead(lane).stream())
                        .distinct()
                        .sorted(EARLIEST)
                        .toList();
    }

    private List<Holder> ahead(Lane lane) {
        return byLane.get(lane.index());
    }
}
