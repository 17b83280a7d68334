package dev.docket.group.calls;

import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.api.LogPage;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.store.GroupRow;
import dev.docket.store.JobSearch;
import dev.docket.store.LogRow;
import dev.docket.store.LogTable;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Reads a group's log, a page at a time. */
final class LogReader {
    /** A filter looks at so many entries for one page, as the group's changes wait meanwhile. */
    private static final int MOST_SCANNED = 20_000;

    /** And reads so many of those at most. */
    private static final int MOST_READ = 5_000;

    private final LogTable table;
    private final GroupRow row;

    LogReader(GroupTransaction transaction) {
        transaction.group().requireExists();
        table = transaction.tables().log();
        row = transaction.group().row;
    }

    /** {@code after} is 0 for the oldest entry that is kept. Throws {@link Denial} if a page of the oldest would skip any. */
    LogPage page(long after, LogFilter filter, int limit) {
        boolean backwards = filter.order() == LogFilter.Order.NEWEST;
        long from = after == 0 || (backwards && after < row.droppedSeq) ? row.droppedSeq : after;
        if (from < row.droppedSeq || from > row.lastSeq) {
            throw gone(after);
        }
        if (filter.since() != null) {
            from = lastBefore(filter.since(), from);
        }
        long to = filter.until() == null ? row.lastSeq : lastBefore(filter.until(), from);
        to = filter.before() == null ? to : Math.max(from, Math.min(to, filter.before() - 1));

        boolean all = filter.jobs().equals(JobSearch.ALL) && !filter.readsEntries();
        long span = Math.min(to - from, all ? limit : MOST_SCANNED);
        int most = filter.readsEntries() ? MOST_READ : limit;
        List<LogRow> rows = span == 0
                ? List.of()
                : backwards
                        ? table.readBackwards(to - span, to, filter.jobs(), most)
                        : table.read(from, from + span, filter.jobs(), most);
        if (all && !backwards && rows.size() != span) {
            // Another server has just dropped some.
            throw gone(after);
        }
        List<LogPage.Entry> entries = rows.stream()
                .flatMap(each -> Stream.of(entryOf(each)).filter(entry -> filter.matches(each, entry)))
                .limit(limit)
                .toList();
        long reached = entries.size() == limit
                ? entries.get(limit - 1).seq()
                : rows.size() == most ? rows.get(most - 1).seq() : backwards ? to - span + 1 : from + span;
        return new LogPage(entries, LeftOut.ifEqual(reached, backwards ? from + 1 : to), row.lastSeq);
    }

    /** By halves, since the log is in order of time. It is {@code least} if no later entry is before that time. */
    private long lastBefore(Instant time, long least) {
        long low = least;
        for (long high = row.lastSeq; low < high; ) {
            long middle = high - (high - low) / 2;
            if (isBefore(middle, time)) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private boolean isBefore(long seq, Instant time) {
        return table.read(seq - 1, seq, JobSearch.ALL, 1).stream()
                .allMatch(each -> entryOf(each).time().isBefore(time));
    }

    private static LogPage.Entry entryOf(LogRow stored) {
        return Json.read(stored.entry(), LogPage.Entry.class);
    }

    private Denial gone(long after) {
        return new Denial(
                Denial.Cause.GONE,
                "The log cannot go on after %d: it now holds what came after %d, up to %d. Read the group's lastSeq, then its jobs, and go on from there."
                        .formatted(after, row.droppedSeq, row.lastSeq));
    }
}
