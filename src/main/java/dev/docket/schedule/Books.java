package dev.docket.schedule;

import dev.docket.inquiry.ClusterState;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ledger;
import java.util.List;

/** A ledger, the rules' view of it, and its changes by lane. */
final class Books {
    final Floor floor;
    final Ledger ledger;
    final ClusterState cluster;

    private final List<RecentChanges> changes;
    private final int[] deviceLane;
    private final int[] positionInLane;

    /** With nothing booked. */
    Books(Floor floor, List<JobState> jobs, RoundTime time, Rules rules) {
        this.floor = floor;
        this.changes = floor.lanes.stream()
                .map(lane -> new RecentChanges(lane.nodes.length))
                .toList();
        this.deviceLane = new int[floor.emptyNodes.size()];
        this.positionInLane = new int[deviceLane.length];
        for (Lane lane : floor.lanes) {
            for (int position = 0; position < lane.nodes.length; position++) {
                deviceLane[lane.nodes[position]] = lane.index;
                positionInLane[lane.nodes[position]] = position;
            }
        }
        this.ledger = new Ledger(floor.emptyNodes, jobs.size(), this::touch);
        this.cluster = new ClusterState(time, jobs, floor.rings, ledger, rules.waste::ask);
    }

    Situation about(JobState job) {
        return new Situation(cluster, job);
    }

    RecentChanges changes(Lane lane) {
        return changes.get(lane.index);
    }

    private void touch(int node) {
        changes.get(floor.everyNode.index).touch(node);
        if (deviceLane[node] != floor.everyNode.index) {
            changes.get(deviceLane[node]).touch(positionInLane[node]);
        }
    }
}
