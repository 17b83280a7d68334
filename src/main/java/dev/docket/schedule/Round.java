package dev.docket.schedule;

import dev.docket.facts.Layout;
import dev.docket.facts.Priority;
import dev.docket.facts.Promotion;
import dev.docket.facts.Turn;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Victim;
import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import dev.docket.schedule.JobQueue.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One scheduling round: from a snapshot to an answer. */
final class Round {
    /** Looks on at a round, for an explanation. */
    interface Witness {
        Witness NONE = new Witness() {};

        default void turnComes(Queued queued, int ahead, Holds holds) {}

        /** Lets a what-if put its own priority in place of the one that the rules have settled. */
        default int priority(JobState job, int settled) {
            return settled;
        }
    }

    private final Rules rules;
    private final Witness witness;
    private final List<JobState> jobs;
    private final List<String> warnings;
    private final Books books;
    private final Planner planner;
    private final Placer placer;
    private final Preemption preemption;
    private final Handovers handovers;
    private final Diagnosis diagnosis;
    private final Priority.Verdict[] priorities;
    private final Decisions decisions;

    private final JobQueue queue = new JobQueue();
    private final List<Decision> moves = new ArrayList<>();
    private final List<Decision> rejections = new ArrayList<>();
    private int joined;
    private int evictable;
    private boolean reservationLapsed;

    Round(Snapshot snapshot, Workings workings, Witness witness) {
        this.witness = witness;
        rules = workings.rules();
        books = workings.books();
        planner = workings.planner();
        placer = workings.placer();
        preemption = workings.preemption();
        jobs = books.cluster.jobs();
        warnings = new ArrayList<>(snapshot.warnings());
        handovers = new Handovers(placer);
        diagnosis = new Diagnosis(placer, rules, planner);
        priorities = new Priority.Verdict[jobs.size()];
        decisions = new Decisions(priorities);
    }

    Priority.Verdict priorityOf(JobState job) {
        return priorities[job.index()];
    }

    /** Instead of {@link #decide}. */
    List<String> overbooking() {
        layOutRings();
        warnings.clear();
        enterRunningJobs();
        return warnings;
    }

    Answer decide(String revision) {
        layOutRings();
        List<JobState> running = enterRunningJobs();
        List<JobState> waiting =
                jobs.stream().filter(job -> job.spec().running() == null).toList();
        evictable = running.size();
        waiting.forEach(this::settlePriority);
        waiting.forEach(this::enqueue);
        handovers.enter(running, queue.waiting(), warnings);
        boolean moved = true;
        while (moved || reservationLapsed) {
            reservationLapsed = false;
            Holds holds = new Holds(rules, books.floor.lanes.size());
            moved = queue.pass((queued, ahead) -> {
                handovers.lift(queued);
                witness.turnComes(queued, ahead, holds);
                return queued.reservation == null ? takeTurn(queued, holds) : takeReservedTurn(queued, holds);
            });
        }
        List<Decision> all = new ArrayList<>(moves);
        queue.waiting()
                .forEach(queued -> all.add(Objects.requireNonNull(queued.wait).get()));
        all.addAll(rejections);
        return new Answer(revision, all, warnings, nextDue());
    }

    private @Nullable Instant nextDue() {
        Instant due = null;
        for (Queued queued : queue.waiting()) {
            due = Best.of(due, queued.job.nextDue(), Comparator.naturalOrder());
        }
        return due;
    }

    private List<JobState> enterRunningJobs() {
        List<JobState> running =
                jobs.stream().filter(job -> job.spec().running() != null).toList();
        // Twice: rules may read a priority to enter a job in the books, and the books to set a priority.
        running.forEach(this::settlePriority);
        new RunningJobs(books, planner, warnings).enter(running);
        running.forEach(this::settlePriority);
        return running;
    }

    private void layOutRings() {
        Situation cluster = new Situation(books.cluster);
        for (NodeState node : books.floor.emptyNodes) {
            Layout.Verdict layout =
                    node.spec().deviceCount() == 0 ? Layout.Verdict.NONE : rules.layout.ask(cluster.on(node));
            books.floor.layOut(node, layout.rings());
            if (layout.warnings().any()) {
                warnings.add(
                        "node " + node.spec().name() + ": " + layout.warnings().text());
            }
        }
    }

    private void settlePriority(JobState job) {
        priorities[job.index()] = rules.priority.ask(books.about(job));
        job.settlePriority(witness.priority(job, priorityOf(job).priority()));
    }

    private void enqueue(JobState job) {
        Situation about = books.about(job);
        Remarks rejected = rules.admission.ask(about);
        if (rejected.any()) {
            rejections.add(
                    decisions.reject(job, new Finding(Reason.INVALID_REQUEST, rejected.text(), rejected.rules())));
            return;
        }
        Prospects prospects = planner.prospects(job);
        if (prospects.obstacle() != null && prospects.obstacle().rejects()) {
            rejections.add(decisions.reject(job, prospects.obstacle()));
            return;
        }
        Promotion.Verdict promotion = rules.promotion.ask(about);
        job.promoteTo(promotion.priority());
        queue.add(new Queued(
                job, prospects, promotion.rules(), rules.queueOrder.ask(about).in(about), joined++));
    }

    private Outcome takeTurn(Queued queued, Holds holds) {
        JobState job = queued.job;
        Finding obstacle = queued.prospects.obstacle();
        if (obstacle != null) {
            return waits(queued, () -> decisions.waits(queued, obstacle, List.of()));
        }
        Situation about = books.about(job);
        Holds.Passage passage = holds.passage(about, queued.prospects.plans());
        if (passage.open().isEmpty()) {
            Holds.Holder holder = Objects.requireNonNull(passage.holder());
            return waits(
                    queued,
                    () -> decisions.held(
                            queued,
                            holder,
                            rules.overtaking.ask(about.against(holder.job())).rules()));
        }
        Turn.Verdict turn = rules.turn.ask(about);
        Reason deferral = turn.deferral();
        if (deferral != null) {
            return waits(queued, () -> decisions.waits(queued, new Finding(deferral, turn.rules()), List.of()));
        }
        if (start(queued, passage.open(), List.of())) {
            return Outcome.STARTED;
        }
        List<Victim> victims =
                evictable == 0 || queued.awaitsVictims ? List.of() : preemption.victimsFor(job, passage.open());
        if (!victims.isEmpty() && !rules.policy.gracePeriod().isZero()) {
            reserve(queued, passage.open(), victims);
        } else if (!victims.isEmpty() && start(queued, passage.open(), victims)) {
            return Outcome.MADE_ROOM;
        }
        return blocked(queued, passage.open(), holds);
    }

    /** The job has had a turn already, when it chose its victims, so nothing holds or defers it now. */
    private Outcome takeReservedTurn(Queued queued, Holds holds) {
        if (start(queued, queued.prospects.plans(), List.of())) {
            return Outcome.MADE_ROOM;
        }
        if (handovers.restore(queued)) {
            return blocked(queued, queued.prospects.plans(), holds);
        }
        reservationLapsed = true;
        return takeTurn(queued, holds);
    }

    private Outcome blocked(Queued queued, List<Plan> open, Holds holds) {
        Ruling holding = rules.blocked.ask(books.about(queued.job));
        if (holding.yes()) {
            holds.add(queued.job, queued.prospects.plans(), holding.rules());
        }
        return waits(
                queued,
                () -> queued.awaitsVictims || queued.reservation != null
                        ? decisions.awaits(
                                queued, handovers.finding(queued), handovers.placements(queued), holding.rules())
                        : decisions.waits(queued, diagnosis.noRoom(queued.job, open), holding.rules()));
    }

    private static Outcome waits(Queued queued, Supplier<Decision> why) {
        queued.wait = why;
        return Outcome.WAITS;
    }

    private boolean start(Queued queued, List<Plan> plans, List<Victim> victims) {
        Placer.Placed placed = placer.start(queued.job, plans, victims);
        if (placed == null) {
            return false;
        }
        victims.forEach(victim -> preempt(jobs.get(victim.job()), queued.job));
        moves.add(decisions.start(queued, placed));
        evictable -= victims.size();
        victims.forEach(victim -> books.cluster.evicted(jobs.get(victim.job())));
        books.cluster.started(queued.job, books.cluster.now());
        victims.forEach(victim -> enqueue(jobs.get(victim.job())));
        return true;
    }

    private void reserve(Queued queued, List<Plan> plans, List<Victim> victims) {
        if (!handovers.reserve(queued, plans, victims)) {
            return;
        }
        for (Victim victim : victims) {
            JobState evicted = jobs.get(victim.job());
            if (evicted.stoppingFor() == null) {
                preempt(evicted, queued.job);
                handovers.stop(evicted, queued.job.spec().id());
                queued.awaitsVictims = true;
            }
        }
    }

    private void preempt(JobState victim, JobState preemptor) {
        Situation pair = books.about(preemptor).against(victim);
        moves.add(decisions.preempt(
                victim,
                preemptor,
                rules.eviction.ask(pair).rules(),
                rules.victimCost.ask(pair).cost().rules()));
    }
}
