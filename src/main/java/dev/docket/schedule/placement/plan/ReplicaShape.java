package dev.docket.schedule.placement.plan;

import dev.docket.inquiry.Verdict;
import dev.docket.kernel.DevicePart;
import dev.docket.kernel.Neighbourhood;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.DeviceSelection;
import dev.docket.model.DeviceType;
import dev.docket.model.Resources;
import dev.docket.state.ReplicaSpec;
import dev.docket.state.node.NodePool;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A {@link ReplicaNeed} on some nodes. Equal ones are one instance, unless they are copies, so that caches can go by identity. */
public final class ReplicaShape {
    /** A shape without its CPU, memory and counters. Shapes that agree on this can share an index. */
    private record DeviceDemand(
            @Nullable String role,
            @Nullable String virtual,
            int milliDevices,
            int portion,
            @Nullable DevicePart part,
            @Nullable DeviceType type,
            boolean networked,
            DeviceSelection selection,
            NodePool nodes) {}

    public final ReplicaSpec replica;
    public final ResourceRequest request;
    public final Verdict.DeviceRequest verdict;

    /** The nodes of its lane, or of one topology domain in it. */
    public final NodePool scope;

    /** Those of them that its selector and tolerations allow. */
    public final NodePool allowed;

    /** The shape of which it is a copy with other neighbours, or else itself. */
    public final ReplicaShape original;

    private final boolean constrained;
    private final ReplicaNeed need;
    private final ReplicaShapes shapes;
    private @Nullable Map<NodePool, ReplicaShape> narrower;

    ReplicaShape(
            ReplicaNeed need, NodePool scope, NodePool allowed, ReplicaShapes shapes, @Nullable ReplicaShape original) {
        this.original = original == null ? this : original;
        this.need = need;
        this.shapes = shapes;
        this.replica = need.replica();
        this.request = need.request();
        this.verdict = need.verdict();
        this.scope = scope;
        this.allowed = allowed;
        this.constrained = request.neighbourhood().isConstrained();
    }

    /** Whether other replicas have a say in where it goes, or it prefers some nodes. */
    public boolean isConstrained() {
        return constrained;
    }

    /** A copy for a replica that may use the same nodes, and has other neighbours. */
    ReplicaShape in(Neighbourhood other) {
        return new ReplicaShape(new ReplicaNeed(replica, request.in(other), verdict), scope, allowed, shapes, original);
    }

    /** The same shape on those of its nodes that are among these. */
    public ReplicaShape within(NodePool nodes) {
        if (narrower == null) {
            narrower = new HashMap<>();
        }
        return narrower.computeIfAbsent(nodes, unused -> shapes.narrowed(need, this, nodes));
    }

    /** Equal for the shapes that differ only in CPU, memory and counters. */
    public Object deviceDemand() {
        Resources asked = replica.resources();
        return new DeviceDemand(
                replica.role(),
                asked.virtual(),
                asked.milliDevices(),
                request.portion(),
                request.part(),
                request.type(),
                request.networked(),
                request.selection(),
                allowed);
    }
}
