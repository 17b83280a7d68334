package dev.docket.schedule;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Instants;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The books and the queue that one round of a {@link Timeline} leaves to the next, for as long as no job is evicted. */
final class CarriedOver {
    /** Ended jobs keep their slots, so past this many, and more than there are others, it pays to start afresh. */
    private static final int MOST_ENDED = 2_000;

    private final ClusterState cluster;
    private final Roster roster;
    private final Lookalikes lookalikes;
    private final List<JobState> running;
    private final boolean handingOver;
    private final boolean overbooked;
    private final Map<String, JobState> byId = new HashMap<>();
    private final List<JobState> arrived = new ArrayList<>();

    /** The running jobs whose priority must be settled again at some time. */
    private final Set<JobState> unsettled = new LinkedHashSet<>();

    private Workings workings;
    private Instant shortlistsUntil = Instant.MAX;

    /** No waiting job needs asking about again before this. */
    private Instant queueUntil = Instant.MIN;

    private boolean weighsWaste;

    CarriedOver(Snapshot snapshot, Rules rules) {
        workings = Workings.of(snapshot, rules);
        cluster = workings.books().cluster;
        roster = new Roster(workings, List.of(), Round.Witness.NONE);
        lookalikes = new Lookalikes(workings.books(), rules, roster.queue);
        int warnings = roster.warnings.size();
        running = roster.enterRunningJobs();
        overbooked = roster.warnings.size() > warnings;
        roster.enterWaitingJobs();
        cluster.jobs().forEach(job -> byId.put(job.spec().id(), job));
        unsettled.addAll(running);
        handingOver = cluster.jobs().stream()
                .anyMatch(job -> job.shrinking() || !job.spec().reserved().isEmpty());
    }

    boolean lasts() {
        return !handingOver
                && !overbooked
                && roster.orderLasts()
                && cluster.jobs().size() <= 2 * byId.size() + MOST_ENDED;
    }

    void add(JobSpec spec) {
        JobState job = workings.add(spec);
        byId.put(spec.id(), job);
        arrived.add(job);
    }

    void remove(String id) {
        JobState job = Objects.requireNonNull(byId.remove(id));
        if (job.running()) {
            workings.books().ledger.end(job.index());
            unsettled.remove(job);
        } else {
            roster.queue.takeOut(queued -> queued.job == job);
        }
        cluster.ended(job);
    }

    /** Asks again whatever may have changed. False if that shows that it cannot serve another round. */
    boolean catchUp(Instant now) {
        shortlistsUntil = Instants.earlier(shortlistsUntil, cluster.time().takeScansTrueUntil());
        queueUntil = Instants.earlier(queueUntil, cluster.time().takeAllTrueUntil());
        ClusterState empty = workings.planner().onEmptyCluster.books.cluster;
        weighsWaste |= empty.weighsWaste();
        cluster.nextRound(now);
        empty.nextRound(now);
        roster.rejections.clear();
        for (Iterator<JobState> each = unsettled.iterator(); each.hasNext(); ) {
            JobState job = each.next();
            if (!now.isBefore(job.settledUntil())) {
                settleAgain(job);
            }
            if (job.settledUntil().equals(Instant.MAX)) {
                each.remove();
            }
        }
        if (!now.isBefore(queueUntil)) {
            queueAgain(now);
        }
        for (JobState job : arrived) {
            roster.settlePriority(job);
            if (byId.get(job.spec().id()) == job) {
                roster.enqueue(job);
            }
        }
        arrived.clear();
        // Where its first role goes can decide whether a job's others fit an empty cluster.
        return roster.orderLasts()
                && !(weighsWaste
                        && byId.values().stream()
                                .anyMatch(job -> job.spec().roles().size() > 1));
    }

    Answer round(boolean newWaits, String revision) {
        RoundTime time = cluster.time();
        if (!time.now().isBefore(shortlistsUntil)) {
            workings = workings.withNewShortlists();
            shortlistsUntil = Instant.MAX;
        }
        queueUntil = Instants.earlier(queueUntil, time.takeAllTrueUntil());
        time.takeScansTrueUntil();
        Answer answer = new Round(workings, roster, Round.Witness.NONE)
                .moves(handingOver ? running : null, lookalikes, newWaits, revision);
        for (Decision decision : answer.decisions()) {
            if (decision.action() == Decision.Action.START) {
                unsettled.add(Objects.requireNonNull(byId.get(decision.job())));
            }
        }
        return answer;
    }

    List<String> queue() {
        return roster.queue.waiting().stream()
                .map(queued -> queued.job.spec().id())
                .toList();
    }

    @Nullable
    Decision waitOf(String id) {
        JobState job = byId.get(id);
        return job == null || job.running() ? null : roster.waitOf(job);
    }

    @Nullable
    Integer priorityOf(String id) {
        JobState job = byId.get(id);
        return job == null ? null : job.priority();
    }

    private void settleAgain(JobState job) {
        Integer before = job.priority();
        boolean justStarted = job.startedThisRound();
        job.unsettle();
        roster.settlePriority(job);
        if (justStarted || !Objects.equals(before, job.priority())) {
            // It may be a victim now, or another's.
            workings.books().ledger.renew(job.index());
            cluster.changed();
        }
    }

    private void queueAgain(Instant now) {
        List<Queued> stale = roster.queue.takeOut(queued -> !now.isBefore(queued.job.settledUntil()));
        stale.sort(Comparator.comparingInt(queued -> queued.position));
        queueUntil = Instant.MAX;
        roster.queue.forEach(queued -> queueUntil = Instants.earlier(queueUntil, queued.job.settledUntil()));
        for (Queued queued : stale) {
            queued.job.unsettle();
            roster.settlePriority(queued.job);
            roster.enqueue(queued.job, queued.position);
        }
    }
}
