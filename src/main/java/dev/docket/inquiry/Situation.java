package dev.docket.inquiry;

import static java.util.Objects.requireNonNull;

import dev.docket.kernel.Ask;
import dev.docket.kernel.Booking;
import dev.docket.kernel.DeviceSet;
import dev.docket.kernel.NodeState;
import dev.docket.model.DeviceType;
import dev.docket.model.Resources;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What one question is about. Each kind of question fills the parts that it needs, and reads no others. */
public final class Situation {
    private final ClusterState cluster;
    private @Nullable JobState job;
    private @Nullable JobState other;
    private @Nullable Request request;
    private @Nullable NodeState node;
    private DeviceSet devices = DeviceSet.NONE;
    private @Nullable String group;
    private Seldom seldom = Seldom.NONE;

    /** The parts that few questions have, kept apart so that the others copy less. */
    private record Seldom(
            @Nullable InLane lane,
            @Nullable Account contender,
            @Nullable Booking surplus,
            @Nullable Domain domain) {
        static final Seldom NONE = new Seldom(null, null, null, null);
    }

    private record InLane(@Nullable Account guarantor) {}

    /**
     * The nodes with one value of a label.
     *
     * @param free devices, or cores for a job without devices
     */
    public record Domain(String value, double free) {}

    /**
     * One replica of a role, on one device type or on none.
     *
     * @param portion what it takes of each of its devices, once the rules have said so
     */
    public record Request(
            @Nullable String role,
            Resources resources,
            @Nullable DeviceType type,
            int portion) {}

    public Situation(ClusterState cluster) {
        this.cluster = cluster;
    }

    public Situation(ClusterState cluster, JobState job) {
        this.cluster = cluster;
        this.job = job;
    }

    /** With a victim or a holder. */
    public Situation against(JobState otherJob) {
        Situation copy = copy();
        copy.other = otherJob;
        return copy;
    }

    public Situation asking(Request asked) {
        Situation copy = copy();
        copy.request = asked;
        return copy;
    }

    public Situation on(NodeState candidate) {
        Situation copy = copy();
        copy.node = candidate;
        return copy;
    }

    public Situation taking(DeviceSet offered, @Nullable String offeredGroup) {
        Situation copy = copy();
        copy.devices = offered;
        copy.group = offeredGroup;
        return copy;
    }

    /** In the one lane where the job would add this to its account, and as the accounts stand now. */
    public Situation demanding(double[] demand) {
        return with(new Seldom(new InLane(guarantorOf(demand)), seldom.contender(), seldom.surplus(), seldom.domain()));
    }

    /** With the quota for which the job contends: its own, or one above it. */
    public Situation contendingFor(Account account) {
        return with(new Seldom(seldom.lane(), account, seldom.surplus(), seldom.domain()));
    }

    /** With just this replica of the victim. */
    public Situation losing(Booking replica) {
        return with(new Seldom(seldom.lane(), seldom.contender(), replica, seldom.domain()));
    }

    public Situation within(Domain domain) {
        return with(new Seldom(seldom.lane(), seldom.contender(), seldom.surplus(), domain));
    }

    public Account contender() {
        return requireNonNull(seldom.contender());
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
    public @Nullable Account guarantor() {
        cluster.time().askerMayChangeAnyTime();
        InLane lane = seldom.lane();
        if (lane != null) {
            return lane.guarantor();
        }
        Account lowest = null;
        for (double[] demand : job().demands()) {
            Account account = guarantorOf(demand);
            lowest = lowest == null || lowest.contains(account) ? account : lowest;
        }
        return lowest;
    }

    private @Nullable Account guarantorOf(double[] demand) {
        Account account = job().account();
        while (account != null && !account.guarantees(demand)) {
            account = account.parent();
        }
        return account;
    }

    public ClusterState cluster() {
        return cluster;
    }

    public JobState job() {
        return requireNonNull(job);
    }

    public JobState other() {
        return requireNonNull(other);
    }

    public Request request() {
        return requireNonNull(request);
    }

    public NodeState node() {
        return requireNonNull(node);
    }

    public DeviceSet devices() {
        return devices;
    }

    public @Nullable String group() {
        return group;
    }

    /** The least that any of the offered devices has free. */
    public int deviceFree() {
        int least = Ask.WHOLE;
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
        return words.toString();
    }

    private Situation with(Seldom parts) {
        Situation copy = copy();
        copy.seldom = parts;
        return copy;
    }

    private Situation copy() {
        Situation copy = new Situation(cluster);
        copy.job = job;
        copy.other = other;
        copy.request = request;
        copy.node = node;
        copy.devices = devices;
        copy.group = group;
        copy.seldom = seldom;
        return copy;
    }
}
