package dev.docket.inquiry;

import dev.docket.model.JobSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A job in the course of one round. */
public final class JobState {
    private static final Duration FOR_EVER = Duration.ofDays(365_000);

    private final int index;
    private final JobSpec spec;
    private final Instant now;
    private final PriorityScale scale;
    private Instant queuedAt;
    private @Nullable Instant runningSince;
    private long heldPortions;
    private boolean evicted;
    private boolean reserved;
    private @Nullable String stoppingFor;
    private @Nullable Instant nextDue;
    private @Nullable Integer priority;
    private @Nullable Integer promoted;
    private @Nullable Map<String, List<String>> tagsByFoldedKey;

    public JobState(int index, JobSpec spec, Instant now, PriorityScale scale) {
        this.index = index;
        this.spec = spec;
        this.now = now;
        this.scale = scale;
        this.queuedAt = spec.queuedAt();
        this.stoppingFor = spec.running() == null ? null : spec.running().stoppingFor();
    }

    /** Its position in the snapshot. */
    public int index() {
        return index;
    }

    public JobSpec spec() {
        return spec;
    }

    public PriorityScale scale() {
        return scale;
    }

    /** Null until the rules have settled it. */
    public @Nullable Integer priority() {
        return priority;
    }

    public void settlePriority(int settled) {
        priority = settled;
    }

    /** The priority with any promotion. */
    public @Nullable Integer queuePriority() {
        return promoted == null ? priority : promoted;
    }

    public void promoteTo(@Nullable Integer raised) {
        promoted = raised;
    }

    public boolean running() {
        return runningSince != null;
    }

    public boolean startedThisRound() {
        return running() && (evicted || spec.running() == null);
    }

    /** The job that has evicted it, for as long as it is stopping. */
    public @Nullable String stoppingFor() {
        return stoppingFor;
    }

    public void stopFor(String preemptor) {
        stoppingFor = preemptor;
    }

    /** Whether room is kept for it while victims stop. */
    public boolean reserved() {
        return reserved;
    }

    public Duration timeWaited() {
        return running() ? Duration.ZERO : Duration.between(queuedAt, now);
    }

    /** Whether it has waited this long. If not, the time at which it will have is noted for {@link #nextDue}. */
    public boolean hasWaited(Duration least) {
        if (timeWaited().compareTo(least) >= 0) {
            return true;
        }
        if (!running() && least.compareTo(FOR_EVER) < 0) {
            Instant due = queuedAt.plus(least);
            nextDue = nextDue == null || due.isBefore(nextDue) ? due : nextDue;
        }
        return false;
    }

    /** The earliest time at which waiting alone changes something that the rules have read of it. */
    public @Nullable Instant nextDue() {
        return nextDue;
    }

    public Duration timeRun() {
        return runningSince == null ? Duration.ZERO : Duration.between(runningSince, now);
    }

    /** All the device capacity that it runs on. */
    public long heldPortions() {
        return heldPortions;
    }

    /** The values of the tags with this folded key. Keys that differ only in case give several. */
    public List<String> tagValues(String foldedKey) {
        if (spec.tags().isEmpty()) {
            return List.of();
        }
        if (tagsByFoldedKey == null) {
            Map<String, List<String>> folded = new HashMap<>();
            spec.tags()
                    .forEach((key, value) -> folded.computeIfAbsent(Text.fold(key), unused -> new ArrayList<>(1))
                            .add(value));
            tagsByFoldedKey = folded;
        }
        return tagsByFoldedKey.getOrDefault(foldedKey, List.of());
    }

    void run(Instant since, long portions) {
        runningSince = since;
        heldPortions = portions;
        promoted = null;
    }

    void reserve(boolean kept, long portions) {
        reserved = kept;
        heldPortions = portions;
    }

    void queueAgain() {
        runningSince = null;
        heldPortions = 0;
        evicted = true;
        queuedAt = now;
    }
}
