package dev.docket.schedule.placement;

import dev.docket.inquiry.TimedVeto;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds when the vetoes end that keep a job off nodes for a while. {@code whenEmpty} places jobs where nothing runs. */
public record VetoEnds(Placer whenEmpty) {
    public static final int MOST_FOLLOWED = 100;

    /**
     * When a job would first fit an empty cluster.
     *
     * @param veto the last to end before that
     */
    public record Opening(Instant at, TimedVeto veto) {}

    /** For a job that does not fit an empty cluster now. Empty if no veto's end changes that. */
    public Optional<Opening> firstFit(JobState job, List<Plan> plans) {
        return Stream.iterate(
                        next(job, plans, whenEmpty.cluster.time().now()),
                        Optional::isPresent,
                        last -> next(job, plans, last.orElseThrow().at()))
                .map(Optional::orElseThrow)
                .limit(MOST_FOLLOWED)
                .filter(end ->
                        whenEmpty.cluster.time().lookingAheadTo(end.at(), () -> whenEmpty.fits(job, plans, List.of())))
                .findFirst();
    }

    /** The first end of the vetoes that will hold at this time. */
    public Optional<Opening> next(JobState job, List<Plan> plans, Instant after) {
        if (!whenEmpty.cluster.time().anyTimedVeto()) {
            return Optional.empty();
        }
        return whenEmpty
                .cluster
                .time()
                .lookingAheadTo(
                        after,
                        () -> plans.stream()
                                .flatMap(plan -> plan.roles.stream())
                                .flatMap(role -> whenEmpty.timedVetoes(job, role.shape()).stream())
                                .map(veto -> new Opening(veto.endFor(job), veto))
                                .min(Comparator.comparing(Opening::at)
                                        .thenComparing(end -> end.veto().toString())));
    }
}
