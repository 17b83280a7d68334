package dev.docket.model;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The room of a cluster that may look free, and is not for every job.
 *
 * @param places by node, those that are kept for jobs while their victims stop or while they move
 * @param reservations those of the policy that have not ended
 */
public record ReservedRoom(
        Instant now, Map<String, List<Overview.Replica>> places, List<ReservationSpec> reservations) {
    public static ReservedRoom of(Snapshot snapshot) {
        Map<String, NodeSpec> byName = new HashMap<>();
        snapshot.nodes().forEach(node -> byName.put(node.name(), node));
        Map<String, List<Overview.Replica>> places = new HashMap<>();
        for (JobSpec job : snapshot.jobs()) {
            for (Placement at : job.reserved()) {
                places.computeIfAbsent(at.node(), unused -> new ArrayList<>())
                        .add(Overview.Replica.asStated(job, at, byName.get(at.node()), /* stopping= */ false));
            }
        }
        return new ReservedRoom(
                snapshot.now(),
                places,
                snapshot.policy().sharing().reservations().stream()
                        .filter(reservation -> snapshot.now().isBefore(reservation.to()))
                        .toList());
    }

    public List<Overview.Replica> placesOn(NodeSpec node) {
        return places.getOrDefault(node.name(), List.of());
    }

    public List<ReservationSpec> reservationsOf(NodeSpec node) {
        return reservations.stream()
                .filter(each ->
                        node.labels().entrySet().containsAll(each.nodeSelector().entrySet()))
                .toList();
    }
}
