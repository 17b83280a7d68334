package dev.docket.schedule.preempt;

import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Exchanges a job's victims for others that leave it a domain that it prefers. The others must be no more and no more important, lose
 * no more devices, come from no further quota, and all be needed even without the preference.
 */
public record PreferredVictims(Placer placer, VictimSearch search, JobState job, Headroom headroom) {
    public Preemption improve(Preemption cheapest, List<Plan> plans) {
        Preemption best = cheapest;
        Network granted = cheapest.victims().isEmpty() ? Network.NONE : plans.get(0).network;
        for (Network.Wish wish : granted.wishes()) {
            for (String label : wish.labels()) {
                Network tighter = granted.granting(wish, label);
                Preemption found = placer.fits(job, under(best.plans(), tighter), best.victims())
                        ? best
                        : exchange(cheapest, plans, tighter);
                if (found != null) {
                    best = found;
                    granted = tighter;
                    break;
                }
            }
        }
        return best;
    }

    private @Nullable Preemption exchange(Preemption cheapest, List<Plan> plans, Network network) {
        List<Plan> tighter = under(plans, network).stream()
                .map(plan -> network.aroundAll().isEmpty() ? plan : plan.within(placer.variantsOf(plan)))
                .toList();
        Preemption found = search.find(job, tighter, headroom);
        return found.victims().isEmpty()
                        || !costNoMore(found.victims(), cheapest.victims())
                        || !areAllNeeded(found.victims(), plans)
                ? null
                : new Preemption(
                        found.victims(),
                        found.plans().stream()
                                .map(plan -> plans.get(tighter.indexOf(plan)))
                                .toList(),
                        found.claimant());
    }

    private boolean costNoMore(List<Victim> these, List<Victim> those) {
        return these.size() <= those.size()
                && VictimSet.of(these).importance() <= VictimSet.of(those).importance()
                && portions(these) <= portions(those)
                && quotas(those).containsAll(quotas(these));
    }

    private boolean areAllNeeded(List<Victim> victims, List<Plan> plans) {
        return victims.stream().noneMatch(spared -> {
            List<Victim> others =
                    victims.stream().filter(victim -> !victim.equals(spared)).toList();
            return placer.fits(job, headroom.admitted(plans, others), others);
        });
    }

    private long portions(List<Victim> victims) {
        return victims.stream()
                .flatMap(victim ->
                        placer.cluster.job(victim.job()).bookings().stream().filter(victim::covers))
                .mapToLong(Booking::portions)
                .sum();
    }

    private List<@Nullable QuotaAccount> quotas(List<Victim> victims) {
        return victims.stream()
                .<@Nullable QuotaAccount>map(
                        victim -> placer.cluster.job(victim.job()).account())
                .toList();
    }

    private static List<Plan> under(List<Plan> plans, Network network) {
        return plans.stream().map(plan -> plan.under(network)).toList();
    }
}
