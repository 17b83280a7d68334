package dev.docket.schedule;

import dev.docket.inquiry.Accounts;
import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.model.Placement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A ledger, the rules' view of it, and its changes by lane. */
final class Books {
    /** A node's place in one lane that is being followed. */
    private record Seat(
            RecentChanges changes, int position, @Nullable Seat next) {}

    final Inventory inventory;
    final Ledger ledger;
    final ClusterState cluster;
    private final Map<Lane, RecentChanges> changes = new HashMap<>();
    private final @Nullable Seat[] seats;

    /** With nothing booked. */
    Books(Inventory inventory, List<JobState> jobs, RoundTime time, Accounts accounts, Rules rules) {
        this.inventory = inventory;
        this.seats = new Seat[inventory.emptyNodes.size()];
        this.ledger = new Ledger(inventory.emptyNodes, jobs.size(), this::touch);
        this.cluster = new ClusterState(time, jobs, inventory.rings, ledger, accounts, rules.waste::ask);
    }

    Situation about(JobState job) {
        return new Situation(cluster, job);
    }

    /** In one of its lanes. */
    Situation about(JobState job, Plan plan) {
        return job.account() == null
                ? about(job)
                : about(job).demanding(plan.demand(cluster.accounts().meter()));
    }

    /** From the first call on. */
    RecentChanges changes(Lane lane) {
        return changes.computeIfAbsent(lane, unused -> {
            RecentChanges followed = new RecentChanges(lane.nodes.length);
            for (int position = 0; position < lane.nodes.length; position++) {
                seats[lane.nodes[position]] = new Seat(followed, position, seats[lane.nodes[position]]);
            }
            return followed;
        });
    }

    /** As an answer names it. */
    Placement placement(Booking booking) {
        return new Placement(
                ledger.node(booking.node()).spec().name(),
                booking.devices().toList(),
                booking.ask().role(),
                null);
    }

    /** Null unless the replica fits on exactly these devices. */
    Ledger.@Nullable Spot spotIfFree(JobState job, Ask ask, int index, DeviceSet devices) {
        NodeState node = ledger.node(index);
        return node.shortfall(job.index(), ask) == null && node.canGive(ask, devices)
                ? new Ledger.Spot(index, devices)
                : null;
    }

    private void touch(int node) {
        for (Seat seat = seats[node]; seat != null; seat = seat.next()) {
            seat.changes().touch(seat.position());
        }
    }
}
