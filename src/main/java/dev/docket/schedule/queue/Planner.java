package dev.docket.schedule.queue;

import dev.docket.engine.PolicyRules;
import dev.docket.inquiry.ByJobClass;
import dev.docket.inquiry.CitedReason;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Neighbourhood;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Reason;
import dev.docket.model.RuleFault;
import dev.docket.model.Toleration;
import dev.docket.schedule.diagnose.Diagnosis;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.placement.PlacementFaults;
import dev.docket.schedule.placement.Placer;
import dev.docket.schedule.placement.Steps;
import dev.docket.schedule.placement.VetoEnds;
import dev.docket.schedule.placement.plan.Network;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.schedule.placement.plan.ReplicaNeed;
import dev.docket.schedule.placement.plan.ReplicaShape;
import dev.docket.schedule.placement.plan.ReplicaShapes;
import dev.docket.state.JobState;
import dev.docket.state.node.Inventory;
import dev.docket.state.node.Lane;
import dev.docket.state.node.NetworkDomain;
import dev.docket.state.node.NodePool;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a job's lanes: the device types on which the rules accept it and on which it fits an empty cluster. */
public final class Planner {

    private record JobShape(
            List<JobSpec.Role> roles,
            boolean onePerNode,
            boolean mixTypes,
            Map<String, String> selector,
            List<Toleration> tolerations,
            List<Outline> outlines,
            Verdict.Gang gang) {
        /** The usual hash would walk much that nearly all jobs have alike. */
        @Override
        public int hashCode() {
            JobSpec.Role first = roles.get(0);
            int hash = 31 * (31 * first.resources().hashCode() + first.replicas()) + selector.hashCode();
            return roles.size() == 1 && tolerations.isEmpty() && outlines.isEmpty()
                    ? hash
                    : Objects.hash(hash, roles, tolerations, outlines);
        }
    }

    /** The prospects of the first job of a shape, and those of the later ones by their neighbourhoods. */
    private record OfShape(Prospects first, Map<List<Neighbourhood>, Prospects> byNeighbours) {}

    private record Subject(
            JobState job, Verdict.Gang gang, @Nullable Prospects earlier, List<NodeSpec> changed) {}

    private final PolicyRules rules;
    private final Inventory inventory;
    private final Placer whenEmpty;
    private final ReplicaShapes shapes;
    private final Diagnosis diagnosis;
    private final VetoEnds vetoEnds;
    private final PlacementFaults faults;
    private final ByJobClass<Map<JobShape, OfShape>> prospects;

    public Planner(Placer whenEmpty, ReplicaShapes shapes, PolicyRules rules) {
        this.rules = rules;
        this.inventory = whenEmpty.cluster.inventory();
        this.whenEmpty = whenEmpty;
        this.shapes = shapes;
        this.vetoEnds = new VetoEnds(whenEmpty);
        this.faults = new PlacementFaults(whenEmpty, rules);
        this.diagnosis = new Diagnosis(whenEmpty, shapes, rules);
        this.prospects =
                new ByJobClass<>(HashMap::new, rules.deviceRequest, rules.candidate, rules.option, rules.domain);
    }

    public Prospects prospects(JobState job) {
        return prospects(job, null, List.of());
    }

    /** What is known of the domains that have none of the {@code changed} nodes carries over from the earlier prospects. */
    Prospects prospects(JobState job, @Nullable Prospects earlier, List<NodeSpec> changed) {
        JobSpec spec = job.spec();
        EvaluationContext asker = whenEmpty.about(job);
        Verdict.Gang gang = rules.gang.ask(asker);
        RuleFault fault = rules.gang.fault(asker);
        if (fault != null) {
            return Prospects.setAsideFor(fault);
        }
        List<Neighbourhood> neighbours = whenEmpty.cluster.constraints().of(job);
        JobShape shape = new JobShape(
                spec.roles(),
                spec.onePerNode(),
                spec.mixTypes(),
                spec.nodeSelector(),
                spec.tolerations(),
                neighbours.isEmpty() ? List.of() : Outline.of(neighbours),
                gang);
        OfShape known = prospects.of(asker).computeIfAbsent(shape, unused -> {
            Prospects first = survey(new Subject(job, gang, earlier, changed));
            return new OfShape(first, new HashMap<>(Map.of(neighbours, first)));
        });
        return neighbours.isEmpty()
                ? known.first()
                : known.byNeighbours()
                        .computeIfAbsent(
                                neighbours,
                                unused -> known.first().canBeCopied()
                                        ? known.first()
                                                .with(shapes.copier(role -> whenEmpty
                                                        .cluster
                                                        .constraints()
                                                        .of(job, role)))
                                        : survey(new Subject(job, gang, earlier, changed)));
    }

    /** What one replica of a role needs on a device type, which is null for none. */
    public ReplicaNeed need(JobState job, JobSpec.Role role, @Nullable DeviceType type) {
        return ReplicaNeed.of(whenEmpty.about(job), role, type, rules);
    }

    /** For when the nodes have changed. */
    void forget() {
        prospects.forget();
    }

    /** Grows whenever the rules read something new that may tell jobs with the same prospects apart. */
    int readings() {
        return ByJobClass.readingsOf(rules.deviceRequest, rules.candidate, rules.option, rules.domain);
    }

    private Prospects survey(Subject subject) {
        JobState job = subject.job();
        Steps steps = new Steps(job.spec(), subject.gang());
        Network network = Network.of(job.spec(), subject.gang());
        List<Prospects.Standing> standings = new TypeChoices(
                        whenEmpty, job, steps, (role, type) -> need(job, role, type))
                .all().stream()
                        .map(choice -> standing(subject, steps, network, choice))
                        .toList();
        RuleFault fault = faultIn(job, standings);
        if (fault != null) {
            return Prospects.setAsideFor(fault);
        }
        List<Plan> plans = new ArrayList<>(standings.size());
        List<Plan> later = new ArrayList<>(0);
        for (Prospects.Standing standing : standings) {
            Plan plan = standing.plan();
            if (plan != null
                    && (standing.fits() || vetoEnds.firstFit(job, List.of(plan)).isPresent())) {
                (standing.fits() ? plans : later).add(plan);
            }
        }
        CitedReason obstacle = !plans.isEmpty()
                ? null
                : later.isEmpty()
                        ? obstacle(job, standings)
                        : Diagnosis.keptOff(
                                vetoEnds.firstFit(job, later).orElseThrow().veto());
        Prospects found = new Prospects(standings, plans, later, obstacle, null);
        // Caches go by the identity of plans, so those that have not changed are kept.
        return subject.earlier() != null && found.areLike(subject.earlier()) ? subject.earlier() : found;
    }

    /** Null unless the rules fail about the job's request, or so that it has no place. */
    private @Nullable RuleFault faultIn(JobState job, List<Prospects.Standing> standings) {
        if (!rules.setsJobsAside()) {
            return null;
        }
        for (Prospects.Standing standing : standings) {
            if (standing.fault() != null) {
                return standing.fault();
            }
        }
        List<Plan> fitting = standings.stream()
                .filter(Prospects.Standing::fits)
                .map(Prospects.Standing::plan)
                .filter(Objects::nonNull)
                .toList();
        return fitting.isEmpty()
                ? faults.ofNodes(
                        job,
                        standings.stream()
                                .map(Prospects.Standing::plan)
                                .filter(Objects::nonNull)
                                .toList())
                : faults.ofRanks(job, fitting);
    }

    private Prospects.Standing standing(Subject subject, Steps steps, Network network, TypeChoices.Choice choice) {
        JobState job = subject.job();
        List<DeviceType> types = choice.types();
        List<Lane> lanes = new ArrayList<>(1);
        for (DeviceType type : types.isEmpty() ? Collections.<@Nullable DeviceType>singletonList(null) : types) {
            Optional.ofNullable(inventory.lane(type)).ifPresent(lanes::add);
        }
        boolean present = lanes.size() >= types.size();
        Remarks refusals = Remarks.NONE;
        RuleFault fault = null;
        List<ReplicaShape> replicas = new ArrayList<>(1);
        // A role's surplus goes on the type of its last replica.
        IdentityHashMap<JobSpec.Role, ReplicaShape> lastOf = new IdentityHashMap<>(steps.roles.size());
        for (int i = 0; i < steps.roles.size(); i++) {
            List<@Nullable DeviceType> its = choice.byRole().get(i);
            for (DeviceType type : new LinkedHashSet<>(its)) {
                ReplicaNeed need = need(job, steps.roles.get(i), type);
                refusals = refusals.and(need.verdict().refusals());
                fault = fault != null ? fault : need.verdict().fault();
                if (present) {
                    ReplicaShape shape = shapes.of(need, inventory.nodesOf(type));
                    replicas.addAll(Collections.nCopies(Collections.frequency(its, type), shape));
                    lastOf.put(steps.roles.get(i), shape);
                }
            }
        }
        if (!present || refusals.any()) {
            return new Prospects.Standing(types, refusals, null, false, fault);
        }
        List<List<ReplicaShape>> surplus = !job.elastic()
                ? List.of()
                : steps.from(steps::needed).stream()
                        .map(step -> step.stream()
                                .map(role -> Objects.requireNonNull(lastOf.get(role)))
                                .toList())
                        .toList();
        Plan plan = new Plan(lanes, replicas, surplus, network, subject.gang().rules());
        plan = network.aroundAll().isEmpty() ? plan : withDomains(subject, plan);
        return new Prospects.Standing(types, refusals, plan, whenEmpty.fits(job, plan), fault);
    }

    private Plan withDomains(Subject subject, Plan plan) {
        List<String> labels = plan.network.aroundAll();
        Map<NetworkDomain, NodePool> all = inventory.domains(labels);
        Function<NetworkDomain, @Nullable Plan> variant = domain -> {
            NodePool nodes = all.get(domain);
            return nodes == null || inventory.common(plan.first.scope, nodes).size() == 0 ? null : plan.inDomain(nodes);
        };
        SortedMap<NetworkDomain, Plan> earlier =
                subject.earlier() == null ? null : subject.earlier().domainsLike(plan);
        SortedMap<NetworkDomain, Plan> variants = earlier == null ? new TreeMap<>() : new TreeMap<>(earlier);
        Stream<NetworkDomain> unknown = earlier == null
                ? all.keySet().stream()
                : subject.changed().stream()
                        .map(node -> NetworkDomain.of(node, labels))
                        .filter(Objects::nonNull)
                        .distinct();
        unknown.forEach(domain -> variants.compute(domain, (key, known) -> {
            Plan its = variant.apply(domain);
            return its != null && whenEmpty.fits(subject.job(), its) ? its : null;
        }));
        if (variants.isEmpty()) {
            all.keySet().forEach(domain -> variants.computeIfAbsent(domain, variant));
        }
        return plan.within(variants);
    }

    private CitedReason obstacle(JobState job, List<Prospects.Standing> standings) {
        if (Prospects.areAllRefused(standings)) {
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
                .flatMap(standing -> standing.types().stream())
                .filter(type -> inventory.lane(type) == null)
                .distinct()
                .toList();
        return new CitedReason(Reason.NEVER_FITS, Wording.noSuchType(absent, inventory.types()), List.of());
    }
}
