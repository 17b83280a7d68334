package dev.docket.facts;

import dev.docket.inquiry.Trace;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import java.util.List;

/** Devices of one node that are linked to each other. */
public final class Ring extends View<NodeState> {
    final DeviceSet members;

    Ring(Trace trace, DeviceSet members) {
        super(trace, Subjects.NODE);
        this.members = members;
    }

    public List<Integer> getIds() {
        return members.toList();
    }

    /** Its devices that are healthy and wholly free. */
    public int getFree() {
        return read((node, among) -> node.freeDevices(among), members);
    }
}
