package dev.docket.group.calls;

import dev.docket.group.state.Denial;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupTransaction;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Overview;
import dev.docket.model.Placement;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Checks the jobs that are submitted as running already, as when a cluster that is in use is taken over. */
final class Imports {
    private Imports() {}

    static void requireExactPlaces(GroupTransaction transaction, JobSpec job) {
        List<Placement> placements = Objects.requireNonNull(job.running()).placements();
        for (Placement at : placements) {
            if (at.devices().size() != job.roleOf(at).resources().deviceCount()) {
                throw new Denial(
                        Denial.Cause.MALFORMED,
                        "running.placements must list the devices that it is on at " + at.node() + ".");
            }
        }
        if (placements.stream()
                .anyMatch(at -> at.slot() == null && job.roleOf(at).resources().virtual() != null)) {
            requireSlots(transaction, job);
        }
    }

    /** Only the jobs that share a node with these need be entered in the books to tell. */
    static void requireFreeRoom(GroupTransaction transaction, List<JobSpec> running) {
        Group group = transaction.group();
        List<JobSpec> neighbours = running.stream()
                .flatMap(job -> Objects.requireNonNull(job.running()).placements().stream())
                .map(Placement::node)
                .distinct()
                .flatMap(node -> group.jobsOn(node).stream())
                .distinct()
                .filter(other -> other.spec.running() != null)
                .map(other -> other.spec)
                .toList();
        List<String> faults = new ArrayList<>(overbooking(
                transaction,
                Stream.concat(neighbours.stream(), running.stream()).toList()));
        faults.removeAll(overbooking(transaction, neighbours));
        if (!faults.isEmpty()) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    (running.size() == 1 ? "It" : "They") + " cannot be running there: " + faults.get(0) + ".");
        }
    }

    /** A slot that is assumed would shift as the device's other jobs come and go. */
    private static void requireSlots(GroupTransaction transaction, JobSpec job) {
        for (Overview.Node node : transaction
                .scheduler()
                .overview(alone(transaction, List.of(job)))
                .nodes()) {
            long stated = Objects.requireNonNull(job.running()).placements().stream()
                    .filter(at -> at.node().equals(node.spec().name()) && at.slot() != null)
                    .count();
            if (node.replicas().stream()
                            .filter(replica -> replica.slot() != null)
                            .count()
                    > stated) {
                throw new Denial(
                        Denial.Cause.MALFORMED,
                        "running.placements must give the slot that it is on at "
                                + node.spec().name() + ".");
            }
        }
    }

    private static List<String> overbooking(GroupTransaction transaction, List<JobSpec> running) {
        return transaction.scheduler().overbooking(alone(transaction, running));
    }

    /** With just these jobs and their nodes. */
    private static Snapshot alone(GroupTransaction transaction, List<JobSpec> running) {
        List<NodeSpec> nodes = running.stream()
                .flatMap(job -> Objects.requireNonNull(job.running()).placements().stream())
                .map(Placement::node)
                .distinct()
                .map(transaction::node)
                .toList();
        return new Snapshot(
                transaction.now(),
                transaction.group().policy(),
                nodes,
                running,
                transaction.pastOf(running),
                List.of());
    }
}
