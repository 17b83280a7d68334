package dev.docket.inquiry;

import dev.docket.kernel.NodeState;
import java.util.List;

/** The waste that an option adds to its node. */
public final class WasteAdded implements Ranking.LeastOnNode {
    @Override
    public double in(Situation option) {
        return option.cluster().wastage().added(option.node(), option.request(), option.deviceFree());
    }

    @Override
    public double on(NodeState node, Situation asking) {
        return asking.cluster().wastage().leastAdded(node, asking.request());
    }

    @Override
    public List<String> rules(Situation option) {
        return option.cluster().wastage().tableOf(option.node()).rules();
    }
}
