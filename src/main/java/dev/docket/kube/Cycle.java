package dev.docket.kube;

import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One look at the cluster, and the rounds that can be run on it. It writes nothing. */
final class Cycle {
    /** An answer, with the way back to the pods. */
    record Round(Translation translation, Answer answer) {
        /** The pods to evict, by job. */
        Map<String, List<PodView>> victims() {
            Map<String, List<PodView>> victims = new LinkedHashMap<>();
            evictions(answer)
                    .forEach(eviction -> victims.computeIfAbsent(eviction.job(), unused -> new ArrayList<>())
                            .addAll(translation.victims(eviction)));
            return victims;
        }
    }

    final ClusterView cluster;
    final Workloads workloads;
    final Instant now;

    private final PolicySpec policy;
    private final Function<Snapshot, Answer> decide;
    private final Map<String, String> guarded;

    /** The jobs whose reserved places are given up. */
    private final Set<String> outbid = new HashSet<>();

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

    /** Run again for as long as it would break a budget, or start a preemptor only for that to be evicted. */
    Round round() {
        Round round = run(whole(), guarded.keySet());
        while (guardPastBudget(round) || giveUpOutbidPlaces(round)) {
            round = run(whole(), guarded.keySet());
        }
        return round;
    }

    /** A gang that is bound in part does not grow here, where it might get some of its pods and not all. */
    private List<Workload> whole() {
        return workloads.all.stream()
                .map(workload -> workload.isPartial()
                        ? workload.asBound()
                        : outbid.contains(workload.id()) ? workload.withoutNominations() : workload)
                .toList();
    }

    private boolean guardPastBudget(Round round) {
        List<PodView> together = new ArrayList<>();
        for (Map.Entry<String, List<PodView>> victim : round.victims().entrySet()) {
            together.addAll(victim.getValue());
            Optional<ClusterView.Budget> broken = cluster.budgetAgainst(together);
            if (broken.isPresent()) {
                return guarded.putIfAbsent(
                                victim.getKey(),
                                "disruption budget " + broken.get().name() + " does not let it go as well")
                        == null;
            }
        }
        return false;
    }

    private boolean giveUpOutbidPlaces(Round round) {
        Snapshot before = round.translation().snapshot;
        Map<String, Decision> starts = round.answer().decisions().stream()
                .filter(decision -> decision.action() == Decision.Action.START)
                .collect(Collectors.toMap(Decision::job, start -> start));
        Set<String> redeemed = before.jobs().stream()
                .filter(job -> !job.reserved().isEmpty() && starts.containsKey(job.id()))
                .map(JobSpec::id)
                .collect(Collectors.toSet());
        if (redeemed.isEmpty()) {
            return false;
        }
        List<JobSpec> jobs = before.jobs().stream()
                .map(job -> Optional.ofNullable(starts.get(job.id()))
                        .map(start -> job.started(now, start.placements()))
                        .orElse(job))
                .toList();
        Answer next = decide.apply(new Snapshot(now, before.policy(), before.nodes(), jobs, List.of()));
        return outbid.addAll(
                evictions(next).map(Decision::job).filter(redeemed::contains).toList());
    }

    private static Stream<Decision> evictions(Answer answer) {
        return answer.decisions().stream()
                .filter(decision ->
                        decision.action() == Decision.Action.PREEMPT || decision.action() == Decision.Action.SHRINK);
    }

    /** With no other pod pending. */
    Round roundForTheRestOf(Workload gang) {
        return run(
                workloads.all.stream()
                        .filter(workload -> !workload.bound().isEmpty())
                        .map(workload -> workload.id().equals(gang.id()) ? workload : workload.asBound())
                        .toList(),
                guarded.keySet());
    }

    /** Why each pending pod that the round does not start is to wait. */
    List<Map.Entry<PodView, Reason>> reasons(Round round) {
        Map<String, Reason> byJob = new HashMap<>();
        Set<String> placed = new HashSet<>();
        Map<String, String> thwarted = thwarted();
        for (Decision decision : round.answer().decisions()) {
            switch (decision.action()) {
                case START, GROW ->
                    round.translation().assign(decision).keySet().forEach(pod -> placed.add(pod.uid()));
                case WAIT, REJECT ->
                    byJob.put(decision.job(), reasonOf(decision, thwarted.getOrDefault(decision.job(), "")));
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

    /** For each job that would evict one that cannot be evicted now, words that say so. */
    private Map<String, String> thwarted() {
        Map<String, String> words = new HashMap<>();
        if (!guarded.isEmpty()) {
            evictions(run(whole(), Set.of()).answer())
                    .filter(eviction -> guarded.containsKey(eviction.job()))
                    .forEach(eviction -> words.putIfAbsent(
                            eviction.by(),
                            "; it cannot evict " + eviction.job() + " now: " + guarded.get(eviction.job())));
        }
        return words;
    }

    private static Reason reasonOf(Decision wait, String thwarted) {
        Reason reason = Objects.requireNonNull(wait.reason());
        return new Reason(
                reason.code(),
                NodeFilters.inPlainWords(reason.message())
                        + (wait.expectedStart() == null ? "" : "; expected to start by " + wait.expectedStart())
                        + (reason.code().equals(Reason.AWAITING_VICTIMS) ? "" : thwarted));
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

    private Round run(List<Workload> shown, Set<String> noVictims) {
        Translation translation = new Translation(
                cluster, shown, workloads.residents, workload -> noVictims.contains(workload.id()), policy, now);
        return new Round(translation, decide.apply(translation.snapshot));
    }
}
