package dev.docket.schedule.session;

import dev.docket.engine.PolicyRules;
import dev.docket.facts.Defaults;
import dev.docket.inquiry.EvaluationContext;
import dev.docket.inquiry.JobDefaults;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Term;
import dev.docket.model.Instants;
import dev.docket.model.JobSpec;
import dev.docket.model.Past;
import dev.docket.model.PastUse;
import dev.docket.model.ReservationSpec;
import dev.docket.model.Snapshot;
import dev.docket.model.Topology;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.diagnose.QuotaWarnings;
import dev.docket.schedule.diagnose.Wording;
import dev.docket.schedule.queue.EquivalenceCache;
import dev.docket.schedule.queue.QueueAdmission;
import dev.docket.state.ClusterState;
import dev.docket.state.Dependencies;
import dev.docket.state.JobFaults;
import dev.docket.state.JobState;
import dev.docket.state.PastUsage;
import dev.docket.state.QuotaAccounts;
import dev.docket.state.RoundTime;
import dev.docket.state.UsageHistory;
import dev.docket.state.node.Inventory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A snapshot that has been entered in the ledger and the queue, ready for a {@link Round}. */
public final class LoadedCluster {
    public final SchedulingContext context;

    final EquivalenceCache equivalents;
    final RunningJobLoader loader;

    private final ClusterState cluster;
    private final List<String> readersWarnings;
    private final boolean defaultsGiven;
    private final SortedMap<String, String> layoutWarnings = new TreeMap<>();
    private final SortedSet<JobState> handingOver = new TreeSet<>(Comparator.comparingInt(JobState::index));
    private @Nullable Map<String, JobState> byId;
    private Instant lastsUntil = Instant.MAX;
    private boolean cyclesChanged;
    private final List<Term> changedTerms = new ArrayList<>();

    private LoadedCluster(
            Snapshot snapshot, UsageHistory usage, PolicyRules rules, QueueAdmission.PriorityOverride override) {
        Inventory inventory = new Inventory(snapshot.nodes());
        cluster = new ClusterState(
                new RoundTime(snapshot.now()),
                new ArrayList<>(),
                inventory,
                new QuotaAccounts(rules.policy.sharing().quotas(), inventory),
                new Dependencies(snapshot.past().ended()),
                new PastUsage(usage, rules.policy.sharing(), this::sample),
                (state, node) -> rules.waste.ask(new EvaluationContext(state).on(node)));
        context = SchedulingContext.of(rules, cluster, override);
        equivalents = new EquivalenceCache(cluster, rules, context.queue());
        loader = new RunningJobLoader(context);
        readersWarnings = snapshot.warnings();
        defaultsGiven = snapshot.past().defaultsGiven();
        if (defaultsGiven) {
            context.admission().checkGivenDefaults();
        }
        snapshot.jobs().forEach(spec -> put(cluster.jobs().size(), spec));
        for (NodeState node : cluster.ledger().nodes()) {
            layOut(node);
            if (inventory.emptyNode(node.index()) != node) {
                cluster.putNode(inventory.emptyNode(node.index()));
                context.placer().whenEmpty().cluster.putNode(inventory.emptyNode(node.index()));
            }
        }
        if (cluster.accounts().meter().settleWorths()) {
            cluster.accounts().measure(inventory);
        }
        loader.enter(cluster.jobs().stream()
                .filter(job -> job.spec().running() != null)
                .toList());
        loader.checkOverbooking(cluster.inventory().everyNode().nodes());
        cluster.time().takeTrueUntil();
        cluster.accounts()
                .guarantee(account -> rules.guarantee.ask(new EvaluationContext(cluster).contendingFor(account)));
        noteHowLongItLasts();
    }

    public static LoadedCluster of(Snapshot snapshot, PolicyRules rules) {
        return of(snapshot, rules, QueueAdmission.PriorityOverride.NONE);
    }

    public static LoadedCluster of(Snapshot snapshot, PolicyRules rules, QueueAdmission.PriorityOverride override) {
        return of(snapshot, statedIn(snapshot), rules, override);
    }

    /** With this usage in place of the snapshot's. */
    static LoadedCluster of(
            Snapshot snapshot, UsageHistory usage, PolicyRules rules, QueueAdmission.PriorityOverride override) {
        LoadedCluster loaded = new LoadedCluster(snapshot, usage, rules, override);
        for (JobState job : loaded.cluster.jobs()) {
            if (job.spec().running() == null) {
                loaded.context.admission().admit(job);
            }
        }
        return loaded;
    }

    /** With an empty queue, for a look at what runs. */
    public static LoadedCluster ofRunningJobs(Snapshot snapshot, PolicyRules rules) {
        return new LoadedCluster(snapshot, statedIn(snapshot), rules, QueueAdmission.PriorityOverride.NONE);
    }

    /** The job with the defaults that the rules give it. */
    public static JobSpec withDefaults(JobSpec job, PolicyRules rules, Instant now) {
        if (!rules.mention(Defaults.class.getSimpleName())) {
            return job;
        }
        LoadedCluster alone = ofRunningJobs(new Snapshot(now, rules.policy, List.of(), List.of(), List.of()), rules);
        return alone.put(0, job).spec();
    }

    /** For a question about one job, in a cluster that has nothing else. */
    static EvaluationContext alone(JobSpec job, PolicyRules rules, Instant now) {
        LoadedCluster empty = ofRunningJobs(
                new Snapshot(now, rules.policy, List.of(), List.of(), Past.NONE.withDefaultsGiven(), List.of()), rules);
        JobState only = empty.put(0, job);
        empty.context.admission().settlePriority(only);
        return empty.context.about(only);
    }

    /** What is wrong with the way that the running jobs stand, such as overbooking. */
    public List<String> bookingWarnings() {
        return loader.warnings;
    }

    /** In a new list. */
    List<String> warnings() {
        List<String> warnings = new ArrayList<>(readersWarnings);
        warnings.addAll(context.rules().warnings);
        if (cluster.dependencies().any() && !context.rules().mention("dependencies")) {
            warnings.add("after has no effect, " + PolicyRules.NO_RULE_READS_IT);
        }
        if (!context.rules().mention("topologyAware")
                && anyJob(job ->
                        !job.topology().equals(Topology.within(job.topology().firstKeepWithin()))
                                || job.roles().stream()
                                        .anyMatch(role -> !role.topology().equals(Topology.NONE)))) {
            warnings.add("what a job asks of the network beyond one keepWithin label has no effect, "
                    + PolicyRules.NO_RULE_READS_IT);
        }
        if (!context.rules().mention("proportional") && anyJob(JobSpec::proportional)) {
            warnings.add("proportional has no effect, " + PolicyRules.NO_RULE_READS_IT);
        }
        cluster.constraints()
                .unknownLabels()
                .forEach(label -> warnings.add("a job's constraint is over the label " + label + ", which no node has"
                        + Wording.otherLabel(label, cluster.inventory())));
        for (ReservationSpec reservation : context.rules().policy.sharing().reservations()) {
            if (!reservation.nodeSelector().isEmpty()
                    && cluster.inventory()
                            .everyNode()
                            .nodes()
                            .mapToObj(cluster.inventory()::emptyNode)
                            .noneMatch(node -> node.spec()
                                    .labels()
                                    .entrySet()
                                    .containsAll(reservation.nodeSelector().entrySet()))) {
                warnings.add(
                        "reservation " + reservation.name() + " has no effect, as no node matches its nodeSelector");
            }
        }
        warnings.addAll(layoutWarnings.values());
        warnings.addAll(loader.warnings);
        warnings.addAll(QuotaWarnings.of(cluster, context.rules().policy));
        return warnings;
    }

    /** Null if no job has this id. */
    @Nullable JobState job(String id) {
        if (byId == null) {
            byId = new HashMap<>();
            for (JobState job : cluster.jobs()) {
                byId.putIfAbsent(job.spec().id(), job);
            }
        }
        return byId.get(id);
    }

    /** The jobs whose specs have them stopping, whole or in part, or name a reserved place. */
    Collection<JobState> handingOver() {
        return handingOver;
    }

    /** Whether the rules would still give the nodes these rings, the quotas these guarantees and the jobs these defaults. */
    boolean lastsAt(Instant time) {
        return time.isBefore(lastsUntil);
    }

    /** Whether a cycle of jobs that come after each other may have formed or broken since the last call. */
    boolean takeCyclesChanged() {
        boolean changed = cyclesChanged;
        cyclesChanged = false;
        return changed;
    }

    /** Notes what a job comes after, which is nothing once it has left. */
    void putDependencies(String id, List<JobSpec.Dependency> after) {
        cyclesChanged |= !cluster.dependencies().put(id, after);
    }

    /** Notes a job's constraints, which are none once it has left. */
    void putConstraints(String id, @Nullable JobSpec job) {
        changedTerms.addAll(cluster.constraints().put(id, job));
    }

    /** The terms of constraints that the cluster has gained or lost since the last call. */
    List<Term> takeChangedTerms() {
        List<Term> taken = List.copyOf(changedTerms);
        changedTerms.clear();
        return taken;
    }

    /** Makes a job known under a new index, or under that of one that has been {@link #forget forgotten}. */
    JobState put(int index, JobSpec spec) {
        JobState job =
                new JobState(index, spec, cluster.time(), context.rules().policy.scale());
        if (!defaultsGiven) {
            cluster.time().takeTrueUntil();
            EvaluationContext asker = new EvaluationContext(cluster, job);
            JobDefaults defaults = context.rules().defaults.ask(asker);
            job.settleFault(JobFaults.Matter.DEFAULTS, context.rules().defaults.fault(asker));
            job.defaultTo(defaults);
            noteHowLongItLasts();
        }
        putDependencies(spec.id(), spec.after());
        putConstraints(spec.id(), job.spec());
        if (index == cluster.jobs().size()) {
            cluster.jobs().add(job);
        } else {
            cluster.jobs().set(index, job);
        }
        if (byId != null) {
            byId.put(spec.id(), job);
        }
        if (!spec.reserved().isEmpty()
                || (spec.running() != null && spec.running().anyStopping())) {
            handingOver.add(job);
        }
        return job;
    }

    /** For a job that has left the ledger and the queue. */
    void forget(JobState job) {
        Objects.requireNonNull(byId).remove(job.spec().id());
        handingOver.remove(job);
        job.end();
    }

    void layOut(NodeState node) {
        String name = node.spec().name();
        cluster.time().takeTrueUntil();
        Layouts layout = new Layouts(node, seen -> context.rules().layout.ask(new EvaluationContext(cluster).on(seen)));
        noteHowLongItLasts();
        cluster.inventory().layOut(node, layout.rings, layout.geometries);
        cluster.accounts().meter().noteWorths(name, layout.worths);
        if (!layout.warnings.isEmpty()) {
            layoutWarnings.put(name, "node " + name + ": " + String.join("; ", layout.warnings));
        }
    }

    void forgetLayout(String node) {
        layoutWarnings.remove(node);
        cluster.accounts().meter().noteWorths(node, Map.of());
    }

    private boolean anyJob(Predicate<JobSpec> such) {
        return cluster.jobs().stream().anyMatch(job -> !job.hasEnded() && such.test(job.spec()));
    }

    private static UsageHistory statedIn(Snapshot snapshot) {
        return new UsageHistory.Stated(snapshot.past().usage());
    }

    private PastUsage.Sample sample(PastUse.Key key) {
        return new UsageSamples(context.rules(), cluster).of(key);
    }

    private void noteHowLongItLasts() {
        lastsUntil = Instants.earlier(lastsUntil, cluster.time().takeTrueUntil());
    }
}
