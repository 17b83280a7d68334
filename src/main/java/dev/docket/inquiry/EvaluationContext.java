package dev.docket.inquiry;

import static java.util.Objects.requireNonNull;

import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.Ledger;
import dev.docket.kernel.NodeState;
import dev.docket.kernel.ResourceRequest;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.QuotaAccount;
import dev.docket.state.ReplicaSpec;
import dev.docket.state.ResourceKinds;
import dev.docket.state.Totals;
import dev.docket.state.node.NetworkDomain;
import java.util.StringJoiner;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** What one question is about. Each kind of question fills the parts that it needs, and reads no others. */
public final class EvaluationContext {
    private final ClusterState cluster;
    private final Ledger ledger;
    private @Nullable JobState job;
    private @Nullable JobState other;
    private @Nullable ReplicaSpec replica;
    private @Nullable NodeState node;
    private DeviceSet devices = DeviceSet.NONE;
    private @Nullable String group;
    private int slot = Booking.NO_SLOT;
    private boolean returning;
    private Seldom seldom = Seldom.NONE;

    /** The parts that few questions have, kept apart so that the others copy less. */
    private record Seldom(
            @Nullable InLane lane,
            @Nullable QuotaAccount contender,
            @Nullable Booking surplus,
            @Nullable Domain domain,
            boolean outsider) {
        static final Seldom NONE = new Seldom(null, null, null, null, false);
    }

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record InLane(double[] demand, Claim claim, double[] reclaimed) {}

    /**
     * A domain that is offered to some replicas.
     *
     * @param free devices, or cores for a job without devices
     */
    public record Domain(NetworkDomain name, double free, IntSupplier freeNodes, int segmentSize, int segmentsLeft) {
        public static final Quantity FREE = context -> context.domain().free();
    }

    public EvaluationContext(ClusterState cluster) {
        this(cluster, cluster.ledger(), null);
    }

    public EvaluationContext(ClusterState cluster, JobState job) {
        this(cluster, cluster.ledger(), job);
    }

    /** For a job that is being placed in this ledger, which may be a preview of the cluster's own. */
    public EvaluationContext(ClusterState cluster, Ledger ledger, @Nullable JobState job) {
        this.cluster = cluster;
        this.ledger = ledger;
        this.job = job;
    }

    /** With a victim or a holder. */
    public EvaluationContext against(JobState otherJob) {
        EvaluationContext copy = copy();
        copy.other = otherJob;
        return copy;
    }

    public EvaluationContext asking(ReplicaSpec asked) {
        EvaluationContext copy = copy();
        copy.replica = asked;
        return copy;
    }

    public EvaluationContext on(NodeState candidate) {
        EvaluationContext copy = copy();
        copy.node = candidate;
        return copy;
    }

    public EvaluationContext taking(DeviceSet offered, int start, @Nullable String offeredGroup) {
        EvaluationContext copy = copy();
        copy.devices = offered;
        copy.slot = start;
        copy.group = offeredGroup;
        return copy;
    }

    /** In the one lane where the job would add this to its account, and as the accounts stand now. */
    public EvaluationContext demanding(double[] demand) {
        return in(new InLane(
                demand,
                Claim.of(Claim.guarantorOf(job(), demand, ResourceKinds.ALL)),
                cluster.accounts().meter().nothing()));
    }

    /** The same for a job that does not fit there, as it lacks these. */
    public EvaluationContext demanding(double[] demand, ResourceKinds lacking) {
        return in(new InLane(
                demand,
                Claim.of(job(), demand, lacking),
                cluster.accounts().meter().nothing()));
    }

    /** For a job in one lane, once it has taken back so much from the {@link #contender}. */
    public EvaluationContext havingReclaimed(double[] amounts) {
        InLane lane = requireNonNull(seldom.lane());
        return in(new InLane(lane.demand(), lane.claim(), amounts));
    }

    /** With the quota in question: one for which the job contends, or one from which it would take back. */
    public EvaluationContext contendingFor(QuotaAccount account) {
        return with(new Seldom(seldom.lane(), account, seldom.surplus(), seldom.domain(), seldom.outsider()));
    }

    /** With just this replica of the victim. */
    public EvaluationContext losing(Booking replica) {
        return with(new Seldom(seldom.lane(), seldom.contender(), replica, seldom.domain(), seldom.outsider()));
    }

    public EvaluationContext within(Domain domain) {
        return with(new Seldom(seldom.lane(), seldom.contender(), seldom.surplus(), domain, seldom.outsider()));
    }

    /** As if no other job were under the same top-level quota. Jobs of different quotas can share verdicts reached in this way. */
    public EvaluationContext asOutsider() {
        return with(new Seldom(seldom.lane(), seldom.contender(), seldom.surplus(), seldom.domain(), true));
    }

    /** With the job's own last nodes counted by {@link OnLastNode}. What is ranked in this way serves no other job. */
    public EvaluationContext returning() {
        EvaluationContext copy = copy();
        copy.returning = true;
        return copy;
    }

    boolean isReturning() {
        return returning;
    }

    public boolean isOutsider() {
        return seldom.outsider();
    }

    /** Whether the job that asks belongs to this quota, or to one below it. */
    public boolean isUnder(QuotaAccount account) {
        return !seldom.outsider() && account.contains(job().account());
    }

    /** Whether the two jobs belong to one quota, or both to none. */
    public boolean sharesQuota() {
        return !seldom.outsider() && job().account() == other().account();
    }

    /** Whether a guarantee covers the job that asks, other than that of a quota above both jobs. */
    public boolean isGuaranteedAgainstOther() {
        QuotaAccount guarantor = claim().against(other()).guarantor();
        return guarantor != null
                && (seldom.outsider() || guarantor == job().account() || !guarantor.contains(other().account()));
    }

    public QuotaAccount contender() {
        return requireNonNull(seldom.contender());
    }

    public @Nullable QuotaAccount contenderIfAny() {
        return seldom.contender();
    }

    /** How far the {@link #contender} is over its guarantee, in what the job is short of in its lane. */
    public double borrowed() {
        InLane lane = requireNonNull(seldom.lane());
        return contender().borrowed(lane.demand(), lane.claim().onDevices().counted(), lane.reclaimed());
    }

    /** In this lane, or else in any. */
    public Claim claim() {
        cluster.time().askerMayChangeAnyTime();
        InLane lane = seldom.lane();
        return lane != null ? lane.claim() : Claim.of(guarantor());
    }

    public @Nullable Booking surplus() {
        return seldom.surplus();
    }

    public Domain domain() {
        return requireNonNull(seldom.domain());
    }

    /** The device capacity that the victim would lose. */
    public long portionsLost() {
        Booking replica = seldom.surplus();
        return replica != null
                ? replica.portions()
                : Totals.of(other().bookings()).portions();
    }

    /** The lowest of the job's quotas whose guarantee has the room for it, in this lane or else in any. */
    public @Nullable QuotaAccount guarantor() {
        cluster.time().askerMayChangeAnyTime();
        InLane lane = seldom.lane();
        if (lane != null) {
            return lane.claim().guarantor();
        }
        QuotaAccount lowest = null;
        for (double[] demand : job().demands()) {
            QuotaAccount account = Claim.guarantorOf(job(), demand, ResourceKinds.ALL);
            lowest = lowest == null || lowest.contains(account) ? account : lowest;
        }
        return lowest;
    }

    public ClusterState cluster() {
        return cluster;
    }

    public Ledger ledger() {
        return ledger;
    }

    public JobState job() {
        return requireNonNull(job);
    }

    public JobState other() {
        return requireNonNull(other);
    }

    public ReplicaSpec replica() {
        return requireNonNull(replica);
    }

    public NodeState node() {
        return requireNonNull(node);
    }

    public DeviceSet devices() {
        return devices;
    }

    public int slot() {
        return slot;
    }

    public @Nullable String group() {
        return group;
    }

    /** The least that any of the offered devices has free. */
    public int deviceFree() {
        int least = ResourceRequest.WHOLE;
        for (int i = 0; i < devices.size(); i++) {
            least = Math.min(least, node().free(devices.get(i)));
        }
        return least;
    }

    @Override
    public String toString() {
        StringJoiner words = new StringJoiner(" ");
        if (job != null) {
            words.add("job " + job.spec().id());
        }
        if (other != null) {
            words.add("and job " + other.spec().id());
        }
        if (node != null) {
            words.add((job == null ? "node " : "on node ") + node.spec().name());
        }
        if (job == null && seldom.contender() != null) {
            words.add("quota " + contender().spec().name());
        }
        return words.toString();
    }

    private EvaluationContext in(InLane lane) {
        return with(new Seldom(lane, seldom.contender(), seldom.surplus(), seldom.domain(), seldom.outsider()));
    }

    private EvaluationContext with(Seldom parts) {
        EvaluationContext copy = copy();
        copy.seldom = parts;
        return copy;
    }

    private EvaluationContext copy() {
        EvaluationContext copy = new EvaluationContext(cluster, ledger, job);
        copy.other = other;
        copy.replica = replica;
        copy.node = node;
        copy.devices = devices;
        copy.slot = slot;
        copy.group = group;
        copy.returning = returning;
        copy.seldom = seldom;
        return copy;
    }
}
