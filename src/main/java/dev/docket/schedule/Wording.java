package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.kernel.Ask;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.model.DeviceType;
import dev.docket.model.Dimension;
import dev.docket.model.NodeSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Resources;
import dev.docket.model.Spelling;
import dev.docket.model.Taint;
import dev.docket.model.Text;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The sentences that give a round's figures. */
final class Wording {
    private static final int MOST_CAUSES = 4;
    private static final List<String> BYTE_UNITS = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei");

    private Wording() {}

    /** Such as "needs 4 chips in one ring; the closest is npu-2 with 3 + 2 free". */
    static String miss(Survey miss, boolean severalTypes, boolean onEmptyCluster, Inventory inventory) {
        Ask ask = miss.part.ask;
        NodeState node = miss.closest;
        List<String> needs = new ArrayList<>();
        List<String> has = new ArrayList<>();
        if (ask.devices() > 0) {
            needs.add(devices(miss.part, severalTypes));
            has.add(node == null ? "" : freeDevices(ask, node, inventory.rings.get(node.index())));
        }
        if (node == null ? needs.isEmpty() && ask.milliCpu() > 0 : ask.milliCpu() > node.freeCpu()) {
            needs.add(cpu(ask.milliCpu()));
            has.add(node == null ? "" : cpu(node.freeCpu()));
        }
        if (node == null ? needs.isEmpty() && ask.memory() > 0 : ask.memory() > node.freeMemory()) {
            needs.add(bytes(ask.memory()) + " of memory");
            has.add(node == null ? "" : bytes(node.freeMemory()));
        }
        String scarce = node == null ? null : node.scarceCounter(ask);
        if (node != null && scarce != null && node.freeDevices() >= ask.devices()) {
            needs.add(counted(ask.counters().getOrDefault(scarce, 0L), scarce));
            has.add(counted(node.free(scarce), scarce));
        }
        if (node != null && ask.devices() > 0 && has.size() > 1) {
            has.set(0, has.get(0) + (ask.partial() || has.get(0).equals("1") ? " device" : " devices"));
        }
        StringJoiner sentence = new StringJoiner("; ");
        sentence.add("needs " + (needs.isEmpty() ? "a node" : and(needs)) + whichReplica(miss) + miss.within);
        if (node != null) {
            String state = !onEmptyCluster ? " free" : miss.replica == 0 ? " in all" : " left";
            sentence.add("the closest is " + node.spec().name() + " with " + and(has) + state + unhealthy(ask, node));
        }
        List<String> ruledOut = lastingCauses(miss);
        if (!ruledOut.isEmpty()) {
            sentence.add("ruled out: " + String.join(", ", ruledOut.subList(0, Math.min(MOST_CAUSES, ruledOut.size())))
                    + (ruledOut.size() > MOST_CAUSES ? ", and more" : ""));
        } else if (node == null) {
            sentence.add("the cluster has no nodes");
        }
        return sentence.toString();
    }

    static String awaiting(List<String> victims, List<String> nodes) {
        return "waits for " + Text.some(victims, MOST_CAUSES) + " to stop"
                + (nodes.isEmpty()
                        ? ", and would not fit even then"
                        : "; its place on " + Text.some(nodes, MOST_CAUSES) + " is reserved");
    }

    static String stoppingForNobody(List<String> victims, String preemptor) {
        return Text.some(victims, MOST_CAUSES) + (victims.size() == 1 ? " is" : " are") + " stopping for " + preemptor
                + ", but there is no such job; the room stays in use, and is kept for nobody";
    }

    static String cause(Shortfall shortfall, NodeState node, Ask ask) {
        return switch (shortfall) {
            case UNSCHEDULABLE -> "unschedulable";
            case LABELS ->
                "not labelled "
                        + new TreeMap<>(ask.selector())
                                .entrySet().stream()
                                        .filter(label -> !label.getValue()
                                                .equals(node.spec().labels().get(label.getKey())))
                                        .map(Object::toString)
                                        .collect(Collectors.joining(", "));
            case TAINT -> "tainted " + node.untolerated(ask).map(Taint::key).collect(Collectors.joining(", "));
            case SIBLING -> "each replica needs a node of its own";
            case DEVICE_TYPE -> "of another device type";
            case DEVICES -> "too few devices free";
            case CPU -> "too little CPU free";
            case MEMORY -> "too little memory free";
            case COUNTER -> "too little free of a counter, such as " + node.scarceCounter(ask);
        };
    }

    static String noSuchType(List<DeviceType> wanted, List<DeviceType> present) {
        if (present.isEmpty()) {
            return "needs devices, and no node has any";
        }
        if (wanted.isEmpty()) {
            return "its roles accept no device type in common, and a job runs on one type";
        }
        List<String> names = present.stream().map(DeviceType::name).toList();
        return "no node has devices of type %s; the cluster has %s"
                .formatted(wanted.stream().map(DeviceType::name).collect(Collectors.joining(" or ")), and(names));
    }

    static String noSuchLabel(String label, Inventory inventory) {
        Set<String> known = inventory.emptyNodes.stream()
                .flatMap(node -> node.spec().labels().keySet().stream())
                .filter(other -> !other.equals(label))
                .collect(Collectors.toCollection(TreeSet::new));
        return "is to be kept within one " + label + ", and no node that it could use has that label"
                + Spelling.hint(label, known);
    }

    static String held(JobState holder, List<Plan> plans) {
        List<String> types = plans.stream()
                .map(plan -> plan.lane.type)
                .filter(Objects::nonNull)
                .map(DeviceType::name)
                .toList();
        String lane = types.isEmpty() ? "for jobs without devices" : "for " + and(types);
        return "behind %s (%s), which cannot start yet, in the queue %s"
                .formatted(holder.spec().id(), priority(holder.scale(), holder.queuePriority()), lane);
    }

    static String preempted(JobState victim, JobState preemptor, int surplus, boolean reclaimed) {
        String gives = surplus == 0 ? "makes room" : "gives up " + count(surplus, "surplus replica");
        String sentence = "this %s %s for %s, a %s"
                .formatted(kindAndPriority(victim), gives, preemptor.spec().id(), kindAndPriority(preemptor));
        Account lender = preemptor.account();
        Account borrower = victim.account();
        return reclaimed && lender != null && borrower != null
                ? sentence
                        + ": quota %s takes back what quota %s has borrowed"
                                .formatted(lender.spec().name(), borrower.spec().name())
                : sentence;
    }

    static String pastLimit(Headroom.Breach breach) {
        String asked = "needs " + amount(breach.dimension(), breach.asked());
        String limit = breach.limit().word() + " of " + amount(breach.dimension(), breach.most());
        return breach.asked() > breach.most()
                ? "%s, which by itself is more than quota %s's %s"
                        .formatted(asked, breach.limit().quota(), limit)
                : "%s; quota %s holds %s and has a %s"
                        .formatted(asked, breach.limit().quota(), amount(breach.dimension(), breach.held()), limit);
    }

    /** In the units of {@link Dimension}. */
    static String amount(Dimension dimension, double amount) {
        return switch (dimension.unit()) {
            case CPU -> cpu((long) amount);
            case MEMORY -> bytes((long) amount) + " of memory";
            case DEVICES ->
                decimal(Math.round(amount * Resources.MILLI), Ask.WHOLE)
                        + (dimension.type() == null ? "" : " " + dimension.type())
                        + (amount == Resources.MILLI ? " device" : " devices");
        };
    }

    /** Such as "P5 task". */
    static String kindAndPriority(JobState job) {
        return priority(job.scale(), job.priority()) + " " + job.spec().kind().word();
    }

    static String cpu(long milliCpu) {
        return decimal(Math.max(0, milliCpu), Resources.MILLI) + " CPU";
    }

    static String bytes(long bytes) {
        long amount = Math.max(0, bytes);
        int power = amount == 0 ? 0 : (63 - Long.numberOfLeadingZeros(amount)) / 10;
        return decimal(amount, 1L << (10 * power)) + (power == 0 ? " bytes" : BYTE_UNITS.get(power));
    }

    static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    static String priority(PriorityScale scale, @Nullable Integer priority) {
        return (scale.prefix().isEmpty() ? "priority " : scale.prefix()) + priority;
    }

    private static String devices(Part part, boolean severalTypes) {
        if (part.verdict.wording().any()) {
            return part.verdict.wording().text();
        }
        String noun = severalTypes || String.valueOf(part.ask.type()).equals("device")
                ? "device"
                : part.ask.type() + " device";
        return part.ask.partial()
                ? decimal(part.ask.portion(), Ask.WHOLE) + " of one " + noun
                : count(part.ask.devices(), noun);
    }

    private static String freeDevices(Ask ask, NodeState node, List<DeviceSet> rings) {
        if (ask.partial()) {
            return decimal(node.largestFreePortion(), Ask.WHOLE) + " of one";
        }
        return rings.isEmpty() || node.freeDevices() == 0
                ? String.valueOf(node.freeDevices())
                : rings.stream()
                        .map(ring -> String.valueOf(node.freeDevices(ring)))
                        .collect(Collectors.joining(" + "));
    }

    /** So large an amount is of bytes. */
    private static String counted(long amount, String counter) {
        return (amount < 1 << 20 ? String.valueOf(amount) : bytes(amount)) + " of " + counter;
    }

    private static String unhealthy(Ask ask, NodeState node) {
        NodeSpec.Devices devices = node.spec().devices();
        if (ask.devices() == 0 || devices == null) {
            return "";
        }
        return (devices.unhealthy().isEmpty()
                        ? ""
                        : " and " + devices.unhealthy().size() + " unhealthy")
                + (devices.offNetwork().isEmpty() || !ask.networked()
                        ? ""
                        : " and " + devices.offNetwork().size() + " off the network");
    }

    private static String whichReplica(Survey miss) {
        int replicas = miss.plan.replicas.size();
        String role = miss.part.request.role() == null ? "" : " (" + miss.part.request.role() + ")";
        return replicas == 1 ? "" : " for replica " + (miss.replica + 1) + " of " + replicas + role;
    }

    private static List<String> lastingCauses(Survey miss) {
        return miss.ruledOut.entrySet().stream()
                .filter(cause -> cause.getKey().lasting())
                .sorted(Comparator.comparingInt(cause -> -cause.getValue().nodes))
                .map(cause -> nodes(cause.getValue()) + " (" + cause.getKey().text() + ")")
                .toList();
    }

    private static String nodes(Survey.Tally tally) {
        String first = tally.first.spec().name();
        return tally.nodes == 1 ? first : first + " and " + count(tally.nodes - 1, "other node");
    }

    private static String and(List<String> items) {
        return Text.list(items, "and");
    }

    private static String decimal(long amount, long unit) {
        return BigDecimal.valueOf(amount)
                .divide(BigDecimal.valueOf(unit), 4, RoundingMode.DOWN)
                .stripTrailingZeros()
                .toPlainString();
    }
}
