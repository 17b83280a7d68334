package dev.docket.schedule.queue;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.VerdictCache;
import dev.docket.model.Instants;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.ClusterState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.RoundTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The waiting jobs that the rules cannot tell apart when their turns come. Once one of them has waited, so will the others,
 * until something starts or holds. That spares a long queue nearly all of its turns.
 */
public final class EquivalenceCache {
    /** Some jobs that are alike. */
    static final class Equivalents {
        private long waitedAt = -1;
        private QueuedJob.@Nullable Wait wait;
    }

    /** What the scheduler itself goes by. Jobs of one shape share one list of plans, which compare by identity. */
    private record Likeness(
            List<Plan> plans,
            @Nullable CitedReason obstacle,
            @Nullable CitedReason postponement,
            @Nullable QuotaAccount account,
            @Nullable Duration timeLimit) {}

    private final ClusterState cluster;
    private final RoundTime time;
    private final VerdictCache<?>[] questions;
    private final ByJobClass<Map<Likeness, Equivalents>> alike;
    private final JobQueue queue;
    private int readings;
    private Instant alikeUntil = Instant.MAX;
    private long change;

    public EquivalenceCache(ClusterState cluster, PolicyRules rules, JobQueue queue) {
        this.queue = queue;
        this.cluster = cluster;
        this.time = cluster.time();
        this.questions = new VerdictCache<?>[] {
            rules.overtaking,
            rules.turn,
            rules.blocked,
            rules.candidate,
            rules.option,
            rules.eviction,
            rules.victimCost,
            rules.precedence,
            rules.allowance,
            rules.domain,
            rules.caps,
            rules.relocation,
            rules.reclaim
        };
        this.alike = new ByJobClass<>(HashMap::new, questions);
    }

    /**
     * The same pass, without the turns whose outcome is known.
     *
     * @param worthSorting picks the jobs that are likely to wait again, as it costs about a turn to find a job's equivalents
     */
    public JobQueue.Pass sparing(JobQueue.Pass pass, Predicate<QueuedJob> worthSorting) {
        change++;
        forgetIfStale();
        return new JobQueue.Pass() {
            @Override
            public JobQueue.Outcome take(QueuedJob queued, int ahead) {
                if (queued.faultAsHolder != null) {
                    return pass.take(queued, ahead);
                }
                Equivalents its = queued.equivalents != null || queued.inHandover || !worthSorting.test(queued)
                        ? queued.equivalents
                        : find(queued);
                if (its != null && its.waitedAt == change) {
                    queued.wait = its.wait;
                    return JobQueue.Outcome.WAITS;
                }
                return takeAndNote(pass, queued, ahead, its);
            }

            @Override
            public Holds holds() {
                return pass.holds();
            }

            @Override
            public boolean mayBackfill() {
                return pass.mayBackfill();
            }
        };
    }

    private JobQueue.Outcome takeAndNote(JobQueue.Pass pass, QueuedJob queued, int ahead, @Nullable Equivalents its) {
        int holders = pass.holds().holders();
        int version = cluster.version();
        JobQueue.Outcome outcome = pass.take(queued, ahead);
        if (queued.inHandover
                || pass.holds().holders() != holders
                || cluster.version() != version
                || (its != null && forgetIfStale())) {
            change++;
        } else if (its != null) {
            its.waitedAt = change;
            its.wait = queued.wait;
        }
        queued.equivalents = queued.inHandover ? null : queued.equivalents;
        return outcome;
    }

    /** Jobs may differ after all once the rules have read something new, or what they have read has changed. */
    private boolean forgetIfStale() {
        int known = ByJobClass.readingsOf(questions);
        if (known == readings && time.now().isBefore(alikeUntil)) {
            return false;
        }
        readings = known;
        alikeUntil = Instant.MAX;
        queue.unordered().forEach(queued -> queued.equivalents = null);
        return true;
    }

    /** A job of which the rules read something fleeting is looked up anew at each turn. */
    private Equivalents find(QueuedJob queued) {
        time.takeTrueUntil();
        Equivalents its = alike.of(new EvaluationContext(cluster, queued.job))
                .computeIfAbsent(
                        new Likeness(
                                queued.prospects.plans(),
                                queued.prospects.obstacle(),
                                queued.postponement,
                                queued.job.account(),
                                queued.job.spec().timeLimit()),
                        unused -> new Equivalents());
        Instant until = time.takeTrueUntil();
        if (time.now().isBefore(until)) {
            queued.equivalents = its;
            alikeUntil = Instants.earlier(alikeUntil, until);
        }
        return its;
    }
}
