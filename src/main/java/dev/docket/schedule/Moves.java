package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import dev.docket.model.Decision;
import dev.docket.model.Placement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Carries what the ledger has done over to the jobs, and lists the decisions in the order in which to carry them out. */
final class Moves {
    private final Rules rules;
    private final Books books;
    private final Roster roster;
    private final Handovers handovers;
    private final Round.Witness witness;
    private final List<Decision> made = new ArrayList<>();

    /** Where the start or growth of each elastic job stands, since room was last freed. More replicas may join it there. */
    private final Map<JobState, Integer> openToGrowth = new HashMap<>();

    private final Map<Integer, List<Placement>> added = new HashMap<>();
    private int evictable;

    Moves(Workings workings, Roster roster, Handovers handovers, Round.Witness witness) {
        this.rules = workings.rules();
        this.books = workings.books();
        this.roster = roster;
        this.handovers = handovers;
        this.witness = witness;
    }

    /** Once the running jobs are in the books. */
    void begin() {
        evictable = books.cluster.booked();
    }

    boolean anyEvictable() {
        return evictable > 0;
    }

    List<Decision> decisions() {
        List<Decision> all = new ArrayList<>(made);
        added.forEach(
                (position, placements) -> all.set(position, all.get(position).with(placements)));
        return all;
    }

    void started(Queued queued, Placer.Placed placed, Preemption.Clearance taken, List<String> furtherRules) {
        List<Victim> victims = taken.victims();
        witness.starts(queued.job, placed);
        announce(queued.job, taken, victims);
        if (queued.job.elastic()) {
            openToGrowth.put(queued.job, made.size());
        }
        made.add(roster.decisions.start(queued, placed, furtherRules));
        List<JobState> evicted = victims.isEmpty() ? List.of() : takeAway(victims);
        books.cluster.startedNow(queued.job);
        evicted.forEach(roster::enqueue);
    }

    /** The victims that are not stopping already begin to. */
    void reserve(Queued queued, Preemption.Clearance taken) {
        List<Victim> fresh = taken.victims().stream()
                .filter(victim -> books.cluster.job(victim.job()).bookings().stream()
                        .anyMatch(replica -> victim.covers(replica) && replica.phase() == Booking.Phase.RUNNING))
                .toList();
        int before = made.size();
        // First, while the rules still see the books in which they allowed it.
        announce(queued.job, taken, fresh);
        if (!handovers.reserve(queued, taken.plans(), taken.victims())) {
            made.subList(before, made.size()).clear();
            return;
        }
        taken.victims().forEach(victim -> handovers.await(queued.job.spec().id(), victim.job(), victim.replica()));
        for (Victim victim : fresh) {
            handovers.stop(victim, queued.job.spec().id());
            renewIfShrunk(victim);
            queued.awaitsVictims = true;
        }
    }

    void grow(JobState job, Part part, Choice choice, List<String> because) {
        books.ledger.grow(job.index(), part.ask, choice.spot());
        books.cluster.recount(job);
        int position = openToGrowth.computeIfAbsent(job, unused -> {
            made.add(roster.decisions.grow(job, part, choice, because));
            return made.size() - 1;
        });
        added.computeIfAbsent(
                        position, unused -> new ArrayList<>(made.get(position).placements()))
                .add(choice.placement());
    }

    private List<JobState> takeAway(List<Victim> victims) {
        List<JobState> evicted = new ArrayList<>();
        for (Victim victim : victims) {
            JobState job = books.cluster.job(victim.job());
            if (victim.isWhole()) {
                books.cluster.evicted(job);
                evicted.add(job);
                evictable--;
            } else {
                books.cluster.recount(job);
                renewIfShrunk(victim);
            }
        }
        return evicted;
    }

    private void renewIfShrunk(Victim victim) {
        if (!victim.isWhole()) {
            books.ledger.renew(victim.job());
        }
    }

    private void announce(JobState preemptor, Preemption.Clearance taken, List<Victim> victims) {
        if (victims.isEmpty()) {
            return;
        }
        openToGrowth.clear();
        Situation asker = books.about(preemptor, taken.plans().get(0));
        victims.stream()
                .collect(Collectors.groupingBy(Victim::job, TreeMap::new, Collectors.toList()))
                .forEach((index, parts) -> {
                    JobState job = books.cluster.job(index);
                    List<Booking> lost = parts.get(0).isWhole()
                            ? List.of()
                            : job.bookings().stream()
                                    .filter(replica -> parts.stream().anyMatch(part -> part.covers(replica)))
                                    .sorted(Comparator.comparingInt(Booking::replica))
                                    .toList();
                    Situation pair = asker.against(job);
                    made.add(roster.decisions.preempt(
                            job,
                            preemptor,
                            lost.stream().map(books::placement).toList(),
                            rules.eviction.ask(pair),
                            rules.victimCost
                                    .ask(lost.isEmpty() ? pair : pair.losing(lost.get(0)))
                                    .cost()
                                    .rules()));
                });
    }
}
