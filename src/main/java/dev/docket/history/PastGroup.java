package dev.docket.history;

import dev.docket.format.GroupBodies;
import dev.docket.format.GroupSettings;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.NodeSpec;
import dev.docket.model.Past;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.model.Transition;
import dev.docket.state.UsageLog;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A group as it was: a checkpoint, to which later changes are applied in order. */
public final class PastGroup {
    /** Is told of each change, with the values that have been read from it. */
    public interface Listener {
        Listener NONE = new Listener() {};

        default void policyPut(PolicySpec policy) {}

        /** {@code node} is null if it has left. */
        default void nodePut(String name, @Nullable NodeSpec node) {}

        default void submitted(JobSpec job, Change.Submitted change) {}

        default void edited(JobSpec before, JobSpec after) {}

        default void moved(Transition transition, Change.Step step) {}
    }

    private final NavigableMap<String, NodeSpec> nodes = new TreeMap<>();
    private final Map<String, JobSpec> jobs = new LinkedHashMap<>();
    private final Map<String, JobOutcome> ended;
    private final UsageMeter usage;
    private GroupSettings settings;

    public PastGroup(Checkpoint start) {
        settings = GroupSettings.stored(start.settings());
        ended = new HashMap<>(start.awaited());
        start.nodes().stream().map(GroupBodies::storedNode).forEach(node -> nodes.put(node.name(), node));
        usage = new UsageMeter(start.usage().stream().map(UsageDay::day).toList(), nodes.values(), settings.policy());
        start.jobs().forEach(job -> put(GroupBodies.storedJob(job), start.at()));
    }

    public void apply(Commit commit) {
        apply(commit.changes(), commit.time());
        apply(commit.decided(), commit.time());
    }

    public void apply(List<Change> changes, Instant now) {
        apply(changes, now, Listener.NONE);
    }

    public GroupSettings settings() {
        return settings;
    }

    /** Of the ended jobs, it has those that an unended job comes after. */
    public Snapshot snapshot(Instant now) {
        Map<String, JobOutcome> awaited = new LinkedHashMap<>();
        for (JobSpec job : jobs.values()) {
            job.after().stream()
                    .map(JobSpec.Dependency::job)
                    .filter(ended::containsKey)
                    .forEach(id -> awaited.put(id, ended.get(id)));
        }
        Past past = new Past(awaited, usage.log.upTo(now)).withDefaultsGiven();
        return new Snapshot(
                now, settings.policy(), List.copyOf(nodes.values()), List.copyOf(jobs.values()), past, List.of());
    }

    List<UsageLog.Day> usageAt(Instant now) {
        return usage.log.daysAt(now);
    }

    public void apply(List<Change> changes, Instant now, Listener listener) {
        for (Change change : changes) {
            if (change instanceof Change.Step step) {
                listener.moved(take(step, now), step);
            } else if (change instanceof Change.Submitted submitted) {
                listener.submitted(admit(submitted, now), submitted);
            } else if (change instanceof Change.Edited edited) {
                JobSpec job = GroupBodies.storedJob(edited.job());
                listener.edited(job(job.id()), job);
                put(job, now);
            } else if (change instanceof Change.NodePut put) {
                NodeSpec node = GroupBodies.storedNode(put.node());
                nodes.put(node.name(), node);
                usage.put(node);
                listener.nodePut(node.name(), node);
            } else if (change instanceof Change.NodeRemoved removed) {
                nodes.remove(removed.name());
                listener.nodePut(removed.name(), null);
            } else if (change instanceof Change.SettingsPut put) {
                settings = GroupSettings.stored(put.settings());
                usage.put(settings.policy(), jobs.values(), now);
                listener.policyPut(settings.policy());
            }
        }
    }

    private JobSpec admit(Change.Submitted submitted, Instant now) {
        JobSpec job = GroupBodies.storedJob(submitted.job());
        ended.remove(job.id());
        ended.putAll(Objects.requireNonNullElse(submitted.awaited(), Map.of()));
        usage.backdate(job, now);
        put(job, now);
        return job;
    }

    private Transition take(Change.Step step, Instant now) {
        Transition transition = step.from(job(step.id()), settings.policy(), now);
        JobSpec after = transition.after();
        if (after == null || transition.requeues()) {
            jobs.remove(step.id());
        }
        if (after == null) {
            ended.put(step.id(), step.outcome());
            usage.charge(step.id(), null, now);
        } else {
            put(after, now);
        }
        return transition;
    }

    private void put(JobSpec job, Instant now) {
        jobs.put(job.id(), job);
        usage.charge(job.id(), job, now);
    }

    private JobSpec job(String id) {
        return Objects.requireNonNull(jobs.get(id), id);
    }
}
