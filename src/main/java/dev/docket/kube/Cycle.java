package dev.docket.kube;

import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.PolicySpec;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/** One look at the cluster, and the rounds that can be run on it. It writes nothing. */
final class Cycle {
    /** An answer, with the way back to the pods. */
    record Round(Translation translation, Answer answer) {}

    final ClusterView cluster;
    final Workloads workloads;
    final Instant now;

    private final PolicySpec policy;
    private final Function<Snapshot, Answer> decide;
    private final Map<String, String> guarded;

    /**
     * Both maps have what has just been refused.
     *
     * @param unbindable by the pod's uid
     * @param unevictable by job, with the reason
     */
    Cycle(
            ClusterView cluster,
            PolicySpec policy,
            Function<Snapshot, Answer> decide,
            Map<String, Reason> unbindable,
            Map<String, String> unevictable,
            Instant now) {
        this.cluster = cluster;
        this.workloads = new Workloads(cluster, unbindable);
        this.now = now;
        this.policy = policy;
        this.decide = decide;
        this.guarded = new LinkedHashMap<>(unevictable);
        for (Workload workload : cluster.budgets().isEmpty() ? List.<Workload>of() : workloads.all) {
            if (workload.first().ours() && workload.first().state().phase() == PodView.Phase.ACTIVE) {
                // An elastic gang may be able to spare one pod where it cannot spare all.
                List<PodView> fewest = workload.bound().size() > workload.needed()
                        ? workload.bound().subList(0, 1)
                        : workload.bound();
                cluster.budgetAgainst(fewest)
                        .ifPresent(budget -> guarded.putIfAbsent(
                                workload.id(), "disruption budget " + budget.name() + " protects it"));
            }
        }
    }

    /** A gang that is bound in part does not grow here, where it might get some of its pods and not all. */
    Translation translation() {
        return translate(workloads.all.stream()
                .map(workload -> workload.isPartial() ? workload.asBound() : workload)
                .toList());
    }

    Round round() {
        return run(translation());
    }

    /** With no other pod pending. */
    Round roundForTheRestOf(Workload gang) {
        return run(translate(workloads.all.stream()
                .filter(workload -> !workload.bound().isEmpty())
                .map(workload -> workload.id().equals(gang.id()) ? workload : workload.asBound())
                .toList()));
    }

    /** Why each pending pod that the round does not start is to wait. */
    List<Map.Entry<PodView, Reason>> reasons(Round round) {
        Map<String, Reason> byJob = new HashMap<>();
        Set<String> placed = new HashSet<>();
        for (Decision decision : round.answer().decisions()) {
            switch (decision.action()) {
                case START, GROW ->
                    round.translation().assign(decision).keySet().forEach(pod -> placed.add(pod.uid()));
                case WAIT, REJECT -> byJob.put(decision.job(), reasonOf(decision));
                case PREEMPT, SHRINK -> {}
            }
        }
        List<Map.Entry<PodView, Reason>> reasons = new ArrayList<>();
        for (Workload workload : workloads.all) {
            for (PodView pod : workload.pending()) {
                if (!placed.contains(pod.uid())) {
                    reasons.add(Map.entry(
                            pod, Objects.requireNonNullElseGet(byJob.get(workload.id()), () -> notGrown(workload))));
                }
            }
        }
        cluster.pods().stream()
                .filter(workloads.setAside::containsKey)
                .forEach(pod -> reasons.add(Map.entry(pod, workloads.setAside.get(pod))));
        return reasons;
    }

    private Reason reasonOf(Decision wait) {
        Reason reason = Objects.requireNonNull(wait.reason());
        String message = reason.message()
                + (wait.expectedStart() == null ? "" : "; expected to start by " + wait.expectedStart());
        if (!guarded.isEmpty()
                && (reason.code().equals(Reason.NO_ROOM) || reason.code().equals(Reason.FRAGMENTED))) {
            Map.Entry<String, String> first = guarded.entrySet().iterator().next();
            message += "; no eviction is possible now of " + first.getKey() + " (" + first.getValue() + ")"
                    + (guarded.size() == 1 ? "" : " and " + (guarded.size() - 1) + " more");
        }
        return new Reason(reason.code(), message);
    }

    private static Reason notGrown(Workload gang) {
        return gang.isPartial()
                ? new Reason(
                        Workloads.GANG_INCOMPLETE,
                        "the gang is bound in part, and its other pods do not fit; it is released if that lasts")
                : new Reason(
                        Reason.NO_ROOM,
                        "its gang has the pods that it needs, and grows when no waiting job can use the room");
    }

    private Translation translate(List<Workload> shown) {
        return new Translation(
                cluster, shown, workloads.residents, workload -> guarded.containsKey(workload.id()), policy, now);
    }

    private Round run(Translation translation) {
        return new Round(translation, decide.apply(translation.snapshot));
    }
}
