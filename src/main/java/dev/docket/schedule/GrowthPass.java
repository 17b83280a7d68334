package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Booking;
import dev.docket.kernel.NodeState;
import dev.docket.model.DeviceType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Offers the room that no waiting job can use to the running jobs that lack replicas. */
final class GrowthPass {
    private final Workings workings;
    private final Books books;
    private final Rules rules;
    private final Moves moves;

    /** What each job lacks, in the order in which it takes it. */
    private final Map<JobState, Deque<Part>> lacking = new HashMap<>();

    GrowthPass(Workings workings, Moves moves) {
        this.workings = workings;
        this.books = workings.books();
        this.rules = workings.rules();
        this.moves = moves;
    }

    /** A replica at a time, so that quotas take turns. A job grows as if it stood behind the queue. True if any did. */
    boolean offerRoom(Holds holds) {
        List<Queued> growers = new ArrayList<>();
        books.cluster
                .elasticJobs()
                .filter(job -> job.running()
                        && !job.shrinking()
                        && job.bookings().size() < job.spec().replicas())
                .forEach(job -> enter(job, holds, growers));
        growers.sort(Queued.ORDER);
        Set<JobState> grown = new LinkedHashSet<>();
        QuotaTurns quotaTurns = new QuotaTurns(books, rules, growers);
        for (Queued grower = quotaTurns.next(); grower != null; grower = quotaTurns.next()) {
            Deque<Part> parts = Objects.requireNonNull(lacking.get(grower.job));
            Part part = parts.remove();
            if (grow(grower, part)) {
                grown.add(grower.job);
            } else {
                parts.removeIf(part::equals);
            }
            noteDemand(grower.job, parts);
            quotaTurns.moveOn(!parts.isEmpty());
        }
        // They are dearer to evict now, on their other nodes too.
        grown.forEach(job -> books.ledger.renew(job.index()));
        return !grown.isEmpty();
    }

    private void enter(JobState job, Holds holds, List<Queued> growers) {
        Situation about = books.about(job);
        Prospects prospects = workings.planner().prospects(job);
        DeviceType type = Booking.typeOf(job.bookings());
        List<Plan> inItsLane = prospects.plans().stream()
                .filter(plan -> type == null
                        ? workings.placer().best(job, plan.first) != null || plan.lane.type == null
                        : type.equals(plan.lane.type))
                .limit(1)
                .toList();
        Deque<Part> parts = new ArrayDeque<>();
        inItsLane.forEach(plan -> parts.addAll(lacking(job, plan)));
        noteDemand(job, parts);
        if (!parts.isEmpty() && !holds.passage(about, inItsLane).open().isEmpty()) {
            lacking.put(job, parts);
            growers.add(new Queued(
                    job, prospects, List.of(), rules.queueOrder.ask(about).in(about), job.index()));
        }
    }

    private List<Part> lacking(JobState job, Plan plan) {
        Plan where = plan;
        if (plan.domains != null) {
            NodeState first = books.ledger.node(job.bookings().get(0).node());
            String value = first.spec().labels().get(plan.domains.label());
            where = value == null ? null : plan.domains.byValue().get(value);
        }
        List<Part> lacking = new ArrayList<>();
        for (Part part :
                where == null ? Set.<Part>of() : new LinkedHashSet<>(where.taking(where.surplus.size()).replicas)) {
            long has = job.bookings().stream()
                    .filter(replica -> Objects.equals(replica.ask().role(), part.ask.role()))
                    .count();
            lacking.addAll(Collections.nCopies(
                    Math.max(0, job.spec().role(part.ask.role()).replicas() - (int) has), part));
        }
        return lacking;
    }

    private void noteDemand(JobState job, Deque<Part> parts) {
        if (job.account() != null && !parts.isEmpty()) {
            job.demand(List.<double[]>of(books.cluster.accounts().meter().of(List.of(parts.element().ask))));
        }
    }

    private boolean grow(Queued grower, Part part) {
        Situation about = books.about(grower.job);
        Ruling ruling = rules.growth.ask(about);
        if (!ruling.yes() || !Headroom.of(about, rules).admitsAnother(part.ask)) {
            return false;
        }
        // Other jobs share the shortlist, and have no siblings on these nodes.
        touchIfApart(grower.job, part);
        Choice choice = workings.placer().best(grower.job, part);
        if (choice != null) {
            moves.grow(grower.job, part, choice, ruling.rules());
        }
        touchIfApart(grower.job, part);
        return choice != null;
    }

    private void touchIfApart(JobState job, Part part) {
        if (part.ask.apart()) {
            books.ledger.touch(job.index());
        }
    }
}
