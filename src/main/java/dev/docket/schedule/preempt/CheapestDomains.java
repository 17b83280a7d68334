package dev.docket.schedule.preempt;

import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.schedule.placement.Best;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.NetworkDomain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives each segment in turn the domain where its victims are cheapest, so that a search node by node can follow. */
record CheapestDomains(Placer placer, CandidateFinder finder, VictimCandidates.View view) {
    /** The same replicas in the same order, each confined to its segment's domain. Null if a segment finds none. */
    @Nullable Plan confine(Plan plan) {
        if (plan.network.ties().isEmpty()) {
            return plan;
        }
        List<Network.Part> parts = plan.network.parts(plan.replicas);
        if (parts == null) {
            return null;
        }
        List<ReplicaShape> shapes = new ArrayList<>(plan.replicas);
        // A segment changes the costs in its own domain, and seldom in another.
        Map<List<Object>, Map<NetworkDomain, Optional<Offer>>> known = new HashMap<>();
        try (Transaction trial = placer.ledger.begin()) {
            for (Network.Part part : parts) {
                Plan its = plan.of(
                        part.positions().stream().map(plan.replicas::get).toList(), part.network());
                Map<NetworkDomain, Optional<Offer>> offers =
                        known.computeIfAbsent(List.of(its.replicas, its.network), unused -> new HashMap<>());
                Offer best = null;
                for (Map.Entry<NetworkDomain, Plan> variant :
                        placer.variantsOf(its).entrySet()) {
                    best = Best.of(
                            best,
                            offers.computeIfAbsent(variant.getKey(), domain -> offer(domain, variant.getValue()))
                                    .orElse(null),
                            Comparator.comparing(Offer::victims));
                }
                if (best == null || take(trial, best.confined()) == null) {
                    return null;
                }
                offers.remove(best.domain());
                for (int i = 0; i < part.positions().size(); i++) {
                    shapes.set(part.positions().get(i), best.confined().replicas.get(i));
                }
            }
        }
        return plan.of(shapes, Network.NONE);
    }

    private record Offer(NetworkDomain domain, Plan confined, VictimSet victims) {}

    private Optional<Offer> offer(NetworkDomain domain, Plan variant) {
        Plan confined = confine(variant);
        try (Transaction trial = placer.ledger.begin()) {
            VictimSet victims = confined == null ? null : take(trial, confined);
            return confined == null || victims == null
                    ? Optional.empty()
                    : Optional.of(new Offer(domain, confined, victims));
        }
    }

    private @Nullable VictimSet take(Transaction trial, Plan plan) {
        JobState job = view.preemptor.job();
        List<Victim> taken = new ArrayList<>();
        int replica = placer.ledger.bookingsOf(job.index()).size();
        for (ReplicaShape shape : plan.replicas) {
            PreemptionCandidate candidate =
                    finder.best(view, shape, more -> view.permits(SubsetSearch.join(taken, more)), null);
            if (candidate == null) {
                return null;
            }
            trial.evict(candidate.victims().victims());
            trial.allocate(candidate.choice().booking(job, replica++, shape));
            taken.addAll(candidate.victims().victims());
        }
        return VictimSet.of(taken);
    }
}
