package dev.docket.schedule.diagnose;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.TimedVeto;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.model.Reason;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.placement.plan.ReplicaShapes;
import dev.docket.schedule.quota.Caps;
import dev.docket.schedule.quota.Headroom;
import dev.docket.state.JobState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Says why a job does not fit. */
public final class Diagnosis {
    private static final String CUT_SHORT =
            "; the search for another arrangement of its roles was cut short, so one may exist";

    /** Where no node has the room, neighbours play no part, and one reason serves all the copies of some plans. */
    private record Subject(List<Plan> plans, boolean withNeighbours) {}

    private final Placer placer;
    private final ReplicaShapes shapes;
    private final ByJobClass<Map<Subject, CitedReason>> reasons;

    public Diagnosis(Placer placer, ReplicaShapes shapes, PolicyRules rules) {
        this.placer = placer;
        this.shapes = shapes;
        this.reasons = new ByJobClass<>(HashMap::new, rules.candidate, rules.option);
    }

    /** For a cluster in which nothing runs. */
    public CitedReason neverFits(JobState job, List<Plan> plans) {
        List<Plan> somewhere = plans.stream()
                .filter(plan -> Wording.noSuchLabel(plan, placer.cluster.inventory()) == null)
                .toList();
        if (somewhere.isEmpty()) {

            return new CitedReason(
                    Reason.NEVER_FITS,
                    Objects.requireNonNull(Wording.noSuchLabel(plans.get(0), placer.cluster.inventory())),
                    plans.get(0).gangRules);
        }
        return reason(Reason.NEVER_FITS, job, somewhere);
    }

    public static CitedReason pastLimit(Headroom.Breach breach) {
        return new CitedReason(Reason.QUOTA, Wording.pastLimit(breach), breach.rules());
    }

    /** For a job that has nowhere to go until this veto has ended. */
    public static CitedReason keptOff(TimedVeto veto) {
        return new CitedReason(
                veto.code(), "has nowhere to go for now: " + veto.remarks().text(), List.of(veto.rule()));
    }

    public static CitedReason pastCap(Caps.Breach breach) {
        return new CitedReason(
                Reason.LIMIT, Wording.pastCap(breach), List.of(breach.cap().rule()));
    }

    /** For a cluster that will change no more while this diagnosis is in use. */
    public CitedReason noRoom(JobState job, List<Plan> plans) {
        Plan any = plans.get(0);
        boolean withNeighbours = any.isConstrained()
                && (any.isGang()
                        || plans.stream()
                                .anyMatch(plan -> placer.room.anyWithRoom(
                                        job, plan.first.allowed, plan.first.request, node -> true)));
        return reasons.of(placer.about(job))
                .computeIfAbsent(
                        new Subject(withNeighbours ? plans : Plan.originalsOf(plans), withNeighbours),
                        unused -> reason(isFragmented(job, plans) ? Reason.FRAGMENTED : Reason.NO_ROOM, job, plans));
    }

    private CitedReason reason(String code, JobState job, List<Plan> plans) {
        Survey nearest = Survey.nearest(
                plans.stream().map(plan -> Survey.brief(placer, job, plan)).toList());
        Stream<String> vetoing = nearest.ruledOut().stream().flatMap(tally -> tally.cause.rules().stream());
        return new CitedReason(
                code,
                NearMiss.describe(
                                nearest,
                                plans.size() > 1
                                        && nearest.plan.lanes.size() == 1
                                        && plans.get(0).lanes.size() == 1,
                                code.equals(Reason.NEVER_FITS),
                                placer.cluster.inventory())
                        + (plans.stream().anyMatch(placer.arranger::gaveUpOn) ? CUT_SHORT : ""),
                Stream.concat(vetoing, nearest.plan.rules()).distinct().toList());
    }

    /** Enough devices are free on nodes that the job may use, and it is how they lie that stops it, not CPU or memory. */
    public boolean isFragmented(JobState job, List<Plan> plans) {
        double covered = 0;
        for (int i = 0; i < plans.size() && covered < 1; i++) {
            Plan plan = plans.get(i);
            long needed = plan.portions();
            if (plan.lanes.size() == 1) {
                covered += needed == 0 ? 0 : (double) usableFree(job, plan.first, needed) / needed;
            } else if (plan.roles.stream()
                    .map(Plan.Role::shape)
                    .allMatch(shape -> usableFree(job, shape, plan.portionsLike(shape)) >= plan.portionsLike(shape))) {
                covered = 1;
            }
        }
        return covered >= 1 - 1e-9
                && plans.stream().noneMatch(plan -> placer.fits(job, plan.with(shapes::devicesOnly)));
    }

    /** The device capacity that is free for such a replica, counted until it is {@code enough}. */
    private long usableFree(JobState job, ReplicaShape shape, long enough) {
        EvaluationContext asking = placer.about(job).asking(shape.replica);
        ResourceRequest devices = shape.request.devicesOnly();
        long[] free = {0};
        placer.room.anyWithRoom(
                job,
                shape.allowed,
                devices.part() == null ? devices.leastDevices() : devices.withoutDevices(0, 0),
                whole -> {
                    NodeState node = whole.seenBy(devices);
                    if (!Survey.vetoesOn(node, placer, asking, devices).any()) {
                        free[0] += !node.goesByPortion(devices)
                                ? node.ids()
                                        .mapToLong(id -> node.room(id).freeFor(devices))
                                        .sum()
                                : devices.partial()
                                        ? node.freePortions()
                                        : (long) node.freeDevices() * ResourceRequest.WHOLE;
                    }
                    return free[0] >= enough;
                });
        return free[0];
    }
}
