package dev.docket.schedule.action;

import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.Instants;
import dev.docket.schedule.placement.VetoEnds;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.queue.Holds;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import java.time.Instant;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** When holders will fit, if the running jobs keep to their time limits and nothing else starts. For one pass. */
final class Forecasts {
    /** {@code queuedAt} counts only where a veto ends once a job has waited long enough. */
    private record Wish(
            List<Plan> plans, Headroom headroom, @Nullable Instant queuedAt) {}

    /** When enough has left under the vetoes of an earlier time, and whether that is enough under those of its own. */
    private record Fit(Instant at, boolean holdsThen) {}

    private final SchedulingContext context;
    private final Exits exits;
    private final ByJobClass<Map<Wish, Optional<Forecast>>> byWish;
    private final IdentityHashMap<Holds.Holder, Optional<Forecast>> byHolder = new IdentityHashMap<>(4);
    private List<Exits.Exit> inOrder = List.of();
    private int orderedAtVersion = -1;

    Forecasts(SchedulingContext context) {
        this.context = context;
        this.exits = new Exits(context.cluster(), context.rules().policy.gracePeriod());
        this.byWish = new ByJobClass<>(HashMap::new, context.rules().candidate, context.rules().option);
    }

    /** Empty if the limits show no start. Holders that the rules cannot tell apart share one forecast. */
    Optional<Forecast> of(Holds.Holder holder) {
        return byHolder.computeIfAbsent(holder, unused -> of(holder.job(), holder.open()));
    }

    /** For a job that does not fit now by these plans. */
    Optional<Forecast> of(JobState job, List<Plan> plans) {
        EvaluationContext asker = context.about(job);
        Headroom headroom = Headroom.of(asker, context.rules());
        Wish wish = new Wish(plans, headroom, context.cluster().time().anyVetoByWaiting() ? job.queuedAt() : null);
        return job.reserved()
                ? Optional.empty()
                : byWish.of(asker).computeIfAbsent(wish, unused -> earliest(job, plans, headroom));
    }

    /**
     * Exits only ever help, but vetoes both begin and end. So each search holds the vetoes as they are at one time, and the
     * next search begins where one of them ends, or where the job would have fitted but for a new one.
     */
    private Optional<Forecast> earliest(JobState job, List<Plan> plans, Headroom headroom) {
        VetoEnds vetoEnds = new VetoEnds(context.placer().whenEmpty());
        Instant from = context.cluster().time().now();
        for (int i = 0; from != null && i < 2 * VetoEnds.MOST_FOLLOWED; i++) {
            Fit fit = firstFit(job, plans, headroom, from);
            Instant opening = fit != null && fit.at().equals(from)
                    ? null
                    : vetoEnds.next(job, plans, from).map(VetoEnds.Opening::at).orElse(null);
            if (fit != null && fit.holdsThen() && (opening == null || !opening.isBefore(fit.at()))) {
                return Optional.of(new Forecast(context, exits, job, plans, headroom, fit.at()));
            }
            from = Instants.earlierIfAny(opening, fit == null ? null : fit.at());
        }
        return Optional.empty();
    }

    /** A binary search from the front, in which the exits that are known to be too few stay off the nodes. */
    private @Nullable Fit firstFit(JobState job, List<Plan> plans, Headroom headroom, Instant from) {
        List<Exits.Exit> all = exitsInOrder();
        int low = from.equals(context.cluster().time().now()) ? 1 : 0;
        int gone = 0;
        int high = all.size() + 1;
        try (Transaction tooFew = context.placer().ledger.begin()) {
            while (low < high) {
                int count = Math.min(2 * low, (low + high) >>> 1);
                if (fitsAt(from, job, plans, headroom, gone, count)) {
                    high = count;
                } else {
                    tooFew.evict(Exits.victimsOf(all.subList(gone, count)));
                    gone = count;
                    low = count + 1;
                }
            }
            if (low > all.size()) {
                return null;
            }
            Instant at = low == 0 || all.get(low - 1).at().isBefore(from)
                    ? from
                    : all.get(low - 1).at();
            return new Fit(at, at.equals(from) || fitsAt(at, job, plans, headroom, gone, low));
        }
    }

    /** Whether the job fits under the vetoes of that time once {@code count} have left, of which {@code gone} have already. */
    private boolean fitsAt(Instant time, JobState job, List<Plan> plans, Headroom headroom, int gone, int count) {
        List<Plan> admitted =
                headroom.hasLimits() ? headroom.admitted(plans, Exits.victimsOf(inOrder.subList(0, count))) : plans;
        List<Victim> more = Exits.victimsOf(inOrder.subList(gone, count));
        return context.cluster()
                .time()
                .lookingAheadTo(time, () -> context.placer().fits(job, admitted, more));
    }

    private List<Exits.Exit> exitsInOrder() {
        if (orderedAtVersion != context.cluster().version()) {
            orderedAtVersion = context.cluster().version();
            inOrder = exits.inOrder();
        }
        return inOrder;
    }
}
