package dev.docket.state;

import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.Neighbourhood;
import dev.docket.kernel.NodeState;
import dev.docket.model.DeviceType;
import dev.docket.model.Dimension;
import dev.docket.model.Placement;
import dev.docket.model.QuotaUse;
import dev.docket.state.node.Inventory;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The nodes, the jobs and what they hold. All its sums follow the transactions that are committed to its ledger. */
public final class ClusterState {
    private final RoundTime time;
    private final List<JobState> jobs;
    private final Inventory inventory;
    private final Ledger ledger;
    private final QuotaAccounts accounts;
    private final BiFunction<ClusterState, NodeState, WasteTable> waste;
    private final BitSet booked = new BitSet();
    private final BitSet elastic = new BitSet();

    private final PresentUsage present = new PresentUsage();
    private final PastUsage past;
    private final Dependencies dependencies;
    private final ConstraintIndex constraints;
    private final IntFunction<String> nodeName;
    private final BitSet toSupervise = new BitSet();

    private boolean anyStandIn;

    private @Nullable List<JobState> runningJobs;
    private @Nullable Demand demand;
    private @Nullable Wastage wastage;
    private int version;
    private int releases;

    /** With nothing booked. {@code waste} asks the rules about a node's device type. */
    public ClusterState(
            RoundTime time,
            List<JobState> jobs,
            Inventory inventory,
            QuotaAccounts accounts,
            Dependencies dependencies,
            PastUsage past,
            BiFunction<ClusterState, NodeState, WasteTable> waste) {
        this(time, jobs, inventory, accounts, dependencies, past, waste, new ConstraintIndex(inventory));
    }

    private ClusterState(
            RoundTime time,
            List<JobState> jobs,
            Inventory inventory,
            QuotaAccounts accounts,
            Dependencies dependencies,
            PastUsage past,
            BiFunction<ClusterState, NodeState, WasteTable> waste,
            ConstraintIndex constraints) {
        this.constraints = constraints;
        this.dependencies = dependencies;
        this.past = past;
        this.nodeName = node -> inventory.emptyNode(node).spec().name();
        this.time = time;
        this.jobs = jobs;
        this.inventory = inventory;
        this.accounts = accounts;
        this.waste = waste;
        this.ledger = new Ledger(inventory.emptyNodes(), this::committed);
    }

    /** The same nodes and jobs with a ledger of their own, in which nothing is booked. */
    public ClusterState emptied() {
        var empty = new ClusterState(time, jobs, inventory, accounts, dependencies, past, waste, constraints);
        empty.ledger.neighbours().assumeOthersMayCome();
        return empty;
    }

    public RoundTime time() {
        return time;
    }

    public void nextRound(Instant now) {
        time.advanceTo(now);
        dependencies.nextRound();
        past.refresh();
        demand = null;
        wastage = null;
    }

    public Inventory inventory() {
        return inventory;
    }

    public Ledger ledger() {
        return ledger;
    }

    public QuotaAccounts accounts() {
        return accounts;
    }

    /** In snapshot order, with those that have ended. */
    public List<JobState> jobs() {
        return jobs;
    }

    public JobState job(int index) {
        return jobs.get(index);
    }

    /** Whether any job runs or has room reserved. */
    public boolean anyBooked() {
        return !booked.isEmpty();
    }

    /** Those that run or have room reserved, in snapshot order. For the scheduler's own use. */
    public Stream<JobState> bookedJobs() {
        return booked.stream().mapToObj(jobs::get);
    }

    /** The booked jobs that may lose replicas, or that lack some. */
    public Stream<JobState> elasticJobs() {
        return elastic.stream().mapToObj(jobs::get);
    }

    public boolean anyElastic() {
        return !elastic.isEmpty();
    }

    public List<DeviceSet> rings(NodeState node) {
        return inventory.rings(node);
    }

    public List<JobState> jobsOn(NodeState node) {
        return Arrays.stream(node.jobs()).mapToObj(jobs::get).toList();
    }

    /** A booking as an answer names it. */
    public Placement placement(Booking booking) {
        return new Placement(
                ledger.node(booking.node()).spec().name(),
                booking.devices().toList(),
                booking.request().role(),
                null,
                null,
                booking.slotIfAny(),
                booking.peripherals());
    }

    /** In snapshot order. */
    public List<JobState> runningJobs() {
        time.mayChangeAnyTime();
        if (runningJobs == null) {
            runningJobs = bookedJobs().filter(JobState::running).toList();
        }
        return runningJobs;
    }

    /** It is the same throughout a round. */
    public List<Demand.Shape> demandOn(NodeState node) {
        if (demand == null) {
            demand = new Demand(jobs);
        }
        DeviceType type = Objects.requireNonNull(node.type());
        return demand.on(type, inventory.mostMemory(type));
    }

    /** The most devices that any node of this one's type has. */
    public int mostDevicesLike(NodeState node) {
        return inventory
                .nodesOf(node.type())
                .nodes()
                .map(index -> inventory.emptyNode(index).ofType(node.type()).deviceCount())
                .max()
                .orElse(0);
    }

    /** Whether this round's placements rest on which jobs there are. */
    public boolean weighsWaste() {
        return wastage != null;
    }

    public Wastage wastage() {
        if (wastage == null) {
            time.mayChangeAnyTime();
            wastage = new Wastage(inventory.emptyNodes().size(), node -> waste.apply(this, node));
        }
        return wastage;
    }

    public Totals totalsOf(UsageGroup group) {
        time.mayChangeAnyTime();
        return present.of(group, this::bookedJobs);
    }

    public double hoursUsed(UsageGroup group, PastUsage.Window window) {
        time.mayChangeAnyTime();
        return past.hours(group, window, time.now());
    }

    /** Faded by the policy's half-life, if it has one. */
    public double hoursUsed(QuotaAccount account) {
        return hoursUsed(UsageGroup.ofQuota(account.spec().name()), past.policysWindow());
    }

    public List<QuotaUse> useOf(List<QuotaAccount> quotas) {
        return quotas.stream()
                .map(account -> account.use(past.fades() ? hoursUsed(account) : null))
                .toList();
    }

    /** In cores, bytes or devices. */
    public double capacity(Dimension dimension) {
        return accounts.readCapacity(inventory, dimension);
    }

    public ConstraintIndex constraints() {
        return constraints;
    }

    /** Words for the replicas that a waiting job must be near and of which none runs, nor is one of its own; else null. */
    public @Nullable String missingCompany(JobState job) {
        if (!constraints.anyAffinity() || job.priority() == null) {
            return null;
        }
        List<Neighbourhood> roles = constraints.of(job);
        if (roles.stream().anyMatch(role -> role.sought().findAny().isPresent())) {
            time.askerMayChangeAnyTime();
        }
        return roles.stream()
                .flatMap(Neighbourhood::sought)
                .filter(term -> !ledger.neighbours().any(term)
                        && roles.stream().noneMatch(role -> role.matched().contains(term)))
                .map(term -> term.selector.toString())
                .findFirst()
                .orElse(null);
    }

    public Dependencies dependencies() {
        return dependencies;
    }

    /** Those that a job has a replica on, each once. */
    public List<NodeState> nodesOf(JobState job) {
        time.mayChangeAnyTime();
        return job.bookings().stream()
                .map(Booking::node)
                .distinct()
                .map(ledger::node)
                .toList();
    }

    /** The indexes of the running jobs that have changed. Whoever supervises them clears a job once it needs no further look. */
    public BitSet toSupervise() {
        return toSupervise;
    }

    /** A job that does nothing but keep a place for one that is being moved, and so still has its old one. */
    public JobState standInFor(JobState job) {
        JobState standIn = new JobState(jobs.size(), job.spec().queuedAgain(time.now()), time, job.scale());
        standIn.settlePriority(job.settledPriority(), Instant.MAX);
        standIn.end();
        jobs.add(standIn);
        anyStandIn = true;
        return standIn;
    }

    public boolean anyStandIn() {
        return anyStandIn;
    }

    /** Changes whenever a booking, a booked job or a node does. */
    public int version() {
        return version;
    }

    /** Changes whenever a job that had bookings has others. While it stays the same, jobs have only been added. */
    public int releases() {
        return releases;
    }

    /** The {@link #version} for a verdict that rests on it. */
    public int readVersion() {
        time.mayChangeAnyTime();
        return version;
    }

    /** Notes that rules would now see a running job differently, though its bookings are the same. */
    public void changed(JobState job) {
        ledger.refreshNodesOf(job.index());
        superviseAgain(job);
        version++;
    }

    /** Takes over a node that the inventory has added or replaced, and on which nothing is booked. */
    public void putNode(NodeState empty) {
        ledger.putNode(empty);
        version++;
    }

    private void committed(int[] changed) {
        for (int i = 0; i < changed.length; i++) {
            if (i == 0 || changed[i] != changed[i - 1]) {
                recount(jobs.get(changed[i]));
            }
        }
        // Whether a job may be reclaimed depends on where its quotas stand against their guarantees.
        for (int i = 0; i < changed.length && accounts.any(); i++) {
            for (QuotaAccount account = jobs.get(changed[i]).account(); account != null; account = account.parent()) {
                if (account.takeCrossedGuarantee()) {
                    account.jobs().forEach(ledger::refreshNodesOf);
                }
            }
        }
        runningJobs = null;
        version++;
    }

    private void recount(JobState job) {
        boolean ran = job.running();
        releases += job.bookings().isEmpty() ? 0 : 1;
        count(-1, job);
        job.book(ledger.bookingsOf(job.index()), nodeName);
        count(1, job);
        int replicas = job.bookings().size();
        booked.set(job.index(), replicas > 0);
        superviseAgain(job);
        if (job.elastic() || job.spec().running() != null) {
            elastic.set(
                    job.index(),
                    replicas > 0 && (job.elastic() || replicas < job.spec().replicas()));
        }
        if (ran) {
            // What it costs to evict the job has changed on its other nodes too.
            ledger.refreshNodesOf(job.index());
        }
    }

    private void superviseAgain(JobState job) {
        toSupervise.set(job.index(), job.running() && !job.spec().pinned());
        job.superviseUntil(null, null);
    }

    private void count(int times, JobState job) {
        present.count(times, job);
        QuotaAccount account = job.account();
        if (account != null) {
            job.bookings().forEach(replica -> account.count(times, replica));
        }
    }
}
