package dev.docket.property;

import dev.docket.model.Decision.Action;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Kind;
import dev.docket.model.NodeSpec;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A second scheduler, written from the specification alone, with no thought for speed and none of the product's code. */
final class ReferenceRound {
    private final Snapshot snapshot;
    private final ReferenceAdmission admission;
    private final Function<VictimSets, List<JobSpec>> chooseVictims;

    private final List<JobSpec> waiting = new ArrayList<>();
    private final List<JobSpec> runningFromBefore = new ArrayList<>();
    private final List<Outcome> moves = new ArrayList<>();
    private Books books;

    private ReferenceRound(Snapshot snapshot, Function<VictimSets, List<JobSpec>> chooseVictims) {
        this.snapshot = snapshot;
        this.admission = new ReferenceAdmission(snapshot);
        this.chooseVictims = chooseVictims;
        this.books = Books.of(snapshot);
        snapshot.jobs().forEach(job -> (job.running() == null ? waiting : runningFromBefore).add(job));
    }

    /** Decides a round. {@code chooseVictims} is asked whenever some legal set of victims would let a job start. */
    static List<Outcome> decide(Snapshot snapshot, Function<VictimSets, List<JobSpec>> chooseVictims) {
        return new ReferenceRound(snapshot, chooseVictims).run();
    }

    private List<Outcome> run() {
        List<Outcome> waits;
        int movesBefore;
        do {
            movesBefore = moves.size();
            waits = pass();
        } while (moves.size() > movesBefore);
        Stream<Outcome> rejections = waiting.stream()
                .filter(admission::rejects)
                .map(job -> refusal(job, Action.REJECT, Reason.INVALID_REQUEST, null));
        return Stream.concat(Stream.concat(moves.stream(), waits.stream()), rejections)
                .toList();
    }

    /** Offers the room to the queue from its head, up to the first preemption. Returns the waits. */
    private List<Outcome> pass() {
        List<Outcome> waits = new ArrayList<>();
        Map<JobSpec, List<DeviceType>> blocked = new LinkedHashMap<>();
        for (JobSpec job : queue()) {
            List<DeviceType> lanes = admission.lanes(job);
            List<JobSpec> holders = blocked.keySet().stream()
                    .filter(ahead -> holds(ahead, job) && !Collections.disjoint(blocked.get(ahead), lanes))
                    .toList();
            List<DeviceType> open = new ArrayList<>(lanes);
            holders.forEach(holder -> open.removeAll(blocked.get(holder)));
            if (lanes.isEmpty()) {
                waits.add(refusal(job, Action.WAIT, Reason.NEVER_FITS, null));
            } else if (open.isEmpty()) {
                waits.add(refusal(job, Action.WAIT, Reason.HELD, holders.get(0).id()));
            } else if (ReferencePlacement.fits(books, job, open)) {
                start(job, open);
            } else if (makeRoom(job, open)) {
                start(job, open);
                break;
            } else {
                waits.add(refusal(job, Action.WAIT, fragmented(job, open) ? Reason.FRAGMENTED : Reason.NO_ROOM, null));
                blocked.put(job, lanes);
            }
        }
        return waits;
    }

    private List<JobSpec> queue() {
        return waiting.stream()
                .filter(job -> !admission.rejects(job))
                .sorted(Comparator.comparingInt(this::urgency).reversed().thenComparing(JobSpec::queuedAt))
                .toList();
    }

    private boolean holds(JobSpec ahead, JobSpec behind) {
        if (admission.isTiOne() && behind.kind() == Kind.SERVICE && ahead.kind() != Kind.SERVICE) {
            return false;
        }
        return switch (snapshot.policy().queue()) {
            case "fifo" -> true;
            case "priority-traversal" -> urgency(behind) < urgency(ahead);
            case "traversal" -> false;
            case "balance" ->
                admission.waited(ahead).compareTo(snapshot.policy().balanceTimeout()) <= 0;
            case "intelligent" -> admission.priority(ahead) >= 7;
            default -> throw new IllegalArgumentException(snapshot.policy().queue());
        };
    }

    private void start(JobSpec job, List<DeviceType> lanes) {
        List<Placement> placements = ReferencePlacement.place(books, job, lanes).orElseThrow();
        books = books.with(job, placements);
        waiting.remove(job);
        moves.add(new Outcome(job.id(), Action.START, admission.promotedPriority(job), null, null, placements));
    }

    private boolean makeRoom(JobSpec job, List<DeviceType> lanes) {
        VictimSets sets = VictimSets.search(admission, books, job, lanes, runningFromBefore);
        if (sets.sufficient().isEmpty()) {
            return false;
        }
        for (JobSpec victim : chooseVictims.apply(sets)) {
            books = books.without(List.of(victim.id()));
            runningFromBefore.remove(victim);
            waiting.add(Jobs.queued(victim, snapshot.now()));
            moves.add(new Outcome(
                    victim.id(), Action.PREEMPT, admission.priority(victim), Reason.PREEMPTED, job.id(), List.of()));
        }
        return true;
    }

    /** Nothing on an overbooked node counts as free, nor the rest of a shared or split device for a job that takes whole ones. */
    private boolean fragmented(JobSpec job, List<DeviceType> lanes) {
        List<NodeSpec> usable = books.nodes().stream()
                .filter(node -> ReferencePlacement.eligible(node, job) && !books.isOverbooked(node))
                .toList();
        boolean whole = Jobs.deviceRequests(job).stream().anyMatch(asked -> Books.perDevice(asked) == Books.DEVICE);
        int free = usable.stream()
                .filter(node -> lanes.contains(node.deviceType()))
                .mapToInt(node ->
                        whole ? books.devicesWith(node, Books.DEVICE).size() * Books.DEVICE : books.freeCapacity(node))
                .sum();
        int demand = Jobs.deviceDemand(job);
        Books devicesAlone = new Books(usable, books.bookings()).ignoringCpuAndMemory();
        return demand > 0 && free >= demand && !ReferencePlacement.fits(devicesAlone, job, lanes);
    }

    private int urgency(JobSpec job) {
        return admission.urgency(admission.promotedPriority(job));
    }

    private Outcome refusal(JobSpec job, Action action, String code, String by) {
        int priority = action == Action.WAIT ? admission.promotedPriority(job) : admission.priority(job);
        return new Outcome(job.id(), action, priority, code, by, List.of());
    }
}
