package dev.docket.group;

import dev.docket.api.console.PastBody.Round;
import dev.docket.api.console.PastBody.Rounds;
import dev.docket.history.Commit;
import dev.docket.store.HistoryTables.Segment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds a round of a history, and its neighbours. It passes over the rounds in which nothing has changed. */
public final class PastRounds {
    private final StoredHistory history;
    private final Map<Integer, List<Round>> bySegment = new HashMap<>();

    public PastRounds(StoredHistory history) {
        this.history = history;
    }

    /** For an entry that the history has. */
    public Rounds around(long seq) {
        int segment = lastSegmentThat(each -> each.lastSeq() < seq);
        List<Round> rounds = roundsOf(segment);
        int at = IntStream.range(0, rounds.size())
                .filter(i -> rounds.get(i).lastSeq() >= seq)
                .findFirst()
                .orElseThrow();
        return new Rounds(
                at > 0 ? ifKept(rounds.get(at - 1)) : lastThat(segment - 1, any -> true),
                rounds.get(at),
                at + 1 < rounds.size() ? rounds.get(at + 1) : firstThat(segment + 1, any -> true));
    }

    /** For a time that the history has. The rounds of one instant count as one. */
    public Rounds around(Instant time) {
        int segment = lastSegmentThat(each -> !each.takenAt().isAfter(time));
        Round shown = lastThat(segment, round -> !round.time().isAfter(time));
        return new Rounds(
                shown == null ? null : lastThat(segment, round -> round.time().isBefore(shown.time())),
                shown,
                firstThat(segment, round -> round.time().isAfter(time)));
    }

    private @Nullable Round lastThat(int fromSegment, Predicate<Round> wanted) {
        for (int i = fromSegment; i >= 0; i--) {
            Optional<Round> found = roundsOf(i).stream().filter(wanted).reduce((earlier, later) -> later);
            if (found.isPresent()) {
                return ifKept(found.get());
            }
        }
        return null;
    }

    private @Nullable Round firstThat(int fromSegment, Predicate<Round> wanted) {
        return IntStream.range(fromSegment, history.segments.size())
                .boxed()
                .flatMap(i -> roundsOf(i).stream())
                .filter(wanted)
                .findFirst()
                .orElse(null);
    }

    private @Nullable Round ifKept(Round round) {
        return round.time().isBefore(history.oldest()) ? null : round;
    }

    private int lastSegmentThat(Predicate<Segment> wanted) {
        return history.segments.indexOf(history.lastThat(wanted).orElseThrow());
    }

    private List<Round> roundsOf(int index) {
        return bySegment.computeIfAbsent(index, unused -> {
            Segment segment = history.segments.get(index);
            List<Round> rounds = new ArrayList<>();
            long seq = segment.lastSeq();
            for (Commit commit : history.commitsOf(segment)) {
                if (commit.lastSeq() > seq
                        || !commit.changes().isEmpty()
                        || !commit.decided().isEmpty()) {
                    rounds.add(new Round(commit.time(), commit.lastSeq() - seq, commit.lastSeq()));
                }
                seq = commit.lastSeq();
            }
            return rounds;
        });
    }
}
