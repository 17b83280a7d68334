package dev.docket.schedule.session;

import dev.docket.kernel.Booking;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.Term;
import dev.docket.kernel.Transaction;
import dev.docket.kernel.Victim;
import dev.docket.model.Instants;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.RuleFault;
import dev.docket.schedule.action.SchedulingContext;
import dev.docket.schedule.queue.QueuedJob;
import dev.docket.state.ClusterState;
import dev.docket.state.ConstraintIndex;
import dev.docket.state.JobState;
import dev.docket.state.RoundTime;
import dev.docket.state.node.Inventory;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings a loaded cluster up to date for its next round. It works out again only what events or the time may have changed. */
final class ClusterUpdater {
    /* Ended jobs, old pools and old shapes stay in memory. Past these amounts it pays to load the cluster afresh. */
    private static final int MOST_ENDED_JOBS = 2_000;
    private static final int MOST_SHAPES = 200_000;
    private static final int MOST_POOLS_OF_ALL_NODES = 50;

    /** Each changed node rebuilds the pools that it is in, so past this many it pays to load the cluster afresh. */
    private static final int MOST_CHANGED_NODES = 50;

    final LoadedCluster loaded;

    private final SchedulingContext context;
    private final ClusterState cluster;
    private final ClusterState whenEmpty;
    private final RoundTime time;

    /** The running jobs whose priority must be settled again at some time. */
    private final Set<JobState> unsettled = new LinkedHashSet<>();

    /** No waiting job needs asking about again before this. */
    private Instant queueUntil = Instant.MIN;

    /** The ratings of nodes and victims hold until this. */
    private Instant ratingsUntil = Instant.MAX;

    private boolean weighsWaste;
    private long pooledAtFirst = -1;

    ClusterUpdater(LoadedCluster loaded) {
        this.loaded = loaded;
        this.context = loaded.context;
        this.cluster = context.cluster();
        this.whenEmpty = context.placer().whenEmpty().cluster;
        this.time = cluster.time();
        cluster.bookedJobs().forEach(unsettled::add);
        time.takeScansTrueUntil();
        loaded.takeCyclesChanged();
        loaded.takeChangedTerms();
    }

    /** Notes that a round has started or grown a job, whose bookings therefore agree with this spec already. */
    void placed(JobSpec spec) {
        JobState job = Objects.requireNonNull(loaded.job(spec.id()));
        job.describeAs(spec);
        unsettled.add(job);
    }

    /** Whether the last round has left the job with state about victims, which the next must work out again. */
    boolean isInHandover(String id) {
        QueuedJob queued = context.queue().entryOf(Objects.requireNonNull(loaded.job(id)));
        return queued != null && queued.inHandover;
    }

    /** False if the cluster must be loaded afresh instead, after which this one is of no further use. */
    boolean update(Changes changes, Map<String, JobSpec> specs, Instant now) {
        pooledAtFirst = pooledAtFirst < 0 ? cluster.inventory().pooledNodes() : pooledAtFirst;
        if (!lasts(specs.size(), now)
                || changes.nodes.size() > (cluster.accounts().capacityRead() ? 0 : MOST_CHANGED_NODES)) {
            return false;
        }
        boolean replan = !changes.nodes.isEmpty() || gangsMayFitDifferently();
        List<NodeSpec> changedNodes = new ArrayList<>();
        passTime(now);
        noteJobsOnChangedNodes(changes);
        changes.outcomes.forEach(
                id -> changes.jobs.addAll(cluster.dependencies().dependentsOf(id)));
        List<JobState> entering = replaceJobs(changes, specs);
        entering.addAll(replaceJobs(countedByChangedTerms(changes, specs.keySet()), specs));
        List<JobState> running =
                entering.stream().filter(job -> job.spec().running() != null).toList();
        if ((loaded.loader.hasAssumedDevices && !running.isEmpty())
                || !replaceNodes(changes.nodes, changedNodes)
                || !enterRunning(running)) {
            return false;
        }
        settleRunningAgain(now);
        if (replan) {
            context.admission().replan(changedNodes);
        }
        Stream.concat(
                        takeOutStale(now),
                        entering.stream().filter(job -> job.spec().running() == null))
                .sorted(Comparator.comparingInt(JobState::index))
                .forEach(context.admission()::admit);
        // What the rules have read to admit jobs has no part in the ratings of nodes and victims.
        queueUntil = Instants.earlier(queueUntil, time.takeAllTrueUntil());
        time.takeScansTrueUntil();
        return lasts(specs.size(), now) && !loaded.takeCyclesChanged();
    }

    private boolean lasts(int jobs, Instant now) {
        return loaded.lastsAt(now)
                && !cluster.anyStandIn()
                && context.admission().membershipLasts()
                && loaded.bookingWarnings().isEmpty()
                && cluster.jobs().size() <= 2 * jobs + MOST_ENDED_JOBS
                && context.shapes().size() <= 2 * jobs + MOST_SHAPES
                && cluster.inventory().pooledNodes()
                        <= 2 * pooledAtFirst
                                + MOST_POOLS_OF_ALL_NODES
                                        * (100L
                                                + cluster.inventory()
                                                        .everyNode()
                                                        .size());
    }

    /** Waste rests on which jobs there are, and where a gang's first role goes shows in why it never fits. */
    private boolean gangsMayFitDifferently() {
        weighsWaste |= whenEmpty.weighsWaste();
        return weighsWaste
                && context.queue().unordered().stream()
                        .anyMatch(queued -> queued.job.spec().roles().size() > 1);
    }

    private void passTime(Instant now) {
        ratingsUntil = Instants.earlier(ratingsUntil, time.takeScansTrueUntil());
        queueUntil = Instants.earlier(queueUntil, time.takeAllTrueUntil());
        cluster.nextRound(now);
        whenEmpty.nextRound(now);
        boolean reorder = time.takeRanksMayReorder();
        context.queue().nextRound(reorder);
        if (reorder || !now.isBefore(ratingsUntil)) {
            context.placer().forgetRatings();
            context.victims().forget();
            context.moves().forget();
            ratingsUntil = Instant.MAX;
        }
    }

    private void noteJobsOnChangedNodes(Changes changes) {
        for (String name : changes.nodes.keySet()) {
            if (cluster.inventory().has(name)) {
                cluster.jobsOn(cluster.ledger().node(cluster.inventory().indexOf(name)))
                        .forEach(job -> changes.jobs.add(job.spec().id()));
            }
        }
    }

    /** A replica carries the terms that count it, so the jobs that a new or a lost term counts must enter again. */
    private Changes countedByChangedTerms(Changes entered, Set<String> ids) {
        Changes counted = new Changes();
        List<Term> terms = loaded.takeChangedTerms();
        for (String id : terms.isEmpty() ? Set.<String>of() : ids) {
            if (!entered.jobs.contains(id)
                    && ConstraintIndex.countsAny(
                            terms, Objects.requireNonNull(loaded.job(id)).spec())) {
                counted.jobs.add(id);
            }
        }
        return counted;
    }

    /** Takes the changed jobs out of the ledger and the queue, and answers those that must enter again or for the first time. */
    private List<JobState> replaceJobs(Changes changes, Map<String, JobSpec> specs) {
        List<JobState> leaving =
                changes.jobs.stream().map(loaded::job).filter(Objects::nonNull).toList();
        if (!leaving.isEmpty()) {
            try (Transaction transaction = cluster.ledger().begin()) {
                transaction.evict(leaving.stream()
                        .map(job -> Victim.leaving(job.index(), Victim.WHOLE))
                        .toList());
                transaction.commit();
            }
        }
        List<JobState> entering = new ArrayList<>();
        for (String id : changes.jobs) {
            JobState before = loaded.job(id);
            if (before != null) {
                context.queue().remove(before);
                unsettled.remove(before);
                loaded.forget(before);
            }
            JobSpec spec = specs.get(id);
            if (spec != null) {
                entering.add(loaded.put(
                        before == null || changes.moved.contains(id)
                                ? cluster.jobs().size()
                                : before.index(),
                        spec));
            } else {
                loaded.putDependencies(id, List.of());
                loaded.putConstraints(id, null);
            }
        }
        return entering;
    }

    /** Adds each node to {@code changed} as it was and as it is. False if the cluster's lanes, or what their devices count for, are no longer the same. */
    private boolean replaceNodes(Map<String, @Nullable NodeSpec> nodes, List<NodeSpec> changed) {
        Inventory inventory = cluster.inventory();
        nodes.forEach((name, spec) -> {
            if (inventory.has(name)) {
                changed.add(inventory.emptyNode(inventory.indexOf(name)).spec());
            }
            loaded.forgetLayout(name);
            if (spec == null) {
                inventory.remove(name);
                return;
            }
            NodeState empty = inventory.put(spec, loaded::layOut);
            cluster.putNode(empty);
            whenEmpty.putNode(empty);
            changed.add(spec);
        });
        if (!nodes.isEmpty()) {
            cluster.accounts().measure(inventory);
        }
        return nodes.isEmpty()
                || (inventory.keepsItsLanes() && !cluster.accounts().meter().settleWorths());
    }

    private boolean enterRunning(List<JobState> running) {
        if (running.isEmpty()) {
            return true;
        }
        if (running.stream().anyMatch(ClusterUpdater::leavesDevicesOpen)) {
            return false;
        }
        loaded.loader.enter(running);
        loaded.loader.checkOverbooking(running.stream()
                .flatMap(job -> job.bookings().stream())
                .mapToInt(Booking::node)
                .distinct());
        unsettled.addAll(running);
        return true;
    }

    private static boolean leavesDevicesOpen(JobState job) {
        return Objects.requireNonNull(job.spec().running()).placements().stream()
                .anyMatch(at -> at.devices().isEmpty()
                        && job.spec().roleOf(at).resources().wantsDevices());
    }

    private void settleRunningAgain(Instant now) {
        for (JobState job : unsettled) {
            if (!now.isBefore(job.settledUntil())) {
                Integer before = job.priority();
                boolean justStarted = job.startedThisRound();
                RuleFault faultBefore = job.setAsideFor();
                job.unsettle();
                context.admission().settlePriority(job);
                if (justStarted
                        || !Objects.equals(before, job.priority())
                        || !Objects.equals(faultBefore, job.setAsideFor())) {
                    cluster.changed(job);
                }
            }
        }
        unsettled.removeIf(job -> job.settledUntil().equals(Instant.MAX));
    }

    /** The waiting jobs of which the rules have read something that may have changed by now. */
    private Stream<JobState> takeOutStale(Instant now) {
        if (now.isBefore(queueUntil)) {
            return Stream.empty();
        }
        List<QueuedJob> stale = context.queue().takeOut(queued -> !now.isBefore(queued.job.settledUntil()));
        queueUntil = Instant.MAX;
        context.queue()
                .unordered()
                .forEach(queued -> queueUntil = Instants.earlier(queueUntil, queued.job.settledUntil()));
        stale.forEach(queued -> queued.job.unsettle());
        return stale.stream().map(queued -> queued.job);
    }
}
