package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Meter;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import dev.docket.model.Dimension;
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

/** How much more a job's quotas may hold, under the limits that the rules have set for it. It follows the books. */
record Headroom(ClusterState cluster, Verdict.Allowance verdict) {
    private static final Verdict.Allowance NO_LIMITS = new Verdict.Allowance(List.of(), List.of());

    /** A limit that would be passed. Amounts are as a policy writes them. */
    record Breach(
            Verdict.Limit limit, Dimension dimension, double held, double asked, double most, List<String> rules) {}

    static Headroom of(Situation asker, Rules rules) {
        return new Headroom(asker.cluster(), asker.job().account() == null ? NO_LIMITS : rules.allowance.ask(asker));
    }

    static Headroom unlimited(ClusterState cluster) {
        return new Headroom(cluster, NO_LIMITS);
    }

    boolean admits(Plan plan, List<Victim> without) {
        return breach(plan, without) == null;
    }

    List<Plan> admitted(List<Plan> plans, List<Victim> without) {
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
    boolean admitsBeside(Plan plan, List<Victim> without, JobState other, Plan its) {
        return verdict.limits().isEmpty()
                || breach(plan.demand(meter()), false, account -> {
                            double[] held = heldBy(account, without).clone();
                            if (account.contains(other.account())) {
                                its.asks.forEach(ask -> meter().add(held, 1, ask));
                            }
                            return held;
                        })
                        == null;
    }

    /** For a job that is running. */
    boolean admitsAnother(Ask replica) {
        return verdict.limits().isEmpty()
                || breach(meter().of(List.of(replica)), true, account -> heldBy(account, List.of())) == null;
    }

    /** How many of the plan's surplus replicas it leaves room for. */
    int surplus(Plan plan, List<Victim> without) {
        if (verdict.limits().isEmpty() || plan.surplus.isEmpty()) {
            return plan.surplus.size();
        }
        Map<Account, double[]> held = new HashMap<>();
        double[] demand = plan.demand(meter()).clone();
        int count = 0;
        for (Part part : plan.surplus) {
            meter().add(demand, 1, part.ask);
            if (breach(demand, true, account -> held.computeIfAbsent(account, unused -> heldBy(account, without)))
                    != null) {
                break;
            }
            count++;
        }
        return count;
    }

    @Nullable
    Breach breach(Plan plan, List<Victim> without) {
        return verdict.limits().isEmpty()
                ? null
                : breach(plan.demand(meter()), false, account -> heldBy(account, without));
    }

    /** Null unless the job is too large in every lane, even for quotas that hold nothing. */
    @Nullable
    Breach breachByItself(List<Plan> plans) {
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
    IntStream jobsCounted() {
        return verdict.limits().stream()
                .filter(limit -> !limit.surplusOnly())
                .reduce((lower, upper) -> upper)
                .map(highest -> account(highest).jobs())
                .orElseGet(IntStream::empty);
    }

    private @Nullable Breach breach(double[] demand, boolean ofSurplus, Function<Account, double[]> holdings) {
        Meter meter = meter();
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

    private double[] heldBy(Account account, List<Victim> without) {
        if (without.isEmpty()) {
            return account.held();
        }
        double[] held = account.held().clone();
        Set<Booking> gone = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Victim victim : without) {
            JobState job = cluster.job(victim.job());
            for (Booking replica : account.contains(job.account()) ? job.bookings() : List.<Booking>of()) {
                if (victim.covers(replica) && gone.add(replica)) {
                    meter().add(held, -1, replica.ask());
                }
            }
        }
        return held;
    }

    private Account account(Verdict.Limit limit) {
        return cluster.accounts().all().get(limit.account());
    }

    private Meter meter() {
        return cluster.accounts().meter();
    }
}
