package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.model.BadInput;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Enters the snapshot's running jobs in the books, and notes where they overbook. */
final class RunningJobLoader {
    private record Unassigned(JobState job, int placement, Ask ask, int node) {}

    private final Books books;
    private final Planner planner;
    private final List<String> warnings;
    private final List<Unassigned> unassigned = new ArrayList<>();
    private final List<Problem> problems = new ArrayList<>();

    RunningJobLoader(Books books, Planner planner, List<String> warnings) {
        this.books = books;
        this.planner = planner;
        this.warnings = warnings;
    }

    void enter(List<JobState> jobs) {
        for (JobState job : jobs) {
            JobSpec.Running running = job.spec().running();
            for (int i = 0; running != null && i < running.placements().size(); i++) {
                enter(job, i, running.placements().get(i));
            }
        }
        // Last, so that what is assumed never collides with what is stated.
        unassigned.forEach(this::assumeDevices);
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        for (JobState job : jobs) {
            if (job.spec().running() != null) {
                books.cluster.started(job, job.spec().running().since());
            }
        }
        for (int node : books.inventory.everyNode.nodes) {
            warnOfOverbooking(books.ledger.node(node));
        }
    }

    private void enter(JobState job, int position, Placement placement) {
        NodeState node = books.inventory.emptyNode(placement.node());
        JobSpec.Role role = job.spec().roleOf(placement);
        DeviceType type = role.resources().wantsDevices() ? node.spec().deviceType() : null;
        Need need = planner.need(job, role, type);
        if (type == null && role.resources().wantsDevices()) {
            warnings.add("job %s asks for devices and runs on node %s, which has none"
                    .formatted(job.spec().id(), placement.node()));
        } else if (role.resources().virtual() != null && need.verdict().portion() == 0) {
            warnings.add("job %s runs on a %s, which no rule knows on node %s; it counts as a whole device"
                    .formatted(job.spec().id(), role.resources().virtual(), placement.node()));
        }
        if (placement.devices().isEmpty() && need.ask().devices() > 0) {
            unassigned.add(new Unassigned(job, position, need.ask(), node.index()));
        } else {
            books.ledger.adopt(booking(job, position, need.ask(), node, DeviceSet.of(placement.devices())));
        }
    }

    private static Booking booking(JobState job, int position, Ask ask, NodeState node, DeviceSet devices) {
        Placement stated =
                Objects.requireNonNull(job.spec().running()).placements().get(position);
        boolean leaves = job.stoppingFor() != null || stated.stoppingFor() != null;
        return new Booking(
                job.index(),
                position,
                ask,
                node.index(),
                devices,
                leaves ? Booking.Phase.LEAVING : Booking.Phase.RUNNING);
    }

    private void assumeDevices(Unassigned replica) {
        NodeState node = books.ledger.node(replica.node());
        Ask ask = replica.ask();
        if (!books.inventory.rings.get(node.index()).isEmpty()
                && ask.devices() < node.spec().deviceCount()) {
            problems.add(Problem.at(
                    "jobs[%d].running.placements[%d].devices"
                            .formatted(replica.job().index(), replica.placement()),
                    "node %s has rings, so it matters which devices the job is on; list their ids"
                            .formatted(node.spec().name())));
        }
        DeviceSet devices = node.lowest(ask.devices(), ask.portion(), null);
        if (devices == null) {
            // Too few healthy ones have the room: it is on an unhealthy device, or it overbooks the emptiest.
            devices = DeviceSet.of(IntStream.range(0, node.spec().deviceCount())
                    .boxed()
                    .sorted(Comparator.comparingInt(id -> Math.max(0, node.used(id) + ask.portion() - Ask.WHOLE)))
                    .limit(ask.devices())
                    .toList());
        }
        if (devices.size() < ask.devices()) {
            warnings.add("job %s overbooks node %s: it asks for %d devices of %d"
                    .formatted(replica.job().spec().id(), node.spec().name(), ask.devices(), devices.size()));
        }
        books.ledger.adopt(booking(replica.job(), replica.placement(), ask, node, devices));
    }

    private void warnOfOverbooking(NodeState node) {
        NodeSpec spec = node.spec();
        if (node.freeCpu() < 0) {
            overbooked(
                    "node " + spec.name(),
                    ", with " + Figures.cpu(node.usedCpu()) + " of " + Figures.cpu(spec.milliCpu()));
        }
        if (node.freeMemory() < 0) {
            overbooked(
                    "node " + spec.name(),
                    ", with " + Figures.bytes(node.usedMemory()) + " of " + Figures.bytes(spec.memory())
                            + " of memory");
        }
        for (int id = 0; id < spec.deviceCount(); id++) {
            if (node.used(id) > Ask.WHOLE) {
                overbooked("device " + id + " of node " + spec.name(), "");
            }
        }
    }

    private void overbooked(String what, String figures) {
        warnings.add("running jobs overbook " + what + figures + "; nothing more goes there");
    }
}
