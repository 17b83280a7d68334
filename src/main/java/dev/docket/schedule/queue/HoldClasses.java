package dev.docket.schedule.queue;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.state.ClusterState;
import dev.docket.state.RoundTime;
import dev.docket.state.node.Lane;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The jobs of one quota, sorted into those that the rules on overtaking cannot tell apart. One of each class then shows
 * whether all the quota's jobs are held, so a pass need not ask about each of them again after every preemption.
 */
final class HoldClasses {
    private final ClusterState cluster;
    private final PolicyRules rules;
    private final ByJobClass<Map<List<List<Lane>>, Set<QueuedJob>>> byLanes;
    private final Map<QueuedJob, Set<QueuedJob>> classOf = new HashMap<>();
    private final Set<Set<QueuedJob>> classes = Collections.newSetFromMap(new IdentityHashMap<>());
    private final int readings;

    HoldClasses(ClusterState cluster, PolicyRules rules, List<QueuedJob> jobs) {
        this.cluster = cluster;
        this.rules = rules;
        this.byLanes = new ByJobClass<>(HashMap::new, rules.overtaking);
        this.readings = ByJobClass.readingsOf(rules.overtaking);
        jobs.forEach(this::add);
    }

    /** False once the rules have read something new, by which the jobs of one class may differ. */
    boolean areCurrent() {
        return readings == ByJobClass.readingsOf(rules.overtaking);
    }

    void add(QueuedJob queued) {
        Set<QueuedJob> its = byLanes.of(new EvaluationContext(cluster, queued.job))
                .computeIfAbsent(
                        queued.prospects.plans().stream()
                                .map(plan -> plan.lanes)
                                .distinct()
                                .toList(),
                        unused -> new LinkedHashSet<>());
        its.add(queued);
        classOf.put(queued, its);
        classes.add(its);
    }

    void remove(QueuedJob queued) {
        Set<QueuedJob> its = classOf.remove(queued);
        if (its != null && its.remove(queued) && its.isEmpty()) {
            classes.remove(its);
        }
    }

    /** Whether every job is held in all its lanes, by verdicts that no start in this pass can change. */
    boolean areAllHeld(Holds holds, boolean mayBackfill) {
        RoundTime time = cluster.time();
        for (Set<QueuedJob> alike : classes) {
            QueuedJob sample = alike.iterator().next();
            time.takeTrueUntil();
            if (!holds.barsAll(new EvaluationContext(cluster, sample.job), sample.prospects.plans(), mayBackfill)
                    || !time.now().isBefore(time.takeTrueUntil())) {
                return false;
            }
        }
        return areCurrent();
    }
}
