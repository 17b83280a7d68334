package dev.docket.schedule.placement;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Verdict;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds the jobs that a failing rule would leave without a place even in an empty cluster, and that so must hold nobody. */
public final class PlacementFaults {
    private static final Comparator<RuleFault> ANY_ORDER = Comparator.comparing(RuleFault::message);

    private final Placer whenEmpty;

    private final OptionRanker ranker;

    public PlacementFaults(Placer whenEmpty, PolicyRules rules) {
        this.whenEmpty = whenEmpty;

        this.ranker = new OptionRanker(rules, false);
    }

    /** For plans that do not fit. Null unless the rules fail to say whether a replica may use some node that has the room. */
    public @Nullable RuleFault ofNodes(JobState job, List<Plan> plans) {
        return plans.stream()
                .flatMap(plan -> plan.roles.stream())
                .flatMap(role ->
                        whenEmpty
                                .finder
                                .verdicts(whenEmpty.about(job).asking(role.shape().replica), role.shape())
                                .stream())
                .map(Verdict.Candidate::fault)
                .filter(Objects::nonNull)
                .min(ANY_ORDER)
                .orElse(null);
    }

    /** For plans that fit. Null unless, in each of them, the rules fail to rank every place of some role or every domain. */
    public @Nullable RuleFault ofRanks(JobState job, List<Plan> plans) {
        RuleFault fault = null;
        for (Plan plan : plans) {
            // A domain that the rules fail to rank comes last, and so is taken only if there is no other.
            Assignment place = plan.network.equals(Network.NONE) ? null : whenEmpty.find(job, List.of(plan), List.of());
            fault = place == null ? null : place.domainFault();
            for (int i = 0; fault == null && i < plan.roles.size(); i++) {
                fault = inEveryPlace(job, plan.roles.get(i).shape());
            }
            if (fault == null) {
                return null;
            }
        }
        return fault;
    }

    /** Sound rules are asked about one node. */
    private @Nullable RuleFault inEveryPlace(JobState job, ReplicaShape shape) {
        EvaluationContext asking = whenEmpty.about(job).asking(shape.replica);
        SortedSet<RuleFault> faults = new TreeSet<>(ANY_ORDER);
        BitSet failedModels = new BitSet(0);
        boolean anyRanked = whenEmpty.room.anyWithRoom(job, shape.allowed, shape.request, node -> {
            int model = whenEmpty.cluster.inventory().model(node);
            if (failedModels.get(model)) {
                return false;
            }
            ranker.read.clear();
            for (Choice place : ranker.all(asking, shape.request, node)) {
                RuleFault fault = place.ranking().fault();
                if (fault == null) {
                    return true;
                }
                faults.add(fault);
            }
            failedModels.set(model, whenEmpty.rules.option.remembers() && Reading.Scope.holdForModel(ranker.read));
            return false;
        });
        return anyRanked || faults.isEmpty() ? null : faults.first();
    }
}
