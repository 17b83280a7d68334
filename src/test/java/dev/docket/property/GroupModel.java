package dev.docket.property;

import dev.docket.Shipped;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.History;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpecBuilder;
import dev.docket.model.NodeSpec;
import dev.docket.model.Past;
import dev.docket.model.PastUse;
import dev.docket.model.Placement;
import dev.docket.model.PolicySpec;
import dev.docket.model.Resources;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** What a group should be, as a client of the stateless round would keep it by the manual. */
final class GroupModel {
    final Map<String, NodeSpec> nodes = new TreeMap<>();
    final List<JobSpec> jobs = new ArrayList<>();
    PolicySpec policy;

    /** What the log should say, but for its waits. */
    final List<String> moves = new ArrayList<>();

    private final Map<String, Instant> stopBy = new LinkedHashMap<>();

    /** In thousandths of a device times seconds, by tenant. */
    final Map<String, Long> used = new TreeMap<>();

    /** The same as the group states it, hour by hour. */
    List<PastUse> usage = List.of();

    /** The last to end, and those that a job comes after. */
    final Map<String, JobOutcome> ended = new LinkedHashMap<>();

    JobSpec lastEnded;

    Snapshot snapshot(Instant now) {
        return new Snapshot(
                now,
                policy,
                List.copyOf(nodes.values()),
                List.copyOf(jobs),
                new Past(Map.copyOf(ended), usage),
                List.of());
    }

    void pass(long seconds) {
        for (JobSpec job : jobs) {
            for (Placement at :
                    job.running() == null ? List.<Placement>of() : job.running().placements()) {
                Resources asked = Jobs.role(job, at).resources();
                if (asked.wantsDevices()) {
                    used.merge(String.valueOf(job.tenant()), seconds * asked.milliDevices(), Long::sum);
                }
            }
        }
    }

    Answer round(Instant now) {
        jobs.stream()
                .map(JobSpec::id)
                .filter(id -> stopBy.containsKey(id) && !now.isBefore(stopBy.get(id)))
                .sorted(Comparator.comparing(stopBy::get))
                .toList()
                .forEach(id -> requeue(id, now));
        Answer answer = Shipped.SCHEDULER.decide(snapshot(now));
        for (Decision decision : answer.decisions()) {
            String id = decision.job();
            switch (decision.action()) {
                case SHRINK, GROW -> throw new AssertionError("no job here is elastic: " + decision);
                case START ->
                    edit(
                            id,
                            job -> job.running(new JobSpec.Running(now, withoutGroups(decision.placements())))
                                    .history(new History(
                                            job.history().runs() + 1,
                                            job.history().evictions(),
                                            job.history().lastNodes()))
                                    .reserved(List.of()));
                case WAIT -> edit(id, job -> job.reserved(decision.placements()));
                case REJECT -> remove(id, JobOutcome.FAILED);
                case PREEMPT -> preempt(decision, now);
                case STOP -> stop(id, now);
            }
            if (decision.action() != Decision.Action.WAIT) {
                moves.add(decision.action().word() + " " + id);
            }
        }
        ended.keySet()
                .removeIf(id -> !id.equals(lastEnded.id())
                        && jobs.stream()
                                .flatMap(job -> job.after().stream())
                                .noneMatch(wanted -> wanted.job().equals(id)));
        return answer;
    }

    /** A job that was stopping for good ends instead. */
    void requeue(String id, Instant now) {
        if (job(id).running().stoppingTo() == JobSpec.Fate.END) {
            end(id, "finish", JobOutcome.FAILED);
        } else {
            moves.add("requeue " + id);
            toTheBack(id, now);
        }
    }

    /** A client asks for the job to be queued again, which counts as no eviction. */
    void recall(String id, Instant now) {
        moves.add("preempt " + id);
        if (policy.gracePeriod().isZero()) {
            toTheBack(id, now);
        } else {
            beginToStop(id, id, JobSpec.Fate.REQUEUE, now);
        }
    }

    /** The job that has ended last is queued again. */
    void revive(Instant now) {
        moves.add("requeue " + lastEnded.id());
        ended.remove(lastEnded.id());
        jobs.add(lastEnded.toBuilder()
                .running(null)
                .reserved(List.of())
                .submittedAt(now)
                .queuedAt(now)
                .build());
    }

    void end(String id, String action, JobOutcome outcome) {
        moves.add(action + " " + id);
        remove(id, outcome);
    }

    /** The replicas that are {@code lost} take their jobs with them. */
    void displace(Predicate<Placement> lost, Instant now) {
        for (JobSpec job : List.copyOf(jobs)) {
            if (job.running() != null && job.running().placements().stream().anyMatch(lost)) {
                requeue(job.id(), now);
            }
            if (job.reserved().stream().anyMatch(lost)) {
                edit(job.id(), waiting -> waiting.reserved(List.of()));
            }
        }
    }

    void edit(String id, UnaryOperator<JobSpecBuilder> change) {
        jobs.set(jobs.indexOf(job(id)), change.apply(job(id).toBuilder()).build());
    }

    JobSpec job(String id) {
        return jobs.stream().filter(job -> job.id().equals(id)).findFirst().orElseThrow();
    }

    private void preempt(Decision decision, Instant now) {
        String id = decision.job();
        History past = job(id).history();
        edit(
                id,
                job -> job.history(new History(past.runs(), past.evictions() + 1, past.lastNodes()))
                        .reserved(withoutGroups(decision.placements())));
        if (policy.gracePeriod().isZero()) {
            toTheBack(id, now);
        } else if (decision.by() == null) {
            beginToStop(id, id, JobSpec.Fate.REQUEUE, now);
        } else {
            beginToStop(id, decision.by(), null, now);
        }
    }

    private void stop(String id, Instant now) {
        if (policy.gracePeriod().isZero()) {
            remove(id, JobOutcome.FAILED);
        } else {
            beginToStop(id, id, JobSpec.Fate.END, now);
        }
    }

    private void beginToStop(String id, String by, JobSpec.Fate fate, Instant now) {
        JobSpec.Running running = job(id).running();
        edit(id, job -> job.running(new JobSpec.Running(running.since(), running.placements(), by, fate)));
        stopBy.put(id, now.plus(policy.gracePeriod()));
    }

    private void remove(String id, JobOutcome outcome) {
        stopBy.remove(id);
        lastEnded = job(id);
        jobs.remove(lastEnded);
        ended.put(id, outcome);
    }

    private void toTheBack(String id, Instant now) {
        JobSpec job = job(id);
        stopBy.remove(id);
        jobs.remove(job);
        List<String> left = job.running().placements().stream()
                .map(Placement::node)
                .distinct()
                .sorted()
                .toList();
        jobs.add(Jobs.queued(job, now).toBuilder()
                .history(new History(job.history().runs(), job.history().evictions(), left))
                .build());
    }

    private static List<Placement> withoutGroups(List<Placement> placements) {
        return placements.stream()
                .map(at -> new Placement(at.node(), at.devices(), at.role(), null))
                .toList();
    }
}
