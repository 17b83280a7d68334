package dev.docket.schedule.diagnose;

import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Conflict;
import dev.docket.kernel.Term;
import dev.docket.model.DeviceType;
import dev.docket.model.Dimension;
import dev.docket.model.Resources;
import dev.docket.model.Spelling;
import dev.docket.model.Text;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.quota.Caps;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.Lane;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sentences of a round's reasons, but for those on room, which are {@link NearMiss}'s. */
public final class Wording {
    private static final int MOST_NAMED = 4;

    private Wording() {}

    public static String awaiting(List<String> victims, List<String> nodes) {
        return "waits for " + Text.some(victims, MOST_NAMED) + " to stop"
                + (nodes.isEmpty()
                        ? ", and would not fit even then"
                        : "; its place on " + Text.some(nodes, MOST_NAMED) + " is reserved");
    }

    public static String stoppingForNobody(List<String> victims, String preemptor) {
        return Text.some(victims, MOST_NAMED) + (victims.size() == 1 ? " is" : " are") + " stopping for " + preemptor
                + ", but there is no such job; the room stays in use, and is kept for nobody";
    }

    public static String noSuchType(List<DeviceType> wanted, List<DeviceType> present) {
        if (present.isEmpty()) {
            return "needs devices, and no node has any";
        }

        List<String> names = present.stream().map(DeviceType::name).toList();
        return "no node has devices of type %s; the cluster has %s"
                .formatted(
                        wanted.stream().map(DeviceType::name).collect(Collectors.joining(" or ")),
                        Text.list(names, "and"));
    }

    /** Null unless some replicas are to be kept within labels that none of their nodes has. */
    public static @Nullable String noSuchLabel(Plan plan, Inventory inventory) {
        for (Network.Tie tie : plan.network.ties()) {
            for (Plan.Role role : plan.roles) {
                if (tie.roles().include(role.shape().request)
                        && inventory.domains(tie.labels()).values().stream()
                                .allMatch(nodes -> inventory
                                                .common(role.shape().scope, nodes)
                                                .size()
                                        == 0)) {
                    return noSuchLabel(
                            Text.list(tie.labels(), "and"), tie.labels().size() > 1, inventory);
                }
            }
        }
        return null;
    }

    private static String noSuchLabel(String label, boolean several, Inventory inventory) {
        return "is to be kept within one " + label + ", and no node that it could use has "
                + (several ? "all those labels" : "that label" + otherLabel(label, inventory));
    }

    /** A hint at the label that may have been meant, or nothing. */
    public static String otherLabel(String label, Inventory inventory) {
        Set<String> known = inventory
                .everyNode()
                .nodes()
                .mapToObj(inventory::emptyNode)
                .flatMap(node -> node.spec().labels().keySet().stream())
                .filter(other -> !other.equals(label))
                .collect(Collectors.toCollection(TreeSet::new));
        return Spelling.hint(label, known);
    }

    public static String held(JobState holder, List<Plan> plans) {
        List<String> types = plans.stream()
                .flatMap(plan -> plan.lanes.stream())
                .distinct()
                .map(Lane::type)
                .filter(Objects::nonNull)
                .map(DeviceType::name)
                .toList();
        String lane = types.isEmpty() ? "for jobs without devices" : "for " + Text.list(types, "and");
        return "behind %s (%s), which cannot start yet, in the queue %s"
                .formatted(holder.spec().id(), Figures.priority(holder.scale(), holder.queuePriority()), lane);
    }

    public static String preempted(JobState victim, JobState preemptor, int surplus, boolean reclaimed) {
        String gives = surplus == 0 ? "makes room" : "gives up " + Figures.count(surplus, "surplus replica");
        String sentence = "this %s %s for %s, a %s"
                .formatted(
                        Figures.kindAndPriority(victim),
                        gives,
                        preemptor.spec().id(),
                        Figures.kindAndPriority(preemptor));
        QuotaAccount lender = preemptor.account();
        QuotaAccount borrower = victim.account();
        return reclaimed && lender != null && borrower != null
                ? sentence
                        + ": quota %s takes back what quota %s has borrowed"
                                .formatted(lender.spec().name(), borrower.spec().name())
                : sentence;
    }

    public static String pastLimit(Headroom.Breach breach) {
        String asked = "needs " + Figures.amount(breach.dimension(), breach.asked());
        String limit = breach.limit().word() + " of " + Figures.amount(breach.dimension(), breach.most());
        return breach.asked() > breach.most()
                ? "%s, which by itself is more than quota %s's %s"
                        .formatted(asked, breach.limit().quota(), limit)
                : "%s; quota %s holds %s and has a %s"
                        .formatted(
                                asked,
                                breach.limit().quota(),
                                Figures.amount(breach.dimension(), breach.held()),
                                limit);
    }

    public static String moved(JobState moved, JobState waiting) {
        return "this %s moves, so that the free devices lie together for %s"
                .formatted(Figures.kindAndPriority(moved), waiting.spec().id());
    }

    public static String pastCap(Caps.Breach breach) {
        Verdict.Cap cap = breach.cap();
        DoubleFunction<String> amount = number -> switch (cap.counted()) {
            case JOBS -> Figures.count((long) number, "job");
            case DEVICES ->
                Figures.amount(
                        new Dimension(
                                Dimension.Unit.DEVICES, cap.group().grouping().type()),
                        number * Resources.MILLI);
            case CPU -> Figures.amount(Dimension.CPU, number * Resources.MILLI);
            case MEMORY -> Figures.amount(Dimension.MEMORY, number);
        };
        String asked = cap.counted() == Verdict.Counted.JOBS ? "" : "needs " + amount.apply(breach.asked()) + "; ";
        if (breach.isByItself() && !asked.isEmpty()) {
            return "needs %s, which by itself is more than the limit of %s for %s"
                    .formatted(amount.apply(breach.asked()), amount.apply(Math.max(0, cap.most())), cap.group());
        }
        return "%s%s holds %s and has a limit of %s"
                .formatted(asked, cap.group(), amount.apply(breach.held()), amount.apply(Math.max(0, cap.most())));
    }

    /** Why other replicas keep one off a node, to stand after the node's name. */
    static String conflict(Conflict conflict) {
        Term term = conflict.term();
        String others = term == null ? "" : " with " + term.selector;
        String domain = term == null || term.over == null ? "node" : term.over;
        return switch (conflict.cause()) {
            case TOO_MANY_REPLICAS -> "it has the most replicas that a node may";
            case PORT_TAKEN -> "port " + conflict.port() + " is taken";
            case ALONE -> "affinity: no replica" + others + " runs in the same " + domain;
            case AVOIDS -> "anti-affinity: a replica" + others + " is in the same " + domain;
            case AVOIDED -> "another job's anti-affinity keeps replicas" + others + " out of its " + domain;
            case SKEWED -> "spread: that " + domain + " would have too many of the replicas" + others;
        };
    }
}
