package dev.docket.facts;

import dev.docket.inquiry.Situation;
import dev.docket.model.NodeSpec;
import java.util.function.ToDoubleFunction;

/** A quantity to rank by that the rule need not read itself, so that its verdict holds whatever the value. */
public enum Measure {
    /** For an {@link Option}: the node's free devices and what is left of its shared and split ones. */
    FREE_CAPACITY(Option.class, situation -> View.devices(situation.node().freePortions())),
    /** For an {@link Option}: the share of the node's CPU in use after placing; 0 if it is not limited. */
    CPU_SHARE_AFTER(Option.class, Measure::cpuShareAfter),
    /** For an {@link Option}: the part of the offered device that is free before placing. */
    DEVICE_FREE(Option.class, situation -> View.devices(situation.deviceFree())),
    /** For a {@link QueueOrder}: seconds since the job joined the queue. */
    TIME_WAITED(QueueOrder.class, situation -> View.seconds(situation.job().timeWaited())),
    /** For a {@link VictimCost}: seconds since the victim started. */
    TIME_RUN(VictimCost.class, situation -> View.seconds(situation.other().timeRun())),
    /** For a {@link VictimCost}: the devices that the victim runs on, with shares and slices as fractions. */
    DEVICES_HELD(VictimCost.class, situation -> View.devices(situation.other().heldPortions()));

    final Class<?> question;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    final ToDoubleFunction<Situation> value;

    Measure(Class<?> question, ToDoubleFunction<Situation> value) {
        this.question = question;
        this.value = value;
    }

    private static double cpuShareAfter(Situation situation) {
        long capacity = situation.node().spec().milliCpu();
        long after =
                situation.node().usedCpu() + situation.request().resources().milliCpu();
        return capacity == NodeSpec.UNLIMITED || capacity == 0 ? 0 : (double) after / capacity;
    }
}
