package dev.docket.inquiry;

import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.model.NodeSpec;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The cluster in the course of one round, as far as rules can see it. */
public final class ClusterState {
    private final RoundTime time;
    private final List<JobState> jobs;
    private final List<List<DeviceSet>> rings;
    private final Ledger ledger;
    private final Accounts accounts;
    /** Under null, the whole cluster. Kept only once a rule has asked. */
    private @Nullable Map<@Nullable String, Totals> byTenant;

    private final BitSet booked = new BitSet();
    private final BitSet elastic = new BitSet();
    private @Nullable List<JobState> runningJobs;

    private final Function<Situation, WasteTable> waste;
    private @Nullable Demand demand;
    private @Nullable Wastage wastage;

    private int version;

    /** {@code rings} has an entry for each node, and {@code waste} asks the rules about a node's device type. */
    public ClusterState(
            RoundTime time,
            List<JobState> jobs,
            List<List<DeviceSet>> rings,
            Ledger ledger,
            Accounts accounts,
            Function<Situation, WasteTable> waste) {
        this.waste = waste;
        this.time = time;
        this.jobs = jobs;
        this.rings = rings;
        this.ledger = ledger;
        this.accounts = accounts;
    }

    public RoundTime time() {
        return time;
    }

    public void nextRound(Instant now) {
        time.advanceTo(now);
        demand = null;
        wastage = null;
    }

    /** Notes a change to a running job. */
    public void changed() {
        version++;
    }

    /** How many jobs run or have room reserved. */
    public int booked() {
        return booked.cardinality();
    }

    public Ledger ledger() {
        return ledger;
    }

    public Accounts accounts() {
        return accounts;
    }

    /** Those that run or have room reserved, in snapshot order. For the scheduler's own use. */
    public Stream<JobState> bookedJobs() {
        return booked.stream().mapToObj(jobs::get);
    }

    /** Those among them that may lose replicas, or that lack some. */
    public Stream<JobState> elasticJobs() {
        return elastic.stream().mapToObj(jobs::get);
    }

    public boolean anyElastic() {
        return !elastic.isEmpty();
    }

    public List<JobState> jobs() {
        return jobs;
    }

    public JobState job(int index) {
        return jobs.get(index);
    }

    public List<DeviceSet> rings(NodeState node) {
        return rings.get(node.index());
    }

    public List<JobState> jobsOn(NodeState node) {
        return Arrays.stream(node.jobs()).mapToObj(jobs::get).toList();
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
        return demand.on(node.spec().deviceType());
    }

    /** The most devices that any node of this one's type has. */
    public int mostDevicesLike(NodeState node) {
        return IntStream.range(0, rings.size())
                .mapToObj(index -> ledger.node(index).spec())
                .filter(spec -> Objects.equals(spec.deviceType(), node.spec().deviceType()))
                .mapToInt(NodeSpec::deviceCount)
                .max()
                .orElse(0);
    }

    /** Whether this round's placements rest on which jobs there are. */
    public boolean weighsWaste() {
        return wastage != null;
    }

    Wastage wastage() {
        if (wastage == null) {
            time.mayChangeAnyTime();
            wastage = new Wastage(rings.size(), node -> waste.apply(new Situation(this).on(node)));
        }
        return wastage;
    }

    public Totals totals() {
        return totalsOf(null);
    }

    /** Jobs without a tenant count as one tenant. */
    public Totals tenantTotals(JobState job) {
        return totalsOf(tenant(job));
    }

    public Totals quotaTotals(JobState job) {
        time.mayChangeAnyTime();
        Account account = job.account();
        return account == null ? Totals.NONE : account.totals();
    }

    /** Changes whenever a job starts or is evicted. */
    public int version() {
        return version;
    }

    int readVersion() {
        time.mayChangeAnyTime();
        return version;
    }

    /** Notes that the ledger has booked this job. */
    public void started(JobState job, Instant since) {
        job.run(since, false);
        recount(job);
    }

    /** The same for a job that this round has started. */
    public void startedNow(JobState job) {
        job.run(time.now(), true);
        recount(job);
    }

    /** Notes that a job has left the cluster, and the ledger if it was in it. */
    public void ended(JobState job) {
        job.end();
        if (job.running()) {
            recount(job);
        }
    }

    /** Notes that the ledger keeps room for this job. That counts as used, or limits could be passed by reserving. */
    public void reserved(JobState job) {
        job.reserve(true);
        recount(job);
    }

    /** Notes that the ledger keeps room for it no longer. */
    public void released(JobState job) {
        job.reserve(false);
        recount(job);
    }

    /** Notes that the ledger has evicted this job. */
    public void evicted(JobState job) {
        recount(job);
        job.queueAgain();
    }

    /** Brings all sums into line with what the ledger has of this job. */
    public void recount(JobState job) {
        count(-1, job);
        job.book(ledger.copyOfBookings(job.index()));
        count(1, job);
        booked.set(job.index(), !job.bookings().isEmpty());
        if (job.elastic() || job.spec().running() != null) {
            int replicas = job.bookings().size();
            elastic.set(
                    job.index(),
                    replicas > 0 && (job.elastic() || replicas < job.spec().replicas()));
        }
        runningJobs = null;
        version++;
    }

    private void count(int times, JobState job) {
        if (byTenant != null) {
            add(byTenant, times, job);
        }
        Account account = job.account();
        if (account != null) {
            job.bookings().forEach(replica -> account.count(times, replica));
        }
    }

    private Totals totalsOf(@Nullable String tenant) {
        time.mayChangeAnyTime();
        if (byTenant == null) {
            byTenant = new HashMap<>();
            for (int job : booked.stream().toArray()) {
                add(byTenant, 1, jobs.get(job));
            }
        }
        return byTenant.getOrDefault(tenant, Totals.NONE);
    }

    private static void add(Map<@Nullable String, Totals> totals, int times, JobState job) {
        Totals own = Totals.of(job.bookings());
        totals.put(null, totals.getOrDefault(null, Totals.NONE).plus(times, own));
        totals.put(tenant(job), totals.getOrDefault(tenant(job), Totals.NONE).plus(times, own));
    }

    private static String tenant(JobState job) {
        return Objects.requireNonNullElse(job.spec().tenant(), "");
    }
}
