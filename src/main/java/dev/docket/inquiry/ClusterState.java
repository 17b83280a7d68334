package dev.docket.inquiry;

import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import java.time.Instant;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cluster in the course of one round, as far as rules can see it. */
public final class ClusterState {
    private final Instant now;
    private final List<JobState> jobs;
    private final List<List<DeviceSet>> rings;
    private final Ledger ledger;
    /** Under null, the whole cluster. Kept only once a rule has asked. */
    private @Nullable Map<@Nullable String, Totals> byTenant;

    private final BitSet running = new BitSet();
    private @Nullable List<JobState> runningJobs;

    private int version;

    /** {@code rings} has an entry for each node. */
    public ClusterState(Instant now, List<JobState> jobs, List<List<DeviceSet>> rings, Ledger ledger) {
        this.now = now;
        this.jobs = jobs;
        this.rings = rings;
        this.ledger = ledger;
    }

    public Instant now() {
        return now;
    }

    public Ledger ledger() {
        return ledger;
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
        if (runningJobs == null) {
            runningJobs = running.stream().mapToObj(jobs::get).toList();
        }
        return runningJobs;
    }

    public Totals totals() {
        return totalsOf(null);
    }

    /** Jobs without a tenant count as one tenant. */
    public Totals tenantTotals(JobState job) {
        return totalsOf(tenant(job));
    }

    /** Changes whenever a job starts or is evicted. */
    public int version() {
        return version;
    }

    /** Notes that the ledger has booked this job. */
    public void started(JobState job, Instant since) {
        long portions = 0;
        for (Booking booking : ledger.bookingsOf(job.index())) {
            portions += (long) booking.devices().size() * booking.ask().portion();
        }
        job.run(since, portions);
        count(1, job);
    }

    /** Notes that the ledger has released this job. */
    public void evicted(JobState job) {
        count(-1, job);
        job.queueAgain();
    }

    private void count(int times, JobState job) {
        if (byTenant != null) {
            add(byTenant, times, job);
        }
        running.set(job.index(), times > 0);
        runningJobs = null;
        version++;
    }

    private Totals totalsOf(@Nullable String tenant) {
        if (byTenant == null) {
            byTenant = new HashMap<>();
            for (JobState job : runningJobs()) {
                add(byTenant, 1, job);
            }
        }
        return byTenant.getOrDefault(tenant, Totals.NONE);
    }

    private static void add(Map<@Nullable String, Totals> totals, int times, JobState job) {
        Totals own = Totals.of(job);
        totals.put(null, totals.getOrDefault(null, Totals.NONE).plus(times, own));
        totals.put(tenant(job), totals.getOrDefault(tenant(job), Totals.NONE).plus(times, own));
    }

    private static String tenant(JobState job) {
        return Objects.requireNonNullElse(job.spec().tenant(), "");
    }
}
