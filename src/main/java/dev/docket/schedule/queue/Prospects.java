package dev.docket.schedule.queue;

import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.Remarks;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceType;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.node.NetworkDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where a job could ever run.
 *
 * @param standings one for each way to give its replicas device types
 * @param plans one for each lane in which it stands
 * @param later one for each lane in which it will stand once a veto has ended
 * @param obstacle why it stands in none: an invalid request, a cluster that is too small, vetoes that have yet to end, or a rule that fails
 * @param fault that of such a rule
 */
public record Prospects(
        List<Standing> standings,
        List<Plan> plans,
        List<Plan> later,
        @Nullable CitedReason obstacle,
        @Nullable RuleFault fault) {
    /**
     * How a job stands with one choice of device types.
     *
     * @param types empty for a job without devices
     * @param plan null if the rules refuse it or no node has one of the types
     * @param fits whether it would fit now if every running job ended
     * @param fault null unless the rules fail about its request
     */
    public record Standing(
            List<DeviceType> types,
            Remarks refusals,
            @Nullable Plan plan,
            boolean fits,
            @Nullable RuleFault fault) {}

    static Prospects setAsideFor(RuleFault fault) {
        return new Prospects(List.of(), List.of(), List.of(), CitedReason.of(fault), fault);
    }

    /** An obstacle may name the job's neighbours, and the shapes in domains must be the ones that their plan narrows to. */
    boolean canBeCopied() {
        return obstacle == null && later.isEmpty() && plans.get(0).domains == null;
    }

    /** With a copy of each plan, for prospects that {@link #canBeCopied}. */
    Prospects with(UnaryOperator<Plan> copier) {
        List<Standing> copied = new ArrayList<>(standings.size());
        List<Plan> fitting = new ArrayList<>(plans.size());
        for (Standing standing : standings) {
            Plan plan = standing.plan() == null ? null : copier.apply(standing.plan());
            copied.add(new Standing(standing.types(), standing.refusals(), plan, standing.fits(), standing.fault()));
            if (plan != null && standing.fits()) {
                fitting.add(plan);
            }
        }
        return new Prospects(copied, fitting, later, null, null);
    }

    /** Whether the rules refuse the job on every device type that it accepts. */
    boolean areRefused() {
        return obstacle != null && areAllRefused(standings);
    }

    static boolean areAllRefused(List<Standing> standings) {
        return !standings.isEmpty()
                && standings.stream().allMatch(standing -> standing.refusals().any());
    }

    /** The domains that the job fits when they are empty, with the replicas of this plan. Null if there are none. */
    @Nullable SortedMap<NetworkDomain, Plan> domainsLike(Plan plan) {
        return plans.stream()
                .filter(own -> requestsOf(own).equals(requestsOf(plan)) && own.network.equals(plan.network))
                .findFirst()
                .map(own -> own.domains)
                .orElse(null);
    }

    private static List<ResourceRequest> requestsOf(Plan plan) {
        return plan.replicas.stream().map(shape -> shape.request).toList();
    }

    /** Whether a job would fare the same by either. */
    boolean areLike(Prospects other) {
        return Objects.equals(obstacle, other.obstacle)
                && standings.size() == other.standings.size()
                && later.stream()
                        .map(plan -> plan.lanes)
                        .toList()
                        .equals(other.later.stream().map(plan -> plan.lanes).toList())
                && IntStream.range(0, standings.size()).allMatch(i -> {
                    Standing mine = standings.get(i);
                    Standing theirs = other.standings.get(i);
                    return mine.fits() == theirs.fits()
                            && ((mine.plan() == null || theirs.plan() == null)
                                    ? mine.equals(theirs)
                                    : mine.plan().isLike(theirs.plan()));
                });
    }
}
