package dev.docket.schedule.action;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ruling;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.placement.Choice;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.preempt.Move;
import dev.docket.schedule.preempt.PendingEvictions;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries out a round's proposals through the kernel, and lists the moves in the order in which a client must make them. */
public final class Committer {
    public final Decisions decisions = new Decisions();
    public final PendingEvictions pending;

    private final SchedulingContext context;
    private final ClusterState cluster;
    private final boolean hasGrace;
    private final List<Decision> made = new ArrayList<>();

    /** Where the start or growth of each elastic job stands, since room was last freed. More replicas may join it there. */
    private final Map<JobState, Integer> openToGrowth = new HashMap<>();

    private final Map<Integer, List<Placement>> added = new HashMap<>();

    public Committer(SchedulingContext context) {
        this.context = context;
        this.cluster = context.cluster();
        this.hasGrace = !context.rules().policy.gracePeriod().isZero();
        this.pending = new PendingEvictions(context.placer());
    }

    /** In a new list. */
    public List<Decision> moves() {
        List<Decision> all = new ArrayList<>(made);
        added.forEach(
                (position, placements) -> all.set(position, all.get(position).with(placements)));
        return all;
    }

    /** Decisions are worded first, while the rules still see the cluster in which they allowed them. */
    void commit(QueuedJob queued, Proposal proposal) {
        List<Victim> victims = proposal.preemption().victims();
        List<Victim> running =
                proposal.reserves() ? victims.stream().filter(this::runs).toList() : victims;
        if (!running.isEmpty()) {
            announce(queued.job, proposal, running);
        }
        if (proposal.reserves()) {
            pending.begin(queued, proposal.place(), victims, running);
            proposal.moves().forEach(pending::keepPlace);
            return;
        }
        announceStart(queued.job, decisions.start(queued, proposal.place(), proposal.rules()));
        try (Transaction transaction = cluster.ledger().begin()) {
            transaction.evict(victims);
            transaction.allocate(proposal.place().bookings(queued.job));
            transaction.commit();
        }
        proposal.moves().forEach(this::restart);
        for (Victim victim : proposal.moves().isEmpty() ? victims : List.<Victim>of()) {
            if (victim.isWhole()) {
                context.admission().readmit(cluster.job(victim.job()));
            }
        }
    }

    /** Has a running job stop with no preemptor. */
    void recall(JobState job, JobSpec.Fate fate, CitedReason why) {
        made.add(decisions.recall(
                job, fate == JobSpec.Fate.END ? Decision.Action.STOP : Decision.Action.PREEMPT, null, why));
        takeOff(job, fate);
        if (!hasGrace && fate == JobSpec.Fate.END) {
            context.admission().end(job);
        } else if (!hasGrace) {
            context.admission().readmit(job);
        }
    }

    /** Moves a running job with no preemptor. */
    void move(Move move, CitedReason why) {
        announceMove(move, null, why);
        takeOff(move.job(), JobSpec.Fate.REQUEUE);
        if (hasGrace) {
            pending.keepPlace(move);
        } else {
            restart(move);
        }
    }

    void grow(JobState job, ReplicaShape shape, Choice choice, List<String> because) {
        int replica =
                1 + job.bookings().stream().mapToInt(Booking::replica).max().orElseThrow();
        try (Transaction transaction = cluster.ledger().begin()) {
            transaction.allocate(choice.booking(job, replica, shape));
            transaction.commit();
        }
        int position = openToGrowth.computeIfAbsent(job, unused -> {
            made.add(decisions.grow(job, shape, choice, because));
            return made.size() - 1;
        });
        added.computeIfAbsent(
                        position, unused -> new ArrayList<>(made.get(position).placements()))
                .add(choice.placement());
    }

    private void takeOff(JobState job, JobSpec.Fate fate) {
        openToGrowth.clear();
        if (fate == JobSpec.Fate.REQUEUE) {
            job.noteEviction();
        }
        if (hasGrace) {
            pending.recall(job, fate);
            return;
        }
        try (Transaction transaction = cluster.ledger().begin()) {
            transaction.release(job.index());
            transaction.commit();
        }
    }

    /** For a job that has left its old place. */
    private void restart(Move move) {
        announceStart(move.job(), decisions.restart(move));
        try (Transaction transaction = cluster.ledger().begin()) {
            transaction.allocate(move.place().bookings(move.job()));
            transaction.commit();
        }
    }

    /** False if it is stopping already. */
    private boolean runs(Victim victim) {
        return cluster.job(victim.job()).bookings().stream()
                .anyMatch(replica -> victim.covers(replica) && replica.phase() == Booking.Phase.RUNNING);
    }

    private void announceStart(JobState job, Decision start) {
        if (job.elastic()) {
            openToGrowth.put(job, made.size());
        }
        made.add(start);
    }

    /** Under a grace period the decision names the place that is kept for the job. */
    private void announceMove(Move move, @Nullable JobState by, CitedReason why) {
        Decision moved = decisions.recall(move.job(), Decision.Action.PREEMPT, by, why);
        made.add(
                hasGrace
                        ? moved.with(move.place().choices().stream()
                                .map(Choice::placement)
                                .toList())
                        : moved);
    }

    private void announce(JobState preemptor, Proposal proposal, List<Victim> victims) {
        openToGrowth.clear();
        EvaluationContext claimant =
                Objects.requireNonNull(proposal.preemption().claimant());
        for (Move move : proposal.moves()) {
            List<String> allowing = context.rules()
                    .relocation
                    .ask(claimant.against(move.job()))
                    .ruling()
                    .rules();
            announceMove(
                    move, preemptor, new CitedReason(Reason.MOVED, Wording.moved(move.job(), preemptor), allowing));
        }
        if (proposal.moves().isEmpty()) {
            victims.stream()
                    .collect(Collectors.groupingBy(Victim::job, TreeMap::new, Collectors.toList()))
                    .forEach((index, parts) -> announceEviction(claimant.against(cluster.job(index)), parts));
        }
        victims.stream()
                .filter(Victim::isWhole)
                .forEach(victim -> cluster.job(victim.job()).noteEviction());
    }

    private void announceEviction(EvaluationContext pair, List<Victim> parts) {
        PolicyRules rules = context.rules();
        JobState job = pair.other();
        List<Booking> lost = parts.get(0).isWhole()
                ? List.of()
                : job.bookings().stream()
                        .filter(replica -> parts.stream().anyMatch(part -> part.covers(replica)))
                        .sorted(Comparator.comparingInt(Booking::replica))
                        .toList();
        Ruling allowing = rules.eviction.ask(pair);
        List<String> weighing = rules.victimCost
                .ask(lost.isEmpty() ? pair : pair.losing(lost.get(0)))
                .cost()
                .rules();
        List<String> ordering = allowing.has(Ruling.Rider.ONLY_WHILE_BORROWING) && job.account() != null
                ? rules.reclaim.ask(pair.contendingFor(job.account())).rules()
                : List.of();
        made.add(decisions.preempt(
                job, pair.job(), lost.stream().map(cluster::placement).toList(), allowing, ordering, weighing));
    }
}
