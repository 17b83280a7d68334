package dev.docket.schedule;

import dev.docket.model.DeviceType;
import org.jspecify.annotations.Nullable;

/** The nodes of one device type, or all nodes for jobs without devices; or those of them that are in one domain. */
final class Lane {
    final int index;
    final @Nullable DeviceType type;

    /** Indexes, which ascend with the nodes' names. */
    final int[] nodes;

    Lane(int index, @Nullable DeviceType type, int[] nodes) {
        this.index = index;
        this.type = type;
        this.nodes = nodes;
    }
}
