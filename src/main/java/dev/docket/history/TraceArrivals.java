package dev.docket.history;

import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.JobSpecBuilder;
import dev.docket.trace.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** The jobs of a trace, each under an id of its own. In a group, an ended job may be queued again or leave its id to another. */
final class TraceArrivals {
    /** A job, and its {@code after} with the ids that the group uses. */
    private record Dependent(JobRecording job, List<JobSpec.Dependency> after) {}

    final List<JobRecording> jobs = new ArrayList<>();

    /** By id, the last job that has had it. */
    private final Map<String, JobRecording> byId = new HashMap<>();

    /** By the id that they come after. */
    private final Map<String, List<Dependent>> dependents = new HashMap<>();

    private final Map<String, JobOutcome> endedBefore;
    private final Consumer<Timeline.Event> events;

    /** {@code endedBefore} has the outcomes with which the trace begins, and is added to. */
    TraceArrivals(Map<String, JobOutcome> endedBefore, Consumer<Timeline.Event> events) {
        this.endedBefore = endedBefore;
        this.events = events;
    }

    void add(JobSpec job, long now, boolean isNew) {
        boolean isTaken = byId.containsKey(job.id()) || endedBefore.containsKey(job.id());
        JobSpec named = job.toBuilder()
                .id(isTaken ? job.id() + " (job " + (jobs.size() + 1) + ")" : job.id())
                .after(renamed(job.after()))
                .build();
        var recording = new JobRecording(jobs.size(), named, now);
        jobs.add(recording);
        byId.put(job.id(), recording);
        events.accept(new Timeline.Arrival(recording.position, isNew));
        if (isTaken) {
            // The jobs that come after its id now come after this job.
            List<Dependent> waiting = dependents.getOrDefault(job.id(), new ArrayList<>());
            waiting.removeIf(other -> other.job().hasEnded());
            for (Dependent other : waiting) {
                List<JobSpec.Dependency> after = renamed(other.after());
                events.accept(new Timeline.Edit(other.job().position, its -> its.after(after)));
            }
        }
        for (JobSpec.Dependency wanted : job.after()) {
            dependents
                    .computeIfAbsent(wanted.job(), id -> new ArrayList<>())
                    .add(new Dependent(recording, job.after()));
        }
    }

    /** For an ended job that a new one comes after. */
    void awaited(String id, JobOutcome outcome) {
        if (!byId.containsKey(id)) {
            endedBefore.put(id, outcome);
        }
    }

    void edit(String id, UnaryOperator<JobSpecBuilder> change) {
        events.accept(new Timeline.Edit(job(id).position, change));
    }

    JobRecording job(String id) {
        return Objects.requireNonNull(byId.get(id), id);
    }

    private List<JobSpec.Dependency> renamed(List<JobSpec.Dependency> after) {
        return after.stream()
                .map(wanted -> byId.containsKey(wanted.job())
                        ? new JobSpec.Dependency(job(wanted.job()).spec.id(), wanted.outcome())
                        : wanted)
                .toList();
    }
}
