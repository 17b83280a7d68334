package dev.docket.schedule;

import dev.docket.facts.DeviceRequest;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Reason;
import dev.docket.model.Resources;
import dev.docket.model.Toleration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a job's lanes: the device types on which the rules accept it and on which it fits an empty cluster. */
final class Planner {

    private static final Comparator<JobSpec.Role> LARGEST_FIRST = Comparator.comparing(
            JobSpec.Role::resources,
            Comparator.comparingInt(Resources::milliDevices)
                    .thenComparingLong(Resources::milliCpu)
                    .thenComparingLong(Resources::memory)
                    .reversed());

    private record Shape(
            List<JobSpec.Role> roles, boolean onePerNode, Map<String, String> selector, List<Toleration> tolerations) {}

    private final Rules rules;
    private final Floor floor;
    final Placer onEmptyCluster;
    private final Diagnosis diagnosis;
    private final SharedWork<Map<Shape, Prospects>> prospects;
    private final Map<List<Object>, Part> parts = new HashMap<>();

    Planner(Rules rules, Books empty) {
        this.rules = rules;
        this.floor = empty.floor;
        this.onEmptyCluster = new Placer(empty, rules);
        this.diagnosis = new Diagnosis(onEmptyCluster, rules, this);
        this.prospects = new SharedWork<>(HashMap::new, rules.deviceRequest, rules.candidate, rules.option);
    }

    Prospects prospects(JobState job) {
        JobSpec spec = job.spec();
        Shape shape = new Shape(spec.roles(), spec.onePerNode(), spec.nodeSelector(), spec.tolerations());
        return prospects.of(onEmptyCluster.books.about(job)).computeIfAbsent(shape, unused -> survey(job));
    }

    /** What one replica of a role needs on a device type, which is null for none. */
    Part part(JobState job, JobSpec.Role role, @Nullable DeviceType type, Lane lane) {
        Situation.Request request = new Situation.Request(role.name(), role.resources(), type);
        DeviceRequest.Verdict verdict = type == null ? DeviceRequest.Verdict.NONE : read(job, request);
        Resources wanted = role.resources();
        int devices = type == null ? 0 : wanted.deviceCount();
        int portion = devices == 1 && verdict.portion() > 0
                ? verdict.portion()
                : devices == 1 && wanted.wantsShare()
                        ? wanted.milliDevices() * (Ask.WHOLE / Resources.MILLI)
                        : Ask.WHOLE;
        JobSpec spec = job.spec();
        Ask ask = new Ask(
                wanted.milliCpu(),
                wanted.memory(),
                devices,
                portion,
                lane.type,
                spec.nodeSelector(),
                spec.tolerations(),
                spec.onePerNode() || verdict.apart());
        return intern(request, ask, lane, verdict);
    }

    /** The same plan for devices alone. */
    Plan devicesOnly(Plan plan) {
        return new Plan(plan.replicas.stream()
                .map(part -> intern(part.request, part.ask.devicesOnly(), part.lane, part.verdict))
                .toList());
    }

    private Part intern(Situation.Request request, Ask ask, Lane lane, DeviceRequest.Verdict verdict) {
        return parts.computeIfAbsent(
                List.of(request, ask, verdict), unused -> new Part(parts.size(), request, ask, lane, verdict));
    }

    private DeviceRequest.Verdict read(JobState job, Situation.Request request) {
        return rules.deviceRequest.ask(onEmptyCluster.books.about(job).asking(request));
    }

    private Prospects survey(JobState job) {
        List<JobSpec.Role> roles =
                job.spec().roles().stream().sorted(LARGEST_FIRST).toList();
        List<JobSpec.Role> withDevices =
                roles.stream().filter(role -> role.resources().wantsDevices()).toList();
        List<Prospects.Standing> standings = withDevices.isEmpty()
                ? List.of(standing(job, roles, null, Remarks.NONE))
                : acceptedTypes(withDevices).stream()
                        .map(type -> standing(job, roles, type, refusals(job, withDevices, type)))
                        .toList();
        List<Plan> plans = plans(standings.stream().filter(Prospects.Standing::fits));
        return new Prospects(standings, plans, plans.isEmpty() ? obstacle(job, standings) : null);
    }

    private Remarks refusals(JobState job, List<JobSpec.Role> roles, DeviceType type) {
        return Remarks.join(roles.stream()
                .map(role -> read(job, new Situation.Request(role.name(), role.resources(), type))
                        .refusals())
                .toList());
    }

    private Prospects.Standing standing(
            JobState job, List<JobSpec.Role> roles, @Nullable DeviceType type, Remarks refusals) {
        Lane lane = floor.lane(type);
        Plan plan = lane == null || refusals.any() ? null : plan(job, roles, lane);
        return new Prospects.Standing(type, refusals, plan, plan != null && onEmptyCluster.fits(job, plan, List.of()));
    }

    private Finding obstacle(JobState job, List<Prospects.Standing> standings) {
        List<Remarks> refusals =
                standings.stream().map(Prospects.Standing::refusals).toList();
        if (!refusals.isEmpty() && refusals.stream().allMatch(Remarks::any)) {
            Remarks all = Remarks.join(refusals);
            return new Finding(Reason.INVALID_REQUEST, all.text(), all.rules());
        }
        List<Plan> tooLarge = plans(standings.stream());
        if (!tooLarge.isEmpty()) {
            return diagnosis.neverFits(job, tooLarge);
        }
        List<DeviceType> absent = standings.stream()
                .filter(standing -> !standing.refusals().any())
                .map(Prospects.Standing::type)
                .filter(Objects::nonNull)
                .toList();
        return new Finding(Reason.NEVER_FITS, Wording.noSuchType(absent, floor.types()), List.of());
    }

    private static List<Plan> plans(Stream<Prospects.Standing> standings) {
        return standings.map(Prospects.Standing::plan).filter(Objects::nonNull).toList();
    }

    /** Those that every role accepts. */
    private List<DeviceType> acceptedTypes(List<JobSpec.Role> roles) {
        Set<DeviceType> common = null;
        for (JobSpec.Role role : roles) {
            List<DeviceType> named = role.resources().deviceTypes();
            if (common == null && !named.isEmpty()) {
                common = new LinkedHashSet<>(named);
            } else if (common != null && !named.isEmpty()) {
                common.retainAll(named);
            }
        }
        return common == null ? floor.types() : List.copyOf(common);
    }

    private Plan plan(JobState job, List<JobSpec.Role> roles, Lane lane) {
        List<Part> replicas = new ArrayList<>();
        for (JobSpec.Role role : roles) {
            Part part = role.resources().wantsDevices()
                    ? part(job, role, lane.type, lane)
                    : part(job, role, null, floor.everyNode);
            replicas.addAll(Collections.nCopies(role.replicas(), part));
        }
        return new Plan(replicas);
    }
}
