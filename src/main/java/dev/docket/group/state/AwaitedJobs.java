package dev.docket.group.state;

import dev.docket.model.JobSpec;
import dev.docket.store.EndedRow;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** The jobs that a group's unended jobs come after, with the outcomes of those that have ended. The group keeps their rows. */
final class AwaitedJobs {
    private final GroupSession session;

    /** For each id, how many entries under {@code after} name it. */
    private final Map<String, Integer> mentions = new HashMap<>();

    private final Map<String, EndedRow> ended = new HashMap<>();
    private final NavigableMap<Long, EndedRow> byPlace = new TreeMap<>();

    /** The ids that have come to be awaited since {@link #lookUp}. */
    private final Set<String> unchecked = new HashSet<>();

    private final Set<Long> released = new HashSet<>();

    AwaitedJobs(GroupSession session) {
        this.session = session;
    }

    void arrived(JobSpec job) {
        // In an outside cluster an awaited job may come again under its id.
        forget(job.id());
        for (JobSpec.Dependency wanted : job.after()) {
            if (mentions.merge(wanted.job(), 1, Integer::sum) == 1) {
                unchecked.add(wanted.job());
            }
        }
    }

    /** The session forgets an outcome that nobody awaits, since the id may be used again. */
    void left(JobSpec job, EndedRow end) {
        if (mentions.containsKey(job.id())) {
            remember(end);
        } else {
            session.putOutcome(job.id(), null);
        }
        for (JobSpec.Dependency wanted : job.after()) {
            if (mentions.computeIfPresent(wanted.job(), (id, count) -> count == 1 ? null : count - 1) == null) {
                forget(wanted.job());
            }
        }
    }

    /** For a job that another server has both taken in, or queued again, and ended. */
    void passedThrough(EndedRow end) {
        if (mentions.containsKey(end.id())) {
            forget(end.id());
            remember(end);
        }
    }

    /** Finds out which of the newly awaited jobs have ended already. */
    void lookUp(Function<String, Optional<EndedRow>> endOf) {
        unchecked.stream()
                .filter(id -> mentions.containsKey(id) && !ended.containsKey(id))
                .forEach(id -> endOf.apply(id).ifPresent(this::remember));
        unchecked.clear();
    }

    Optional<EndedRow> endOf(String id) {
        return Optional.ofNullable(ended.get(id));
    }

    /** By their place among the ended jobs. */
    NavigableMap<Long, EndedRow> ended() {
        return Collections.unmodifiableNavigableMap(byPlace);
    }

    /** The places of the ended jobs that have ceased to be awaited since the last call. */
    List<Long> takeReleased() {
        List<Long> places = List.copyOf(released);
        released.clear();
        return places;
    }

    private void remember(EndedRow end) {
        ended.put(end.id(), end);
        byPlace.put(end.place(), end);
        released.remove(end.place());
        session.putOutcome(end.id(), end.outcome());
    }

    private void forget(String id) {
        EndedRow end = ended.remove(id);
        if (end != null) {
            byPlace.remove(end.place());
            released.add(end.place());
            session.putOutcome(id, null);
        }
    }
}
