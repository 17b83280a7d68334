package dev.docket.group;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.HistoryPage;
import dev.docket.api.LeftOut;
import dev.docket.document.Durations;
import dev.docket.format.GroupSettings;
import dev.docket.group.state.Denial;
import dev.docket.history.Checkpoint;
import dev.docket.history.Commit;
import dev.docket.history.GroupTrace;
import dev.docket.history.PastGroup;
import dev.docket.model.Snapshot;
import dev.docket.store.Database;
import dev.docket.store.GroupRow;
import dev.docket.store.GroupTables;
import dev.docket.store.HistoryTables.Segment;
import dev.docket.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What the database has of one group's past, as of when this is made. It is read while the group goes on. The constructor and every
 * method throw {@link Denial} and {@link Unavailable}.
 */
public final class StoredHistory {
    /**
     * A group as it was.
     *
     * @param policy its policy document
     * @param revision of the rules that were in force
     */
    public record Moment(Snapshot snapshot, JsonNode policy, String revision) {}

    private static final int COMMITS_A_PAGE = 2_000;

    /** A caller's clock may be a little ahead. */
    private static final Duration SKEW = Duration.ofMinutes(1);

    private final Database database;
    final String group;
    private final GroupRow row;
    final List<Segment> segments;
    final Duration length;
    final Instant now;

    StoredHistory(Database database, String group, Instant clock) {
        this.database = database;
        this.group = group;
        row = read(GroupTables::row).filter(found -> found.settings != null).orElseThrow(() -> Denial.noGroup(group));
        segments = read(tables -> tables.history().segments()).stream()
                .filter(segment -> segment.version() <= row.version)
                .toList();
        length = GroupSettings.stored(Objects.requireNonNull(row.settings)).keptHistory();
        now = Collections.max(List.of(clock.truncatedTo(ChronoUnit.MILLIS), row.changedAt));
    }

    /** What the round that logged this entry decided on. For an entry that a call logged, that is the round after the call. */
    public Moment atEntry(long seq) {
        return atEntry(seq, /* beforeItsCalls= */ false);
    }

    /** The group before the calls that led to that round, and so with any job that they have ended. */
    public Moment beforeEntry(long seq) {
        return atEntry(seq, /* beforeItsCalls= */ true);
    }

    private Moment atEntry(long seq, boolean beforeItsCalls) {
        if (seq < 1 || seq > row.lastSeq) {
            throw new Denial(
                    Denial.Cause.NOT_FOUND,
                    "The log of group %s has no entry %d; its last is %d.".formatted(group, seq, row.lastSeq));
        }
        Segment segment = lastThat(each -> each.lastSeq() < seq).orElseThrow(() -> gone("entry " + seq));
        PastGroup past = new PastGroup(Checkpoint.read(checkpointOf(segment)));
        for (Commit commit : commitsOf(segment)) {
            if (commit.lastSeq() >= seq) {
                requireKept(commit.time(), "entry " + seq);
                past.apply(beforeItsCalls ? List.of() : commit.changes(), commit.time());
                return new Moment(past.snapshot(commit.time()), past.settings().document(), commit.revision());
            }
            past.apply(commit);
        }
        throw gone("entry " + seq);
    }

    /** The group after all that had happened by then. */
    public Moment atTime(Instant time) {
        if (time.isAfter(now.plus(SKEW))) {
            throw new Denial(Denial.Cause.MALFORMED, "%s has not come yet; it is now %s.".formatted(time, now));
        }
        requireKept(time, time.toString());
        Segment segment = lastThat(each -> !each.takenAt().isAfter(time)).orElseThrow(() -> gone(time.toString()));
        PastGroup past = new PastGroup(Checkpoint.read(checkpointOf(segment)));
        String revision = "";
        for (Commit commit : commitsOf(segment)) {
            if (commit.time().isAfter(time)) {
                break;
            }
            past.apply(commit);
            revision = commit.revision();
        }
        return new Moment(past.snapshot(time), past.settings().document(), revision);
    }

    /** {@code since} is null for all that is kept, and {@code after} for the first page. */
    public HistoryPage page(@Nullable Duration since, @Nullable Long after) {
        return page(since, after, Long.MAX_VALUE);
    }

    /** As much of the history as this server has the memory to replay. Empty if that has no job. */
    public Optional<Trace> trace(@Nullable Duration since) {
        // A replay takes several bytes for each character.
        long affordable = Runtime.getRuntime().maxMemory() / 12;
        return segments.isEmpty()
                ? Optional.empty()
                : Optional.of(GroupTrace.read(after -> page(since, after, affordable)))
                        .filter(trace -> !trace.jobs().isEmpty());
    }

    private HistoryPage page(@Nullable Duration since, @Nullable Long after, long mostCharacters) {
        if (segments.isEmpty()) {
            throw gone("its past");
        }
        List<String> warnings = new ArrayList<>();
        Instant wanted = now.minus(Objects.requireNonNullElse(since, length));
        Instant from = Collections.max(List.of(wanted, oldest()));
        Segment first = lastThat(each -> !each.takenAt().isAfter(from)).orElseThrow();
        Segment affordable = segments.stream()
                .filter(each ->
                        each.version() >= first.version() && row.historySize - each.sizeBefore() <= mostCharacters)
                .findFirst()
                .orElse(segments.get(segments.size() - 1));
        if (!affordable.equals(first)) {
            warnings.add("the server has the memory only for the history since " + affordable.takenAt());
        } else if (since != null && from.isAfter(wanted)) {
            warnings.add("the history goes back only to %s, which is less than the %s asked for"
                    .formatted(from, Durations.text(since)));
        }
        long next = after == null ? affordable.version() : after + 1;
        long last = Math.min(row.version, next + COMMITS_A_PAGE - 1);
        return new HistoryPage(
                affordable.equals(first) ? from : affordable.takenAt(),
                now,
                after == null ? checkpointOf(affordable) : null,
                commits(next, last),
                LeftOut.ifEqual(last, row.version),
                warnings);
    }

    Optional<Segment> lastThat(Predicate<Segment> wanted) {
        return segments.stream().filter(wanted).reduce((earlier, later) -> later);
    }

    String checkpointOf(Segment segment) {
        return read(tables -> tables.history().checkpoint(segment.version())).orElseThrow(this::justDropped);
    }

    List<Commit> commitsOf(Segment segment) {
        return commits(segment.version(), lastVersionOf(segment)).stream()
                .map(Commit::read)
                .toList();
    }

    long lastVersionOf(Segment segment) {
        return after(segment).map(next -> next.version() - 1).orElse(row.version);
    }

    /** In characters. */
    long sizeOf(Segment segment) {
        return after(segment).map(Segment::sizeBefore).orElse(row.historySize) - segment.sizeBefore();
    }

    private Optional<Segment> after(Segment segment) {
        return segments.stream()
                .filter(each -> each.version() > segment.version())
                .findFirst();
    }

    /** Every version of the group has a commit, so a missing one shows. */
    private List<String> commits(long from, long to) {
        List<String> commits = read(tables -> tables.history().commits(from, to));
        if (commits.size() != to - from + 1) {
            throw justDropped();
        }
        return commits;
    }

    private void requireKept(Instant time, String what) {
        if (time.isBefore(now.minus(length))) {
            throw gone(what);
        }
    }

    Instant oldest() {
        return Collections.max(List.of(now.minus(length), segments.get(0).takenAt()));
    }

    Denial gone(String what) {
        return new Denial(
                Denial.Cause.GONE,
                length.isZero()
                        ? "Group %s keeps no history, as its keep.history is 0.".formatted(group)
                        : segments.isEmpty()
                                ? "Group %s has no history yet.".formatted(group)
                                : "The history of group %s does not go back to %s: it begins at %s, and keep.history is %s."
                                        .formatted(group, what, oldest(), Durations.text(length)));
    }

    private Denial justDropped() {
        return new Denial(
                Denial.Cause.GONE,
                "Group %s no longer has that part of its history. Ask for a shorter time.".formatted(group));
    }

    private <T> T read(Function<GroupTables, T> query) {
        return database.read(sql -> query.apply(new GroupTables(sql, group)));
    }
}
