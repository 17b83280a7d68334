package dev.docket.facts;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.WasteAdded;
import dev.docket.kernel.NodeState;
import dev.docket.model.NodeSpec;

/** A quantity to rank by that the rule need not read itself, so that its verdict holds whatever the value. */
public enum Measure {
    /** For an {@link Option}: the node's free devices and what is left of its shared and split ones. */
    FREE_CAPACITY(Option.class),
    /** For an {@link Option}: the share of the node's CPU in use after placing; 0 if it is not limited. */
    CPU_SHARE_AFTER(Option.class),
    /** For an {@link Option}: the part of the offered device that is free before placing. */
    DEVICE_FREE(Option.class),
    /** For an {@link Option}: how much placing adds to what the rules on {@link Waste} count on the node. */
    WASTE_ADDED(Option.class),
    /** For a {@link Domain}: the devices that are free on the nodes that the job may use there, or cores if it needs none. */
    DOMAIN_FREE(Domain.class),
    /** For a {@link Precedence}: the quota's largest share of any device type, of CPU or of memory, over its weight. */
    WEIGHTED_SHARE(Precedence.class),
    /** For a {@link QueueOrder}: seconds since the job joined the queue. */
    TIME_WAITED(QueueOrder.class),
    /** For a {@link VictimCost}: seconds since the victim started. */
    TIME_RUN(VictimCost.class),
    /** For a {@link VictimCost}: the devices that the victim would lose, with shares and slices as fractions. */
    DEVICES_LOST(VictimCost.class);

    final Class<?> question;

    Measure(Class<?> question) {
        this.question = question;
    }

    Ranking.Quantity quantity() {
        return switch (this) {
            case FREE_CAPACITY -> (Ranking.NodeQuantity) (node, asking) -> View.devices(node.freePortions());
            case CPU_SHARE_AFTER -> (Ranking.NodeQuantity) Measure::cpuShareAfter;
            case DEVICE_FREE -> situation -> View.devices(situation.deviceFree());
            case WASTE_ADDED -> new WasteAdded();
            case DOMAIN_FREE -> situation -> situation.domain().free();
            case WEIGHTED_SHARE -> situation -> situation.contender().weightedShare();
            case TIME_WAITED ->
                (Ranking.Ageing) situation -> View.seconds(situation.job().seniority());
            case TIME_RUN -> situation -> View.seconds(situation.other().timeRun());
            case DEVICES_LOST -> situation -> View.devices(situation.portionsLost());
        };
    }

    private static double cpuShareAfter(NodeState node, Situation asking) {
        long capacity = node.spec().milliCpu();
        long after = node.usedCpu() + asking.request().resources().milliCpu();
        return capacity == NodeSpec.UNLIMITED || capacity == 0 ? 0 : (double) after / capacity;
    }
}
