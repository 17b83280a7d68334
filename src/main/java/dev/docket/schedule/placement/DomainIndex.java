package dev.docket.schedule.placement;

import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The domains that a pool's nodes are in, in order of what they have free and then of name. It catches up with the ledger before it
 * answers, and remembers which domains have lacked the room for a role until one of their nodes changes.
 */
final class DomainIndex {
    /** So that nodes without a CPU limit make a domain loose, and their number still tells two apart. */
    private static final long UNLIMITED_MILLI_CPU = 1_000_000_000;

    /** Bounds the memory of what is known to lack room. */
    private static final int MOST_REMEMBERED = 1_000_000;

    /** One domain. */
    static final class Entry {
        private static final Comparator<Entry> ORDER =
                (a, b) -> a.free != b.free ? Long.compare(a.free, b.free) : Integer.compare(a.ordinal, b.ordinal);

        final NetworkDomain name;

        /** Its position in order of name. */
        final int ordinal;

        /** All its nodes, and those of them that are in the pool. */
        final NodePool nodes;

        final NodePool own;

        /** Portions of devices, or for a replica without any, thousandths of a core. */
        long free;

        private int version = 1;

        private Entry(NetworkDomain name, int ordinal, NodePool nodes, NodePool own) {
            this.name = name;
            this.ordinal = ordinal;
            this.nodes = nodes;
            this.own = own;
        }
    }

    final List<Entry> byName = new ArrayList<>();

    private final Ledger ledger;
    private final FreeRoom room;
    private final NodePool pool;
    private final Map<NetworkDomain, NodePool> domains;
    private final ToLongFunction<NodeState> freeOn;
    private final List<Entry> tightestFirst;
    private final @Nullable Entry[] entryAt;
    private final @Nullable NodeState[] counted;

    /** For each domain, its version when it last lacked the room for a role. */
    private final Map<Plan.Role, int[]> lackedAt = new HashMap<>();

    private long seen = -1;

    /** It serves all shapes with this one's nodes and device type. */
    DomainIndex(Ledger ledger, Inventory inventory, FreeRoom room, ReplicaShape shape, List<String> labels) {
        this.ledger = ledger;
        this.room = room;
        this.pool = shape.allowed;
        this.domains = Map.copyOf(inventory.domains(labels));
        this.freeOn = shape.request.devices() > 0
                ? node -> node.ofType(shape.request.type()).freePortions()
                : node -> Math.max(0, Math.min(UNLIMITED_MILLI_CPU, node.freeCpu()));
        this.entryAt = new Entry[pool.size()];
        this.counted = new NodeState[pool.size()];
        inventory.domainsIn(pool, labels).forEach((name, nodes) -> {
            Entry entry = new Entry(name, byName.size(), nodes, inventory.common(pool, nodes));
            entry.own.nodes().forEach(node -> entryAt[pool.positionOf(node)] = entry);
            byName.add(entry);
        });
        this.tightestFirst = new ArrayList<>(byName);
    }

    /** The tightest domain with so much free that has the room for the role and comes after {@code last}, or null. */
    @Nullable Entry next(JobState job, Plan.Role role, long leastFree, @Nullable Entry last) {
        catchUp();
        if ((long) lackedAt.size() * byName.size() > MOST_REMEMBERED) {
            lackedAt.clear();
        }
        // Where the job has replicas already, the room that it finds is no guide to another job's.
        int[] lacked = ledger.bookingsOf(job.index()).isEmpty()
                ? lackedAt.computeIfAbsent(role, unused -> new int[byName.size()])
                : new int[byName.size()];
        for (int at = last == null ? firstWith(leastFree) : positionOf(last) + 1; at < tightestFirst.size(); at++) {
            Entry entry = tightestFirst.get(at);
            if (lacked[entry.ordinal] != entry.version) {
                if (room.places(job, entry.own, role.shape().request, role.replicas()) == role.replicas()) {
                    return entry;
                }
                lacked[entry.ordinal] = entry.version;
            }
        }
        return null;
    }

    /** False once a node has joined or left a domain. Any other change to a node shows in the ledger. */
    boolean isOf(Map<NetworkDomain, NodePool> present) {
        return domains.equals(present);
    }

    void catchUp() {
        long now = ledger.changes().time();
        if (seen < 0 || now - seen > pool.size()) {
            for (int position = 0; position < pool.size(); position++) {
                update(position);
            }
        } else if (now != seen) {
            ledger.changes().forEachSince(seen, node -> update(pool.positionOf(node)));
        }
        seen = now;
    }

    private void update(int position) {
        Entry entry = position < 0 ? null : entryAt[position];
        if (entry == null || counted[position] == ledger.node(pool.node(position))) {
            return;
        }
        NodeState before = counted[position];
        NodeState node = ledger.node(pool.node(position));
        counted[position] = node;
        entry.version++;
        long gained = freeOn.applyAsLong(node) - (before == null ? 0 : freeOn.applyAsLong(before));
        if (gained != 0) {
            tightestFirst.remove(positionOf(entry));
            entry.free += gained;
            tightestFirst.add(-positionOf(entry) - 1, entry);
        }
    }

    private int positionOf(Entry entry) {
        return Collections.binarySearch(tightestFirst, entry, Entry.ORDER);
    }

    private int firstWith(long free) {
        int low = 0;
        for (int high = tightestFirst.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (tightestFirst.get(middle).free < free) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
