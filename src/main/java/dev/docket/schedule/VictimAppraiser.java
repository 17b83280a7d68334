package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import java.util.List;
import java.util.function.Predicate;

/** Has the rules say what a preemptor may take of a running job, and what that is worth. */
record VictimAppraiser(Rules rules) implements VictimCandidates.Appraisal {
    /** No job that started in this round is a victim, so a round ends whatever the rules allow. */
    @Override
    public void addVictims(Situation pair, Predicate<Booking> here, List<Victim> victims) {
        JobState other = pair.other();
        Ruling ruling = other.startedThisRound() ? null : rules.eviction.ask(pair);
        if (ruling == null || !ruling.yes()) {
            return;
        }
        // Only a job that waits for its victims can have what is left of the room of one that is stopping.
        boolean canWait = !rules.policy.gracePeriod().isZero();
        if (other.stoppingFor() != null) {
            if (canWait) {
                victims.add(Victim.leaving(other.index(), Victim.WHOLE));
            }
            return;
        }
        if (canWait || !other.shrinking()) {
            victims.add(worth(pair, Victim.WHOLE));
        }
        for (Booking replica : ruling.has(Ruling.Rider.OFFER_SURPLUS) ? other.bookings() : List.<Booking>of()) {
            if (here.test(replica) && replica.phase() == Booking.Phase.RUNNING) {
                victims.add(worth(pair.losing(replica), replica.replica()));
            } else if (here.test(replica) && canWait) {
                victims.add(Victim.leaving(other.index(), replica.replica()));
            }
        }
    }

    private Victim worth(Situation pair, int replica) {
        Verdict.VictimCost worth = rules.victimCost.ask(pair);
        return new Victim(
                pair.other().index(), replica, worth.importance(), worth.cost().in(pair));
    }
}
