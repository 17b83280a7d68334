package dev.docket.facts;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.model.NodeSpec;

/** A quantity to rank by that the rule need not read itself, so that its verdict holds whatever the value. */
public enum Measure {
    /** For an {@link Option}: the node's free devices and what is left of its shared and split ones. */
    FREE_CAPACITY(Option.class),
    /** For an {@link Option}: the share of the node's CPU in use after placing; 0 if it is not limited. */
    CPU_SHARE_AFTER(Option.class),
    /** For an {@link Option}: the part of the offered device that is free before placing. */
    DEVICE_FREE(Option.class),
    /** For a {@link QueueOrder}: seconds since the job joined the queue. */
    TIME_WAITED(QueueOrder.class),
    /** For a {@link VictimCost}: seconds since the victim started. */
    TIME_RUN(VictimCost.class),
    /** For a {@link VictimCost}: the devices that the victim runs on, with shares and slices as fractions. */
    DEVICES_HELD(VictimCost.class);

    final Class<?> question;

    Measure(Class<?> question) {
        this.question = question;
    }

    /** Kept apart from the enum, so that rules do not see its methods. */
    record AsQuantity(Measure measure) implements Ranking.Quantity {
        @Override
        public double in(Situation situation) {
            return switch (measure) {
                case FREE_CAPACITY -> View.devices(situation.node().freePortions());
                case CPU_SHARE_AFTER -> cpuShareAfter(situation);
                case DEVICE_FREE -> View.devices(situation.deviceFree());
                case TIME_WAITED -> View.seconds(situation.job().timeWaited());
                case TIME_RUN -> View.seconds(situation.other().timeRun());
                case DEVICES_HELD -> View.devices(situation.other().heldPortions());
            };
        }

        @Override
        public boolean ofDevices() {
            return measure == DEVICE_FREE;
        }
    }

    private static double cpuShareAfter(Situation situation) {
        long capacity = situation.node().spec().milliCpu();
        long after =
                situation.node().usedCpu() + situation.request().resources().milliCpu();
        return capacity == NodeSpec.UNLIMITED || capacity == 0 ? 0 : (double) after / capacity;
    }
}
