package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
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
import java.util.SortedMap;
import java.util.TreeMap;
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
            List<JobSpec.Role> roles,
            boolean onePerNode,
            Map<String, String> selector,
            List<Toleration> tolerations,
            Verdict.Gang gang) {}

    private record NeedInLane(Need need, Lane lane) {}

    private final Rules rules;
    private final Inventory inventory;
    final Placer onEmptyCluster;
    private final Diagnosis diagnosis;
    private final SharedWork<Map<Shape, Prospects>> prospects;
    private final Map<NeedInLane, Part> parts = new HashMap<>();

    Planner(Rules rules, Books empty) {
        this.rules = rules;
        this.inventory = empty.inventory;
        this.onEmptyCluster = new Placer(empty, rules);
        this.diagnosis = new Diagnosis(onEmptyCluster, rules, this);
        this.prospects = new SharedWork<>(HashMap::new, rules.deviceRequest, rules.candidate, rules.option);
    }

    Prospects prospects(JobState job) {
        JobSpec spec = job.spec();
        Situation about = onEmptyCluster.books.about(job);
        Verdict.Gang gang = rules.gang.ask(about);
        Shape shape = new Shape(spec.roles(), spec.onePerNode(), spec.nodeSelector(), spec.tolerations(), gang);
        return prospects.of(about).computeIfAbsent(shape, unused -> survey(job, gang));
    }

    /** What one replica of a role needs on a device type, which is null for none. */
    Need need(JobState job, JobSpec.Role role, @Nullable DeviceType type) {
        Resources wanted = role.resources();
        Situation.Request request = new Situation.Request(role.name(), wanted, type, Ask.WHOLE);
        Verdict.DeviceRequest verdict = type == null
                ? Verdict.DeviceRequest.NONE
                : rules.deviceRequest.ask(onEmptyCluster.books.about(job).asking(request));
        int devices = type == null ? 0 : wanted.deviceCount();
        int share = wanted.wantsShare() ? wanted.milliDevices() * (Ask.WHOLE / Resources.MILLI) : Ask.WHOLE;
        int portion = devices != 1 ? Ask.WHOLE : verdict.portion() > 0 ? verdict.portion() : share;
        JobSpec spec = job.spec();
        boolean apart = spec.onePerNode() || verdict.apart();
        Ask ask = new Ask(
                wanted.milliCpu(),
                wanted.memory(),
                devices,
                portion,
                type,
                both(spec.nodeSelector(), role.nodeSelector()),
                role.tolerations().isEmpty()
                        ? spec.tolerations()
                        : Stream.concat(spec.tolerations().stream(), role.tolerations().stream())
                                .toList(),
                apart,
                role.name(),
                wanted.counters(),
                verdict.networked());
        return new Need(
                portion == Ask.WHOLE ? request : new Situation.Request(role.name(), wanted, type, portion),
                ask,
                verdict);
    }

    private static Map<String, String> both(Map<String, String> ofJob, Map<String, String> ofRole) {
        if (ofRole.isEmpty()) {
            return ofJob;
        }
        Map<String, String> labels = new HashMap<>(ofJob);
        labels.putAll(ofRole);
        return labels;
    }

    /** The same plan for devices alone. */
    Plan devicesOnly(Plan plan) {
        Plan.Domains domains = plan.domains;
        if (domains != null) {
            SortedMap<String, Plan> byValue = new TreeMap<>(domains.byValue());
            byValue.replaceAll((value, variant) -> devicesOnly(variant));
            domains = new Plan.Domains(domains.label(), byValue);
        }
        return plan.with(
                part -> part(new Need(part.request, part.ask.devicesOnly(), part.verdict), part.lane), domains);
    }

    private Part part(Need need, Lane lane) {
        return parts.computeIfAbsent(new NeedInLane(need, lane), unused -> new Part(parts.size(), need, lane));
    }

    private Prospects survey(JobState job, Verdict.Gang gang) {
        List<JobSpec.Role> roles = new ArrayList<>(job.spec().roles());
        roles.sort(LARGEST_FIRST);
        List<Prospects.Standing> standings = new ArrayList<>();
        if (roles.get(0).resources().wantsDevices()) {
            acceptedTypes(roles).forEach(type -> standings.add(standing(job, roles, type, gang)));
        } else {
            standings.add(standing(job, roles, null, gang));
        }
        List<Plan> plans = new ArrayList<>(standings.size());
        for (Prospects.Standing standing : standings) {
            if (standing.fits()) {
                plans.add(Objects.requireNonNull(standing.plan()));
            }
        }
        return new Prospects(standings, plans, plans.isEmpty() ? obstacle(job, standings) : null);
    }

    private Prospects.Standing standing(
            JobState job, List<JobSpec.Role> roles, @Nullable DeviceType type, Verdict.Gang gang) {
        Lane lane = inventory.lane(type);
        Remarks refusals = Remarks.NONE;
        List<Part> replicas = new ArrayList<>(1);
        List<Part> surplus = new ArrayList<>(0);
        for (JobSpec.Role role : roles) {
            boolean withDevices = role.resources().wantsDevices();
            Need need = need(job, role, withDevices ? type : null);
            refusals = refusals.and(need.verdict().refusals());
            if (lane != null) {
                Part part = part(need, withDevices ? lane : inventory.everyNode);
                int needed = gang.elastic() ? role.minReplicas() : role.replicas();
                replicas.addAll(Collections.nCopies(needed, part));
                surplus.addAll(Collections.nCopies(role.replicas() - needed, part));
            }
        }
        Plan plan = lane == null || refusals.any() ? null : new Plan(replicas, surplus, null, gang.rules());
        if (plan != null && gang.within() != null) {
            plan = within(gang.within(), job, plan);
        }
        return new Prospects.Standing(type, refusals, plan, plan != null && onEmptyCluster.fits(job, plan, List.of()));
    }

    private Plan within(String label, JobState job, Plan plan) {
        SortedMap<String, Plan> all = new TreeMap<>();
        for (String value : inventory.domains(plan.lane, label).keySet()) {
            all.put(
                    value,
                    plan.with(
                            part -> part(
                                    new Need(part.request, part.ask, part.verdict),
                                    Objects.requireNonNull(
                                            inventory.domains(part.lane, label).get(value))),
                            null));
        }
        SortedMap<String, Plan> fitting = new TreeMap<>(all);
        fitting.values().removeIf(variant -> !onEmptyCluster.fits(job, variant, List.of()));
        return plan.with(part -> part, new Plan.Domains(label, fitting.isEmpty() ? all : fitting));
    }

    private CitedReason obstacle(JobState job, List<Prospects.Standing> standings) {
        if (!standings.isEmpty()
                && standings.stream().allMatch(standing -> standing.refusals().any())) {
            Remarks all = standings.stream()
                    .map(Prospects.Standing::refusals)
                    .distinct()
                    .reduce(Remarks.NONE, Remarks::and);
            return new CitedReason(Reason.INVALID_REQUEST, all.text(), all.rules());
        }
        List<Plan> tooLarge = standings.stream()
                .map(Prospects.Standing::plan)
                .filter(Objects::nonNull)
                .toList();
        if (!tooLarge.isEmpty()) {
            return diagnosis.neverFits(job, tooLarge);
        }
        List<DeviceType> absent = standings.stream()
                .filter(standing -> !standing.refusals().any())
                .map(Prospects.Standing::type)
                .filter(Objects::nonNull)
                .toList();
        return new CitedReason(Reason.NEVER_FITS, Wording.noSuchType(absent, inventory.types()), List.of());
    }

    /** Those that every role with devices accepts. */
    private List<DeviceType> acceptedTypes(List<JobSpec.Role> roles) {
        Set<DeviceType> common = null;
        for (JobSpec.Role role : roles) {
            List<DeviceType> named =
                    role.resources().wantsDevices() ? role.resources().deviceTypes() : List.of();
            if (common == null && !named.isEmpty()) {
                common = new LinkedHashSet<>(named);
            } else if (common != null && !named.isEmpty()) {
                common.retainAll(named);
            }
        }
        return common == null ? inventory.types() : List.copyOf(common);
    }
}
