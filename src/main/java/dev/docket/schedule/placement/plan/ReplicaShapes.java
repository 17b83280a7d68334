package dev.docket.schedule.placement.plan;

import dev.docket.kernel.Neighbourhood;
import dev.docket.kernel.ResourceRequest;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NodePool;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Keeps the one instance of each {@link ReplicaShape}. */
public final class ReplicaShapes {
    private record Key(ReplicaNeed need, NodePool scope, NodePool allowed) {
        /** The usual hash would walk every rule's name, and these few fields tell nearly all shapes apart. */
        @Override
        @SuppressWarnings("ReferenceEquality") // Nearly every replica has this one instance.
        public int hashCode() {
            ResourceRequest request = need.request();
            int amounts = 31 * (31 * Long.hashCode(request.milliCpu()) + Long.hashCode(request.memory()))
                    + Long.hashCode(request.portions());
            return 31
                            * (31 * amounts
                                    + Objects.hashCode(request.role())
                                    + request.selector().hashCode())
                    + allowed.hashCode()
                    + request.counters().hashCode()
                    + request.selection().requests().hashCode()
                    + request.tolerations().hashCode()
                    + (request.neighbourhood() == Neighbourhood.NONE
                            ? 0
                            : request.neighbourhood().hashCode());
        }
    }

    private final Inventory inventory;
    private final Map<Key, ReplicaShape> shapes = new HashMap<>();
    private int copies;

    public ReplicaShapes(Inventory inventory) {
        this.inventory = inventory;
    }

    public ReplicaShape of(ReplicaNeed need, NodePool scope) {
        return of(need, scope, inventory.filter(scope, need.request()).allowed());
    }

    ReplicaShape narrowed(ReplicaNeed need, ReplicaShape shape, NodePool nodes) {
        return of(need, inventory.common(shape.scope, nodes), inventory.common(shape.allowed, nodes));
    }

    /** The same shape for devices alone. */
    public ReplicaShape devicesOnly(ReplicaShape shape) {
        return of(new ReplicaNeed(shape.replica, shape.request.devicesOnly(), shape.verdict), shape.scope);
    }

    /** Copies the plans of one job for another that differs only in its neighbours, which {@code ofRole} gives by the name of a role. */
    public UnaryOperator<Plan> copier(Function<@Nullable String, Neighbourhood> ofRole) {
        copies++;
        IdentityHashMap<ReplicaShape, ReplicaShape> made = new IdentityHashMap<>(8);
        UnaryOperator<ReplicaShape> copy =
                shape -> made.computeIfAbsent(shape, unused -> shape.in(ofRole.apply(shape.request.role())));
        return plan -> plan.copy(copy);
    }

    /** A measure of what the caches that go by shapes may hold. */
    public int size() {
        return shapes.size() + copies;
    }

    private ReplicaShape of(ReplicaNeed need, NodePool scope, NodePool allowed) {
        return shapes.computeIfAbsent(
                new Key(need, scope, allowed), unused -> new ReplicaShape(need, scope, allowed, this, null));
    }
}
