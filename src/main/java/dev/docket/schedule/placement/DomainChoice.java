package dev.docket.schedule.placement;

import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Reading;
import dev.docket.kernel.Rank;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Transaction;
import dev.docket.model.Resources;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the domain for replicas that must all be in one, as the rules rank the domains.
 *
 * @param segmentsLeft how many segments are still to place, with this one
 */
record DomainChoice(Placer placer, JobState job, Effort effort, int segmentsLeft) {
    /** All the idle domains of a cluster tie, and comparing them all for each segment or preference would take quadratic time. */
    static final int FEW_TIES = 4;

    private record Ranked(
            Offers from,
            DomainIndex.Entry domain,
            Rank rank,
            @Nullable Ranking ranking) {}

    /** Tries the domains of all the plans from the best down, and no further than it must. */
    @Nullable Assignment best(List<Plan> plans, int mostSurplus, int mostTies) {
        List<Ranked> heads = new ArrayList<>(plans.size());
        for (Plan plan : plans) {
            Optional.ofNullable(new Offers(plan).first()).ifPresent(heads::add);
        }
        Assignment best = null;
        Rank ofBest = Rank.ZERO;
        int ties = 0;
        while (!heads.isEmpty()) {
            Ranked domain = Collections.min(heads, Comparator.comparing(Ranked::rank));
            Plan plan = domain.from().plan;
            boolean tied = best != null && domain.rank().compareTo(ofBest) == 0;
            boolean complete = best != null && best.choices().size() == plan.replicas.size() + mostSurplus;
            if (complete && (!tied || ++ties > mostTies)) {
                break;
            }
            Plan variant = plan.inDomain(domain.domain().nodes);
            Assignment found = best != null && complete && beginsWorse(variant, best)
                    ? null
                    : placer.arranger.arrange(job, variant, effort, mostSurplus);
            if (found != null
                    && (best == null
                            || (tied
                                    ? Assignment.ORDER.compare(found, best) < 0
                                    : found.choices().size() > best.choices().size()))) {
                best = domain.ranking() == null ? found : found.chosenBy(domain.ranking());
                ofBest = domain.rank();
            }
            Ranked next = domain.from().after(domain);
            if (next == null) {
                heads.remove(domain);
            } else {
                heads.set(heads.indexOf(domain), next);
            }
        }
        return best;
    }

    /** A tie goes to the best first replica, so a domain that has no better one needs no trial. */
    private boolean beginsWorse(Plan variant, Assignment rival) {
        if (!effort.without().isEmpty() || effort.anyArrangement()) {
            return false;
        }
        Choice first = placer.best(job, variant.first);
        return first == null || Choice.ORDER.compare(first, rival.choices().get(0)) >= 0;
    }

    /** The domains that may have the room for one plan once the victims have left, ranked as they are with the victims still there. */
    private final class Offers {
        final Plan plan;

        private final DomainIndex index;
        private final long leastFree;

        /** Null while the rules rank the domains as the index does. */
        private @Nullable Iterator<Ranked> sorted;

        Offers(Plan plan) {
            this.plan = plan;
            this.index = placer.room.domains(plan.first, plan.network.aroundAll());
            // A domain where the largest role's nodes hold too little for the whole job is a last resort.
            this.leastFree = effort.anyArrangement() || !effort.without().isEmpty()
                    ? plan.roles.get(0).replicas() * plan.first.request.portions()
                    : plan.portionsLike(plan.first);
        }

        @Nullable Ranked first() {
            if (effort.without().isEmpty()) {
                DomainIndex.Entry tightest = roomy(null);
                if (tightest == null
                        || !effort.ranked()
                        || putsTightestFirst(placer.rules.domain.ask(about(tightest)))) {
                    return tightest == null ? null : ranked(tightest);
                }
            }
            List<DomainIndex.Entry> all = new ArrayList<>();
            try (Transaction trial = placer.ledger.begin()) {
                trial.evict(effort.without());
                Stream.iterate(roomy(null), Objects::nonNull, this::roomy).forEach(all::add);
            }
            index.catchUp();
            sorted = all.stream()
                    .map(this::ranked)
                    .sorted(Comparator.comparing(Ranked::rank).thenComparingInt(each -> each.domain().ordinal))
                    .toList()
                    .iterator();
            return sorted.hasNext() ? sorted.next() : null;
        }

        @Nullable Ranked after(Ranked last) {
            if (sorted != null) {
                return sorted.hasNext() ? sorted.next() : null;
            }
            DomainIndex.Entry next = roomy(last.domain());
            return next == null ? null : ranked(next);
        }

        private DomainIndex.@Nullable Entry roomy(DomainIndex.@Nullable Entry last) {
            DomainIndex.Entry next = last;
            do {
                next = index.next(job, plan.roles.get(0), leastFree, next);
            } while (next != null
                    && plan.hasUnlikeReplicas()
                    && !placer.room.holdsEachRole(job, plan.inDomain(next.nodes)));
            return next;
        }

        private boolean putsTightestFirst(Ranking ranking) {
            boolean byFree = false;
            for (Ranking.Term term : ranking.terms()) {
                if (term.quantity() != null
                        && (term.quantity() != EvaluationContext.Domain.FREE || term.factor() <= 0)) {
                    return false;
                }
                byFree |= term.quantity() != null;
            }
            return byFree
                    && placer.rules.domain.remembers()
                    && !ranking.scopes().contains(Reading.Scope.SCANNED);
        }

        private Ranked ranked(DomainIndex.Entry domain) {
            if (!effort.ranked()) {
                return new Ranked(this, domain, Rank.ZERO, null);
            }
            EvaluationContext there = about(domain);
            Ranking ranking = placer.rules.domain.ask(there);
            return new Ranked(this, domain, ranking.in(there), ranking);
        }

        private EvaluationContext about(DomainIndex.Entry domain) {
            ResourceRequest request = plan.first.request;
            return placer.about(job)
                    .within(new EvaluationContext.Domain(
                            domain.name,
                            (double) domain.free / (request.devices() > 0 ? ResourceRequest.WHOLE : Resources.MILLI),
                            () -> (int) domain.own
                                    .nodes()
                                    .filter(node -> placer.ledger.node(node).shortfall(job.index(), request) == null)
                                    .count(),
                            plan.replicas.size(),
                            segmentsLeft));
        }
    }
}
