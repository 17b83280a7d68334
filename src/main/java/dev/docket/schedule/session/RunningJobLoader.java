package dev.docket.schedule.session;

import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.FitCheck;
import dev.docket.kernel.Geometry;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.kernel.Transaction;
import dev.docket.model.BadInput;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Problem;
import dev.docket.model.Resources;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.diagnose.Figures;
import dev.docket.schedule.placement.plan.ReplicaNeed;
import dev.docket.schedule.preempt.StatedPlaces;
import dev.docket.state.JobFaults;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Enters running jobs in the ledger as their specs state them, and notes where they overbook. */
final class RunningJobLoader {
    /** {@code requests} has one for each device type that the replica may be on. */
    private record Unassigned(JobState job, int placement, List<ResourceRequest> requests, int node, int choices) {}

    final List<String> warnings = new ArrayList<>();

    /** Whether some placement has left its devices, its slot or its peripherals to be assumed, so that they depend on all the node's other jobs. */
    boolean hasAssumedDevices;

    private final SchedulingContext context;
    private final Inventory inventory;
    private final Ledger ledger;

    RunningJobLoader(SchedulingContext context) {
        this.context = context;
        this.inventory = context.cluster().inventory();
        this.ledger = context.cluster().ledger();
    }

    void enter(List<JobState> jobs) {
        // Priorities are settled twice: rules may read one to enter a job in the ledger, and the ledger to set one.
        jobs.forEach(context.admission()::settlePriority);
        try (Transaction transaction = ledger.begin()) {
            List<Unassigned> unassigned = new ArrayList<>();
            for (JobState job : jobs) {
                for (int i = 0; i < placements(job).size(); i++) {
                    enter(transaction, job, i, unassigned);
                }
            }
            // These come last, so that what is assumed never collides with what is stated.
            List<Problem> problems = new ArrayList<>();
            unassigned.sort(Comparator.comparingInt(Unassigned::choices));
            unassigned.forEach(replica -> assumeDevices(transaction, replica, problems));
            if (!problems.isEmpty()) {
                throw new BadInput(problems);
            }
            transaction.commit();
        }
        jobs.forEach(context.admission()::settlePriority);
    }

    void checkOverbooking(IntStream nodes) {
        nodes.mapToObj(ledger::node).forEach(this::warnOfOverbooking);
    }

    private static List<Placement> placements(JobState job) {
        return Objects.requireNonNull(job.spec().running()).placements();
    }

    private void enter(Transaction transaction, JobState job, int position, List<Unassigned> unassigned) {
        Placement placement = placements(job).get(position);
        NodeState node = ledger.node(inventory.indexOf(placement.node()));
        JobSpec.Role role = job.spec().roleOf(placement);
        List<DeviceType> types = typesOf(role.resources(), node.spec(), placement);
        DeviceType type = types.isEmpty() ? null : types.get(0);
        ReplicaNeed need = context.planner().need(job, role, type);
        List<ResourceRequest> requests = types.size() < 2
                ? List.of(need.request())
                : types.stream()
                        .map(each -> context.planner().need(job, role, each).request())
                        .toList();
        Geometry.Cut cut = cutOf(need.request(), node, placement);
        if (need.verdict().fault() != null) {
            job.settleFault(JobFaults.Matter.DEVICE_REQUEST, need.verdict().fault());
        } else if (type == null && role.resources().wantsDevices()) {
            warnings.add("job %s asks for devices and runs on node %s, which has none"
                    .formatted(job.spec().id(), placement.node()));
        } else if (role.resources().virtual() != null && need.verdict().portion() == 0 && cut == null) {
            warnings.add("job %s runs on a %s, which no rule knows on node %s; it counts as a whole device"
                    .formatted(job.spec().id(), role.resources().virtual(), placement.node()));
        } else if (role.resources().deviceMemory() > 0
                && node.ids()
                        .filter(id -> isAmong(id, placement))
                        .allMatch(id -> node.room(id).portion(need.request()) == 0)) {
            warnings.add(
                    "job %s asks for %s of device memory, which its device on node %s does not state; it counts as a whole device"
                            .formatted(
                                    job.spec().id(),
                                    Figures.bytes(role.resources().deviceMemory()),
                                    placement.node()));
        }
        if (cut != null && placement.slot() != null && !cut.starts().contains(placement.slot())) {
            warnings.add("job %s runs on a %s at slot %d of node %s, where no such slice starts"
                    .formatted(job.spec().id(), role.resources().virtual(), placement.slot(), placement.node()));
        }
        placement.peripherals().stream()
                .filter(name -> !node.spec().peripherals().containsKey(name))
                .forEach(name -> warnings.add("job %s holds peripheral %s, which node %s does not have"
                        .formatted(job.spec().id(), name, placement.node())));
        if (placement.devices().isEmpty() && need.request().devices() > 0) {
            unassigned.add(new Unassigned(
                    job,
                    position,
                    requests,
                    node.index(),
                    Geometry.MOST_SLOTS + (cut == null ? 0 : cut.starts().size())));
        } else if (cut != null && cut.slots() > 0 && placement.slot() == null) {
            // The slices with the fewest starts choose first.
            unassigned.add(new Unassigned(
                    job, position, requests, node.index(), cut.starts().size()));
        } else if (placement.peripherals().isEmpty()
                && need.request().selection().peripherals() > 0) {
            unassigned.add(new Unassigned(job, position, requests, node.index(), 0));
        } else {
            transaction.adopt(booking(job, position, need.request(), node, DeviceSet.of(placement.devices())));
        }
    }

    /** That of its devices; or if it names none, those of the node's types that it accepts, or else all of them. */
    private static List<DeviceType> typesOf(Resources asked, NodeSpec node, Placement placement) {
        NodeSpec.Devices stated = node.entryOf(placement);
        if (!asked.wantsDevices() || stated == null) {
            return List.of();
        }
        if (!placement.devices().isEmpty() || node.devices().size() == 1) {
            return List.of(stated.type());
        }
        List<DeviceType> accepted = node.deviceTypes().stream()
                .filter(asked.deviceTypes()::contains)
                .toList();
        return accepted.isEmpty() ? node.deviceTypes() : accepted;
    }

    private static boolean isAmong(int id, Placement placement) {
        return placement.devices().isEmpty() || placement.devices().contains(id);
    }

    private static Geometry.@Nullable Cut cutOf(ResourceRequest request, NodeState node, Placement placement) {
        return request.slice() == null
                ? null
                : node.ids()
                        .filter(id -> isAmong(id, placement))
                        .mapToObj(id -> node.room(id).cut(request))
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }

    private static Booking booking(
            JobState job, int position, ResourceRequest request, NodeState node, DeviceSet devices) {
        Placement placement = placements(job).get(position);
        Booking booking = StatedPlaces.booking(node, job.index(), position, request, devices, placement);
        return job.stoppingFor() != null || placement.stoppingFor() != null
                ? booking.in(Booking.Phase.LEAVING)
                : booking;
    }

    private void assumeDevices(Transaction transaction, Unassigned replica, List<Problem> problems) {
        hasAssumedDevices = true;
        NodeState whole = ledger.node(replica.node());
        ResourceRequest request = replica.requests().stream()
                .filter(each -> FitCheck.lowestDevices(whole.ofType(each.type()), each) != null)
                .findFirst()
                .orElse(replica.requests().get(0));
        NodeState node = whole.ofType(request.type());
        List<Integer> stated =
                placements(replica.job()).get(replica.placement()).devices();
        if (!stated.isEmpty() || request.devices() == 0) {
            transaction.adopt(booking(replica.job(), replica.placement(), request, node, DeviceSet.of(stated)));
            return;
        }
        if (!inventory.rings(node).isEmpty() && request.devices() < node.deviceCount()) {
            problems.add(Problem.at(
                    "jobs[%d].running.placements[%d].devices"
                            .formatted(replica.job().index(), replica.placement()),
                    "node %s has rings, so it matters which devices the job is on; list their ids"
                            .formatted(node.spec().name())));
        }
        DeviceSet devices = FitCheck.lowestDevices(node, request);
        if (devices == null) {
            // Too few healthy ones have the room: it is on an unhealthy device, or it overbooks the emptiest.
            devices = DeviceSet.of(node.ids()
                    .boxed()
                    .sorted(Comparator.comparingInt(
                            id -> Math.max(0, node.used(id) + request.portion() - ResourceRequest.WHOLE)))
                    .limit(request.devices())
                    .toList());
        }
        if (devices.size() < request.devices()) {
            warnings.add("job %s overbooks node %s: it asks for %d devices of %d"
                    .formatted(replica.job().spec().id(), node.spec().name(), request.devices(), devices.size()));
        }
        transaction.adopt(booking(replica.job(), replica.placement(), request, node, devices));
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
        for (int id = 0; id < node.idsEnd(); id++) {
            if (node.used(id) > ResourceRequest.WHOLE
                    || (!node.geometries().isEmpty() && node.room(id).load().overbooked())) {
                overbooked("device " + id + " of node " + spec.name(), "");
            }
        }
    }

    private void overbooked(String what, String figures) {
        warnings.add("running jobs overbook " + what + figures + "; nothing more goes there");
    }
}
