package dev.docket.schedule.preempt;

import dev.docket.kernel.Booking;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.ReplicaCount;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** Counts a gang's room while victims are given back, so that those which it cannot do without need no trial. */
final class SpareRoom {
    private final Ledger ledger;
    private final ReplicaCount count;

    /** For each booking, how many of the victims that have not been given back would take it away. */
    private final IdentityHashMap<Booking, Integer> takenBy = new IdentityHashMap<>();

    /** The victims that the gang needs even with all others gone. Giving others back cannot change that. */
    private final Set<Victim> needed = Collections.newSetFromMap(new IdentityHashMap<>());

    SpareRoom(Placer placer, JobState job, List<Plan> plans, List<Victim> victims) {
        this.ledger = placer.ledger;
        this.count = new ReplicaCount(placer, job, plans, victims);
        victims.forEach(victim -> bookingsOf(victim).forEach(booking -> takenBy.merge(booking, 1, Integer::sum)));
        for (Victim victim : victims) {
            List<Victim> alone = List.of(victim);
            recount(alone, -1);
            if (!count.mayFit()) {
                needed.add(victim);
            }
            recount(alone, 1);
        }
    }

    /** Gives these victims back if the count leaves enough room and the {@code trial} agrees. True if it has. */
    boolean giveBack(List<Victim> victims, BooleanSupplier trial) {
        for (Victim victim : victims) {
            if (needed.contains(victim)) {
                return false;
            }
        }
        recount(victims, -1);
        boolean spared = count.mayFit() && trial.getAsBoolean();
        if (!spared) {
            recount(victims, 1);
        }
        return spared;
    }

    private void recount(List<Victim> victims, int change) {
        Set<Integer> nodes = new HashSet<>();
        for (Victim victim : victims) {
            for (Booking booking : bookingsOf(victim)) {
                takenBy.merge(booking, change, Integer::sum);
                nodes.add(booking.node());
            }
        }
        nodes.forEach(node -> count.update(ledger.node(node).without(booking -> takenBy.getOrDefault(booking, 0) > 0)));
    }

    private List<Booking> bookingsOf(Victim victim) {
        List<Booking> all = ledger.bookingsOf(victim.job());
        return victim.isWhole() ? all : all.stream().filter(victim::covers).toList();
    }
}
