package dev.docket.schedule.placement;

import dev.docket.kernel.Term;
import dev.docket.kernel.Transaction;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Places a gang whose replicas must be near each other, where its first replica's best place has left too little room for the rest.
 * That replica chooses the domain for all, so it is tried in each of the other domains.
 */
record AffineGang(Placer placer, JobState job, Plan plan) {
    /** Inside the caller's transaction it books all the plan's replicas, or none and answers null. */
    @Nullable List<Choice> book() {
        for (Choice first : bestInEachDomain()) {
            try (Transaction attempt = placer.ledger.begin()) {
                attempt.allocate(
                        first.booking(job, placer.ledger.bookingsOf(job.index()).size(), plan.first));
                List<Choice> choices = placer.placeInTurn(attempt, job, plan.replicas.subList(1, plan.replicas.size()));
                if (choices.size() + 1 == plan.replicas.size()) {
                    attempt.commit();
                    choices.add(0, first);
                    return choices;
                }
            }
        }
        return null;
    }

    /** Empty unless some role seeks the first one. */
    private List<Choice> bestInEachDomain() {
        ReplicaShape shape = plan.first;
        List<Term> terms = plan.roles.stream()
                .flatMap(role -> role.shape().request.neighbourhood().sought())
                .filter(shape.request.neighbourhood().matched()::contains)
                .toList();
        Map<List<@Nullable String>, Choice> byDomain = new HashMap<>();
        if (!terms.isEmpty()) {
            placer.room.anyWithRoom(job, shape.allowed, shape.request, node -> {
                Choice choice = placer.ranker.best(placer.about(job).asking(shape.replica), shape.request, node);
                if (choice != null) {
                    byDomain.merge(
                            terms.stream()
                                    .map(term -> term.domainOf(node.spec()))
                                    .toList(),
                            choice,
                            BinaryOperator.minBy(Choice.ORDER));
                }
                return false;
            });
        }
        return byDomain.values().stream().sorted(Choice.ORDER).toList();
    }
}
