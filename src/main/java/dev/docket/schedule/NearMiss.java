package dev.docket.schedule;

import dev.docket.kernel.Ask;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Shortfall;
import dev.docket.model.NodeSpec;
import dev.docket.model.Taint;
import dev.docket.model.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Words for how close the nodes of a {@link Survey} come to taking its replica. */
final class NearMiss {
    private static final int MOST_CAUSES = 4;
    private static final String DEVICE = "device";

    private NearMiss() {}

    /** Such as "needs 4 chips in one ring; the closest is npu-2 with 3 + 2 free". */
    static String describe(Survey miss, boolean severalTypes, boolean onEmptyCluster, Inventory inventory) {
        Ask ask = miss.part.ask;
        NodeState node = miss.closest;
        List<String> needs = new ArrayList<>();
        List<String> has = new ArrayList<>();
        if (ask.devices() > 0) {
            needs.add(devices(miss.part, severalTypes));
            has.add(node == null ? "" : freeDevices(ask, node, inventory.rings.get(node.index())));
        }
        if (node == null ? needs.isEmpty() && ask.milliCpu() > 0 : ask.milliCpu() > node.freeCpu()) {
            needs.add(Figures.cpu(ask.milliCpu()));
            has.add(node == null ? "" : Figures.cpu(node.freeCpu()));
        }
        if (node == null ? needs.isEmpty() && ask.memory() > 0 : ask.memory() > node.freeMemory()) {
            needs.add(Figures.bytes(ask.memory()) + " of memory");
            has.add(node == null ? "" : Figures.bytes(node.freeMemory()));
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
        sentence.add(
                "needs " + (needs.isEmpty() ? "a node" : Text.list(needs, "and")) + whichReplica(miss) + miss.within);
        if (node != null) {
            String state = !onEmptyCluster ? " free" : miss.replica == 0 ? " in all" : " left";
            sentence.add("the closest is " + node.spec().name() + " with " + Text.list(has, "and") + state
                    + unhealthy(ask, node));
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

    private static String devices(Part part, boolean severalTypes) {
        if (part.verdict.wording().any()) {
            return part.verdict.wording().text();
        }
        // A type that the snapshot leaves unnamed has the noun for its name.
        String type = String.valueOf(part.ask.type());
        String noun = severalTypes || type.equals(DEVICE) ? DEVICE : type + " " + DEVICE;
        return part.ask.partial()
                ? Figures.decimal(part.ask.portion(), Ask.WHOLE) + " of one " + noun
                : Figures.count(part.ask.devices(), noun);
    }

    private static String freeDevices(Ask ask, NodeState node, List<DeviceSet> rings) {
        if (ask.partial()) {
            return Figures.decimal(node.largestFreePortion(), Ask.WHOLE) + " of one";
        }
        return rings.isEmpty() || node.freeDevices() == 0
                ? String.valueOf(node.freeDevices())
                : rings.stream()
                        .map(ring -> String.valueOf(node.freeDevices(ring)))
                        .collect(Collectors.joining(" + "));
    }

    /** So large an amount is of bytes. */
    private static String counted(long amount, String counter) {
        return (amount < 1 << 20 ? String.valueOf(amount) : Figures.bytes(amount)) + " of " + counter;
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
        return tally.nodes == 1 ? first : first + " and " + Figures.count(tally.nodes - 1, "other node");
    }
}
