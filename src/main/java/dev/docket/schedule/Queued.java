package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Rank;
import dev.docket.model.Decision;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A job in the queue. */
final class Queued {
    /** By the rules' ranks, and then by the order of joining. */
    static final Comparator<Queued> ORDER = (a, b) -> {
        int order = a.rank.compareTo(b.rank);
        return order != 0 ? order : Integer.compare(a.position, b.position);
    };

    final JobState job;
    final Prospects prospects;
    /** The rules that promoted it. */
    final List<String> promotion;

    final int position;
    private final Rank rank;

    /** Whether some job is stopping for it. */
    boolean awaitsVictims;

    /** The place that is kept for it. */
    @Nullable
    List<Booking> reservation;

    /** The rules that gave it its latest turn, if it has a quota. */
    List<String> precedence = List.of();

    /** Whether it has had anything to do with victims that are stopping. */
    boolean inHandover;

    Lookalikes.@Nullable Alike lookalikes;

    /** What its latest turn came to. */
    @Nullable
    Wait wait;

    private String knownCode = "";

    Queued(JobState job, Prospects prospects, List<String> promotion, Rank rank, int position) {
        this.job = job;
        this.prospects = prospects;
        this.promotion = promotion;
        this.rank = rank;
        this.position = position;
        this.inHandover = !job.spec().reserved().isEmpty();
    }

    Decision decision() {
        return Objects.requireNonNull(wait).decision().apply(this);
    }

    /** Whether it waits for another reason than when this was last asked. */
    boolean takeNews() {
        String before = knownCode;
        knownCode = Objects.requireNonNull(wait).code();
        return !knownCode.equals(before);
    }
}
