package dev.docket.schedule.quota;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import dev.docket.model.Dimension;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.QuotaMeter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How much more a job's quotas may hold, under the limits that the rules have set for it. It follows the cluster. */
public record Headroom(ClusterState cluster, Verdict.Allowance verdict, Caps caps) {
    private static final Verdict.Allowance NO_LIMITS = new Verdict.Allowance(List.of(), false, List.of());

    /** A limit that would be passed. Amounts are as a policy writes them. */
    public record Breach(
            Verdict.Limit limit, Dimension dimension, double held, double asked, double most, List<String> rules) {}

    public static Headroom of(EvaluationContext asker, PolicyRules rules) {
        return new Headroom(
                asker.cluster(),
                asker.job().account() == null ? NO_LIMITS : rules.allowance.ask(asker),
                new Caps(asker.cluster(), rules.caps.ask(asker)));
    }

    public boolean hasLimits() {
        return !verdict.limits().isEmpty();
    }

    public boolean admits(Plan plan, List<Victim> without) {
        return breach(plan, without) == null;
    }

    public List<Plan> admitted(List<Plan> plans, List<Victim> without) {
        if (verdict.limits().isEmpty()) {
            return plans;
        }
        List<Plan> admitted = new ArrayList<>(plans.size());
        for (Plan plan : plans) {
            if (admits(plan, without)) {
                admitted.add(plan);
            }
        }
        return admitted;
    }

    /** Whether it would be admitted beside another job that is about to start. */
    public boolean admitsBeside(Plan plan, List<Victim> without, JobState other, Plan its) {
        return verdict.limits().isEmpty()
                || breach(plan.demand(meter()), false, account -> {
                            double[] held = heldBy(account, without).clone();
                            if (account.contains(other.account())) {
                                its.replicas.forEach(shape -> meter().add(held, 1, shape.request));
                            }
                            return held;
                        })
                        == null;
    }

    /** For a job that is running. */
    public boolean admitsMore(Plan step) {
        return verdict.limits().isEmpty()
                || breach(step.demand(meter()), true, account -> heldBy(account, List.of())) == null;
    }

    /** How many of the plan's surplus replicas it and the job's caps leave room for. */
    public int surplus(Plan plan, List<Victim> without) {
        int most = plan.surplus.isEmpty() ? 0 : caps.surplus(plan);
        if (verdict.limits().isEmpty() || most == 0) {
            return most;
        }
        Map<QuotaAccount, double[]> held = new HashMap<>();
        double[] demand = plan.demand(meter()).clone();
        int count = 0;
        for (ReplicaShape shape : plan.surplus.subList(0, most)) {
            meter().add(demand, 1, shape.request);
            if (breach(demand, true, account -> held.computeIfAbsent(account, unused -> heldBy(account, without)))
                    != null) {
                break;
            }
            count++;
        }
        return count;
    }

    public @Nullable Breach breach(Plan plan, List<Victim> without) {
        return verdict.limits().isEmpty()
                ? null
                : breach(plan.demand(meter()), false, account -> heldBy(account, without));
    }

    /** Null unless the job is too large in every lane, even for quotas that hold nothing. */
    public @Nullable Breach breachByItself(List<Plan> plans) {
        Breach first = null;
        for (int i = 0; i < plans.size() && !verdict.limits().isEmpty(); i++) {
            Breach breach = breach(plans.get(i).demand(meter()), false, account -> meter().nothing());
            if (breach == null) {
                return null;
            }
            first = first == null ? breach : first;
        }
        return first;
    }

    /** The jobs whose leaving might bring the plan within the limits. */
    public IntStream jobsCounted() {
        return verdict.limits().stream()
                .filter(limit -> !limit.surplusOnly())
                .reduce((lower, upper) -> upper)
                .map(highest -> account(highest).jobs())
                .orElseGet(IntStream::empty);
    }

    private @Nullable Breach breach(double[] demand, boolean ofSurplus, Function<QuotaAccount, double[]> holdings) {
        QuotaMeter meter = meter();
        for (Verdict.Limit limit : verdict.limits()) {
            if (limit.surplusOnly() && !ofSurplus) {
                continue;
            }
            double[] most = meter.bounds(limit.amounts());
            double[] held = holdings.apply(account(limit));
            for (int i = demand.length - 1; i >= 0; i--) {
                if (demand[i] > 0 && held[i] + demand[i] > most[i]) {
                    return new Breach(
                            limit,
                            meter.dimensions().get(i),
                            meter.asWritten(i, held[i]),
                            meter.asWritten(i, demand[i]),
                            meter.asWritten(i, most[i]),
                            verdict.rules());
                }
            }
        }
        return null;
    }

    private double[] heldBy(QuotaAccount account, List<Victim> without) {
        if (without.isEmpty()) {
            return account.held();
        }
        double[] held = account.held().clone();
        Set<Booking> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Victim victim : without) {
            JobState job = cluster.job(victim.job());
            for (Booking replica : account.contains(job.account()) ? job.bookings() : List.<Booking>of()) {
                if (victim.covers(replica) && gone.add(replica)) {
                    meter().add(held, -1, replica);
                }
            }
        }
        return held;
    }

    private QuotaAccount account(Verdict.Limit limit) {
        return cluster.accounts().all().get(limit.account());
    }

    private QuotaMeter meter() {
        return cluster.accounts().meter();
    }
}
