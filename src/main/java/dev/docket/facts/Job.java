package dev.docket.facts;

import dev.docket.document.BadValue;
import dev.docket.document.TimeReader;
import dev.docket.inquiry.ReadSet;
import dev.docket.inquiry.Reading;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Resources;
import dev.docket.model.Text;
import dev.docket.model.Topology;
import dev.docket.state.ClusterState;
import dev.docket.state.JobState;
import dev.docket.state.JobTimes;
import dev.docket.state.QuotaAccount;
import dev.docket.state.UsageGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A job, waiting or running. */
public final class Job extends View<JobState> {
    Job(ReadSet readSet, Reading<JobState> subject) {
        super(readSet, subject);
    }

    public String getId() {
        return read(job -> job.spec().id());
    }

    /** "task", "service" or "notebook". */
    public String getKind() {
        return read(job -> job.spec().kind().word());
    }

    public @Nullable String getTenant() {
        return read(job -> job.spec().tenant());
    }

    /** Who submitted it, or null. */
    public @Nullable String getUser() {
        return read(job -> job.spec().user());
    }

    /** Keys are looked up as {@link #hasTag(String)} does; values are as they were written. */
    public Map<String, String> getTags() {
        return new Lookup(
                this::tag, () -> readSet.readTag(subject.then(job -> job.spec().tags())));
    }

    /** Without regard to case, surrounding spaces or Unicode form. */
    public boolean hasTag(String key) {
        return read((job, folded) -> !job.tagValues(folded).isEmpty(), Text.fold(key));
    }

    public boolean hasTag(String key, String value) {
        return read(Job::carries, Map.entry(Text.fold(key), Text.fold(value)));
    }

    /** The tag as a number, or {@code otherwise} if it is missing or is none. */
    public double tagNumber(String key, double otherwise) {
        return Policy.number(tag(key)).orElse(otherwise);
    }

    /** Whether the tag holds a time that lies at least so far back. False if it is missing or holds none. */
    public boolean tagIsOlderThan(String key, Duration age) {
        return read(Job::carriesOlder, Map.entry(Text.fold(key), age));
    }

    /** What the job itself asks for, if anything. */
    public @Nullable Integer getOwnPriority() {
        return read(job -> job.spec().priority());
    }

    /** As the rules have settled it, on the policy's scale. */
    public int getPriority() {
        return settled(read(JobState::priority));
    }

    /** The priority as steps above the lowest, so that more is more urgent on every scale. */
    public long getUrgency() {
        return scale().urgency(getPriority());
    }

    /** The priority with any promotion. */
    public int getQueuePriority() {
        return settled(read(JobState::queuePriority));
    }

    public long getQueueUrgency() {
        return scale().urgency(getQueuePriority());
    }

    /** Over all its roles. */
    public int getReplicas() {
        return read(job -> job.spec().replicas());
    }

    public int getMinReplicas() {
        return read(job -> job.spec().minReplicas());
    }

    /** Whether {@code minReplicas} is below {@code replicas}. */
    public boolean isElastic() {
        return read(JobState::elastic);
    }

    /** The first label that it asks to be kept within, or null. */
    public @Nullable String getKeepWithin() {
        return read(job -> job.spec().topology().firstKeepWithin());
    }

    /** Whether it or one of its roles has {@code keepWithin}, {@code preferWithin} or {@code segmentSize}. */
    public boolean isTopologyAware() {
        return read(job -> job.spec().hasTopology());
    }

    public List<String> getKeepWithinLabels() {
        return read(job -> job.spec().topology().keepWithin());
    }

    /** Tightest first. */
    public List<String> getPreferWithin() {
        return read(job -> job.spec().topology().preferWithin());
    }

    /** 0 if it states none. */
    public int getSegmentSize() {
        return Objects.requireNonNullElse(read(job -> job.spec().topology().segmentSize()), 0);
    }

    /** The role's own labels. */
    public List<String> keepWithinOf(String role) {
        return topologyOf(role).keepWithin();
    }

    public List<String> preferWithinOf(String role) {
        return topologyOf(role).preferWithin();
    }

    /** 0 if the role states none. */
    public int segmentSizeOf(String role) {
        return Objects.requireNonNullElse(topologyOf(role).segmentSize(), 0);
    }

    public boolean isMixTypes() {
        return read(job -> job.spec().mixTypes());
    }

    public boolean isProportional() {
        return read(job -> job.spec().proportional());
    }

    /** Infinite if it states none. */
    public double getTimeLimitSeconds() {
        Duration limit = read(job -> job.spec().timeLimit());
        return limit == null ? Double.POSITIVE_INFINITY : seconds(limit);
    }

    /** Over all its replicas. A share counts as its fraction. */
    public double getDevices() {
        return read(job -> sum(job, Resources::milliDevices)) / Resources.MILLI;
    }

    /** Cores, over all its replicas. */
    public double getCpu() {
        return read(job -> sum(job, Resources::milliCpu)) / Resources.MILLI;
    }

    /** Bytes, over all its replicas. */
    public double getMemory() {
        return read(job -> sum(job, Resources::memory));
    }

    /** How much of a counter it asks for, over all its replicas. */
    public double counter(String name) {
        return read((job, counter) -> sum(job, asked -> asked.counters().getOrDefault(counter, 0L)), name);
    }

    /** Those that it names, as it spells them; empty for any. */
    public List<String> getDeviceTypes() {
        return read(job -> job.spec().roles().stream()
                .flatMap(role -> role.resources().deviceTypes().stream())
                .distinct()
                .map(DeviceType::name)
                .toList());
    }

    /** Whether all its roles with devices would take this type. Where they may differ in type, whether one would. */
    public boolean accepts(String type) {
        return read(Job::takes, new DeviceType(type));
    }

    /** The names of its roles; empty for a job without any. */
    public List<String> getRoles() {
        return read(job -> job.spec().roles().stream()
                .map(JobSpec.Role::name)
                .filter(Objects::nonNull)
                .toList());
    }

    public Map<String, String> getNodeSelector() {
        return new Lookup(
                key -> read((job, label) -> job.spec().nodeSelector().get(label), key),
                () -> read(job -> job.spec().nodeSelector()));
    }

    /** Whether it has a toleration for taints with this key. */
    public boolean tolerates(String key) {
        return read(
                (job, wanted) -> job.spec().tolerations().stream()
                        .anyMatch(its -> its.key().isEmpty() || its.key().equals(wanted)),
                key);
    }

    /** Whether it or one of its roles has a term with a weight. */
    public boolean isPreferringNodes() {
        return read(JobState::hasPreferences);
    }

    /** The tags of the replicas that its affinity needs and of which none runs, as in "app=db"; else null. */
    public @Nullable String getMissingCompany() {
        return readSet.read(subject.lookedUpLive(ClusterState::missingCompany));
    }

    public boolean isOnePerNode() {
        return read(job -> job.spec().onePerNode());
    }

    public Instant getSubmittedAt() {
        return read(job -> job.spec().submittedAt());
    }

    /** When it last joined the queue. */
    public Instant getQueuedAt() {
        return read(JobState::queuedAt);
    }

    /** The entries of its {@code after}. */
    public List<Dependency> getDependencies() {
        return readSet
                .read(subject.lookedUp((cluster, job) -> cluster.dependencies().of(job)))
                .stream()
                .map(Dependency::new)
                .toList();
    }

    /** Whether it is to wait until it is released. */
    public boolean isOnHold() {
        return read(job -> job.spec().onHold());
    }

    /** Whether it is on a hold that only an admin may release. */
    public boolean isAdminHold() {
        return read(job -> job.spec().hold() == JobSpec.Hold.ADMIN);
    }

    /** How often it has started. */
    public int getRuns() {
        return read(job -> job.history().runs());
    }

    /** How often it has been evicted or moved. */
    public int getEvictions() {
        return read(job -> job.history().evictions());
    }

    /** The names of the nodes that it ran on before it last went back to the queue. */
    public List<String> getLastNodes() {
        return read(job -> job.history().lastNodes());
    }

    /** Those that it runs on. */
    public List<Node> getNodes() {
        return readEach(subject.lookedUpLive(ClusterState::nodesOf), Node::new);
    }

    /** How many replicas it has on nodes. */
    public int getRunningReplicas() {
        return read(job -> job.running() ? job.bookings().size() : 0);
    }

    public boolean isMovable() {
        return read(job -> Boolean.TRUE.equals(job.spec().movable()));
    }

    /** How often it saves its work; infinite if it does not. */
    public double getCheckpointSeconds() {
        Duration interval = read(job -> job.spec().checkpointEvery());
        return interval == null ? Double.POSITIVE_INFINITY : seconds(interval);
    }

    /** Whether it has run for its time limit. */
    public boolean isPastTimeLimit() {
        return read(JobTimes::isPastTimeLimit);
    }

    /** Whether its time limit ends it by then, if it runs on or else starts now. */
    public boolean endsBy(Instant time) {
        return read(JobTimes::endsBy, time);
    }

    public boolean isPreemptible() {
        return read(job -> job.spec().preemptible());
    }

    public boolean isRunning() {
        return read(JobState::running);
    }

    /** Whether it has been evicted, and has not stopped yet. */
    public boolean isStopping() {
        return read(job -> job.stoppingFor() != null);
    }

    /** Whether room is kept for it while victims stop. */
    public boolean isReserved() {
        return read(JobState::reserved);
    }

    public double getSecondsWaited() {
        return seconds(read(JobTimes::waited));
    }

    public double getSecondsRun() {
        return seconds(read(JobTimes::run));
    }

    public boolean hasWaitedLongerThan(Duration limit) {
        return read(JobTimes::hasWaited, limit.plusNanos(1));
    }

    /** At least so long. Every job has run for no time. */
    public boolean hasRunFor(Duration least) {
        return least.isZero() || read(JobTimes::hasRun, least);
    }

    /** How many whole intervals it has waited, counted up to {@code most}. */
    public int intervalsWaited(Duration interval, int most) {
        return read(Job::intervalsWaited, Map.entry(interval, most));
    }

    /** Jobs without a tenant count as one tenant, and likewise for users and tags. */
    public Usage getTenantUsage() {
        return new Usage(readSet, groupedBy(UsageGroup.Grouping.by(UsageGroup.By.TENANT)));
    }

    public Usage getUserUsage() {
        return new Usage(readSet, groupedBy(UsageGroup.Grouping.by(UsageGroup.By.USER)));
    }

    /** Of the jobs with its value of this tag. */
    public Usage tagUsage(String key) {
        return new Usage(readSet, groupedBy(UsageGroup.Grouping.byTag(key)));
    }

    /** Null if it belongs to none. */
    public @Nullable Quota getQuota() {
        return getQuotas().stream().findFirst().orElse(null);
    }

    /** Its own and those above it, from the bottom up. */
    public List<Quota> getQuotas() {
        QuotaAccount own = Quotas.of(readSet, subject);
        return own == null
                ? List.of()
                : own.path().stream().map(each -> new Quota(readSet, each)).toList();
    }

    /** Of its quota and those below it; nothing if it has none. */
    public Usage getQuotaUsage() {
        return new Usage(
                readSet,
                subject.then(job -> job.account() == null
                        ? UsageGroup.NOBODY
                        : UsageGroup.ofQuota(job.account().spec().name())));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other == this || (other instanceof Job job && getId().equals(job.getId()));
    }

    @Override
    public int hashCode() {
        return readSet.peek(subject).index();
    }

    @Override
    public String toString() {
        return getId();
    }

    // The scale belongs to the policy, and verdicts are never shared between policies.
    PriorityScale scale() {
        return readSet.peek(subject).scale();
    }

    private Topology topologyOf(String role) {
        return read(
                (job, name) -> name.equals(job.spec().role(name).name())
                        ? job.spec().role(name).topology()
                        : Topology.NONE,
                role);
    }

    private @Nullable String tag(String key) {
        return readSet.readTag(subject.<String, @Nullable String>then(
                (job, folded) -> job.tagValues(folded).stream().findFirst().orElse(null), Text.fold(key)));
    }

    private Reading<UsageGroup> groupedBy(UsageGroup.Grouping grouping) {
        return subject.then((job, way) -> way.groupOf(job), grouping);
    }

    private static double sum(JobState job, ToLongFunction<Resources> amount) {
        return job.spec().roles().stream()
                .mapToDouble(role -> (double) role.replicas() * amount.applyAsLong(role.resources()))
                .sum();
    }

    private static boolean takes(JobState job, DeviceType type) {
        List<List<DeviceType>> named = job.spec().roles().stream()
                .map(JobSpec.Role::resources)
                .filter(Resources::wantsDevices)
                .map(Resources::deviceTypes)
                .toList();
        Predicate<DeviceType> allTake = its -> named.stream().allMatch(types -> types.isEmpty() || types.contains(its));
        return named.stream().anyMatch(types -> types.isEmpty() || types.contains(type))
                && (allTake.test(type)
                        || job.spec().mixTypes()
                        || named.stream().flatMap(List::stream).noneMatch(allTake));
    }

    private static boolean carriesOlder(JobState job, Map.Entry<String, Duration> tagAndAge) {
        try {
            return job.tagValues(tagAndAge.getKey()).stream()
                    .anyMatch(time ->
                            JobTimes.hasReached(job, TimeReader.instant(time).plus(tagAndAge.getValue())));
        } catch (BadValue noTime) {
            return false;
        }
    }

    private static boolean carries(JobState job, Map.Entry<String, String> tag) {
        for (String value : job.tagValues(tag.getKey())) {
            if (Text.fold(value).equals(tag.getValue())) {
                return true;
            }
        }
        return false;
    }

    private static int intervalsWaited(JobState job, Map.Entry<Duration, Integer> intervalAndMost) {
        int intervals = 0;
        while (intervals < intervalAndMost.getValue()
                && JobTimes.hasWaited(job, intervalAndMost.getKey().multipliedBy(intervals + 1L))) {
            intervals++;
        }
        return intervals;
    }

    private static int settled(@Nullable Integer priority) {
        if (priority == null) {
            throw new IllegalStateException("the job's priority is not settled yet; ownPriority is what it asks for");
        }
        return priority;
    }
}
