package dev.docket.live;

import dev.docket.live.ShadowRules.Outcome;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What has become of the rounds that were offered to the shadow rules: in all, and under the two revisions last compared. */
final class ShadowCounts {

    private final Map<Outcome, Long> all = new EnumMap<>(Outcome.class);
    private final Map<Outcome, Long> latest = new EnumMap<>(Outcome.class);
    private List<String> revisions = List.of();

    synchronized void compared(String liveRevision, String shadowRevision, Outcome outcome) {
        if (!revisions.equals(List.of(liveRevision, shadowRevision))) {
            revisions = List.of(liveRevision, shadowRevision);
            latest.clear();
        }
        count(outcome);
    }

    synchronized void count(Outcome outcome) {
        all.merge(outcome, 1L, Long::sum);
        latest.merge(outcome, 1L, Long::sum);
    }

    synchronized long of(Outcome outcome) {
        return all.getOrDefault(outcome, 0L);
    }

    synchronized ShadowStatus.Counts all() {
        return counts(all);
    }

    synchronized ShadowStatus.@Nullable Latest latest() {
        return revisions.isEmpty() ? null : new ShadowStatus.Latest(revisions.get(0), revisions.get(1), counts(latest));
    }

    private static ShadowStatus.Counts counts(Map<Outcome, Long> rounds) {
        return new ShadowStatus.Counts(
                rounds.getOrDefault(Outcome.SAME, 0L),
                rounds.getOrDefault(Outcome.DIFFERENT, 0L),
                rounds.getOrDefault(Outcome.FAILED, 0L),
                rounds.getOrDefault(Outcome.DROPPED, 0L));
    }
}
