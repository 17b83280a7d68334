package dev.docket.inquiry;

import static java.util.Objects.requireNonNull;

import dev.docket.kernel.Ask;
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

    private Situation copy() {
        Situation copy = new Situation(cluster);
        copy.job = job;
        copy.other = other;
        copy.request = request;
        copy.node = node;
        copy.devices = devices;
        copy.group = group;
        return copy;
    }
}
