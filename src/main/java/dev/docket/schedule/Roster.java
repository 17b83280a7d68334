package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.NodeState;
import dev.docket.model.Decision;
import dev.docket.model.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Brings jobs into a round: settles their priorities, enters the running ones in the books, and queues or rejects the rest. */
final class Roster {
    final JobQueue queue = new JobQueue();
    final Decisions decisions = new Decisions(this::priorityOf);
    final List<Decision> rejections = new ArrayList<>();
    final List<String> warnings;

    private final Rules rules;
    private final Books books;
    private final Planner planner;
    private final Round.Witness witness;
    private final RoundTime time;
    private final List<Verdict.@Nullable Priority> priorities;
    private final List<@Nullable Queued> queuedByJob;
    private final IdentityHashMap<Prospects, List<double[]>> demands = new IdentityHashMap<>();
    private int joined;

    /** How the queue's order counts time waited; null until a job has joined. */
    private @Nullable List<Ranking.Term> ageing;

    private boolean orderLasts = true;

    Roster(Workings workings, List<String> warnings, Round.Witness witness) {
        this.rules = workings.rules();
        this.books = workings.books();
        this.planner = workings.planner();
        this.witness = witness;
        this.time = books.cluster.time();
        this.warnings = new ArrayList<>(warnings);
        this.priorities =
                new ArrayList<>(Collections.nCopies(books.cluster.jobs().size(), null));
        this.queuedByJob = new ArrayList<>(Collections.nCopies(priorities.size(), null));
        layOutRings();
    }

    Verdict.Priority priorityOf(JobState job) {
        return Objects.requireNonNull(priorities.get(job.index()));
    }

    /** For a job that does not run; null if it was rejected. */
    @Nullable
    Decision waitOf(JobState job) {
        Queued queued = queuedByJob.get(job.index());
        return queued == null ? null : queued.decision();
    }

    /** Whether the jobs that have joined would stand in the same order at a later time. */
    boolean orderLasts() {
        return orderLasts;
    }

    List<JobState> enterRunningJobs() {
        List<JobState> running = books.cluster.jobs().stream()
                .filter(job -> job.spec().running() != null)
                .toList();
        // Twice: rules may read a priority to enter a job in the books, and the books to set a priority.
        running.forEach(this::settlePriority);
        new RunningJobLoader(books, planner, warnings).enter(running);
        running.forEach(this::settlePriority);
        return running;
    }

    void enterWaitingJobs() {
        warnings.addAll(QuotaWarnings.of(books.cluster, rules.policy));
        for (JobState job : books.cluster.jobs()) {
            if (job.spec().running() == null) {
                settlePriority(job);
                enqueue(job);
            }
        }
    }

    void settlePriority(JobState job) {
        time.takeTrueUntil();
        if (job.priority() == null && books.cluster.accounts().any()) {
            enrol(job);
        }
        Verdict.Priority verdict = rules.priority.ask(books.about(job));
        if (job.index() == priorities.size()) {
            priorities.add(verdict);
            queuedByJob.add(null);
        }
        priorities.set(job.index(), verdict);
        job.settlePriority(witness.priority(job, verdict.priority()), time.takeTrueUntil());
    }

    /** Behind all that have joined before it, where the rules leave a tie. */
    void enqueue(JobState job) {
        enqueue(job, joined++);
    }

    void enqueue(JobState job, int position) {
        queuedByJob.set(job.index(), null);
        Situation about = books.about(job);
        Remarks rejected = rules.admission.ask(about);
        if (rejected.any()) {
            rejections.add(
                    decisions.reject(job, new CitedReason(Reason.INVALID_REQUEST, rejected.text(), rejected.rules())));
            return;
        }
        Prospects prospects = planner.prospects(job);
        if (prospects.obstacle() != null && prospects.obstacle().rejects()) {
            rejections.add(decisions.reject(job, prospects.obstacle()));
            return;
        }
        if (job.account() != null) {
            job.demand(demands.computeIfAbsent(
                    prospects,
                    unused -> prospects.plans().stream()
                            .map(plan -> plan.demand(books.cluster.accounts().meter()))
                            .toList()));
        }
        Verdict.Promotion promotion = rules.promotion.ask(about);
        job.promoteTo(promotion.priority());
        Ranking order = rules.queueOrder.ask(about);
        ageing = ageing == null ? order.ageing() : ageing;
        orderLasts &= ageing.equals(order.ageing()) && ageing.size() <= 1;
        Queued queued = new Queued(job, prospects, promotion.rules(), order.in(about), position);
        queue.add(queued);
        queuedByJob.set(job.index(), queued);
        job.settledOnlyUntil(time.takeTrueUntil());
    }

    private void enrol(JobState job) {
        Verdict.Membership verdict = rules.membership.ask(books.about(job));
        if (verdict.quota() != null) {
            job.join(books.cluster.accounts().named(verdict.quota()), verdict.rules());
        }
        orderLasts &= time.takeTrueUntil().equals(Instant.MAX);
    }

    private void layOutRings() {
        Situation cluster = new Situation(books.cluster);
        for (NodeState node : books.inventory.emptyNodes) {
            Verdict.Layout layout =
                    node.spec().deviceCount() == 0 ? Verdict.Layout.NONE : rules.layout.ask(cluster.on(node));
            books.inventory.layOut(node, layout.rings());
            if (layout.warnings().any()) {
                warnings.add(
                        "node " + node.spec().name() + ": " + layout.warnings().text());
            }
        }
        orderLasts = time.takeTrueUntil().equals(Instant.MAX);
    }
}
