package dev.docket.live;

import dev.docket.api.DecisionBody;
import dev.docket.api.Doc;
import dev.docket.live.gate.Refusal;
import dev.docket.model.PriorityScale;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("How the shadow rules compare with the live ones.")
public record ShadowStatus(
        @Doc("Empty without shadow rules.") List<String> folders,

        @Doc("Left out until a revision has passed.") @Nullable String revision,

        @Nullable Refusal failure,

        @Doc("How many rounds have had each outcome since the server started.")
        Counts rounds,

        @Doc("The same counts for the two revisions that were last compared. Left out until a round has been.")
        @Nullable Latest latest,

        @Doc(
                "Newest first. A job is listed once for each pair of revisions, under the first round in which it differed.")
        List<Difference> differences) {

    /** How many jobs of each difference are listed unless more are asked for, and how many are kept at most. */
    public static final int USUAL_JOBS = 20;

    public static final int MOST_JOBS = 500;

    public record Counts(long same, long different, long failed, long dropped) {}

    public record Latest(String liveRevision, String shadowRevision, Counts rounds) {}

    public record Difference(
            Instant at,

            @Doc("Left out for a request to `/v1/decisions`.") @Nullable String group,

            String liveRevision,
            String shadowRevision,
            @Doc("That of the round's policy.") PriorityScale priorityScale,

            @Doc("Why the shadow rules gave no answer.") @Nullable String error,

            @Doc("How many jobs differed for the first time in this round.")
            int changedJobs,

            @Doc("The first of those jobs.") List<ChangedJob> changes,

            @Doc("In how many rounds any of these jobs has differed, or this error has occurred.")
            long rounds,

            @Doc("The time of the last such round.") Instant lastAt) {
        Difference seenIn(long allRounds, Instant last) {
            return new Difference(
                    at,
                    group,
                    liveRevision,
                    shadowRevision,
                    priorityScale,
                    error,
                    changedJobs,
                    changes,
                    allRounds,
                    last);
        }

        Difference listing(int count, List<ChangedJob> jobs) {
            return new Difference(
                    at, group, liveRevision, shadowRevision, priorityScale, error, count, jobs, rounds, lastAt);
        }

        Difference cutTo(long mostJobs) {
            return listing(changedJobs, changes.stream().limit(mostJobs).toList());
        }
    }

    public record ChangedJob(String job, @Nullable String tenant, List<DecisionBody> live, List<DecisionBody> shadow) {}

    public ShadowStatus cutTo(long mostJobs) {
        return new ShadowStatus(
                folders,
                revision,
                failure,
                rounds,
                latest,
                differences.stream()
                        .map(difference -> difference.cutTo(mostJobs))
                        .toList());
    }
}
