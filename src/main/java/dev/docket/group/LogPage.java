package dev.docket.group;

import dev.docket.format.GroupBodies;
import dev.docket.output.Json;
import dev.docket.store.GroupRow;
import dev.docket.store.LogRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some entries of a group's log.
 *
 * @param upTo the number of the last entry that was looked at
 * @param last the number of the log's last entry
 */
public record LogPage(List<LogRow> entries, long upTo, long last) {
    public String toJson() {
        return Json.text(this, (page, json) -> {
            json.writeArrayFieldStart("decisions");
            for (LogRow row : entries) {
                json.writeRawValue(row.entry());
            }
            json.writeEndArray();
            if (upTo < last) {
                json.writeNumberField("next", upTo);
            }
            json.writeNumberField("last", last);
        });
    }

    /** {@code after} is 0 for the oldest that is kept. Throws {@link Denial} if that would skip any. */
    static LogPage of(Visit visit, long after, @Nullable String job, int limit) {
        visit.group().requireExists();
        GroupRow row = visit.group().row;
        long from = after == 0 ? row.droppedSeq : after;
        if (from < row.droppedSeq || from > row.lastSeq) {
            throw gone(after, row);
        }
        // A filter looks at so many at a time, as the group's changes wait meanwhile.
        long upTo = Math.min(row.lastSeq, from + (job == null ? limit : 20_000));
        boolean none =
                from == upTo || (job != null && GroupBodies.faultOfName(job).isPresent());
        List<LogRow> entries = none ? List.of() : visit.tables().log(from, upTo, job, limit);
        if (job == null && entries.size() != upTo - from) {
            // Another server has just dropped some.
            throw gone(after, row);
        }
        return new LogPage(
                entries, entries.size() == limit ? entries.get(limit - 1).seq() : upTo, row.lastSeq);
    }

    private static Denial gone(long after, GroupRow row) {
        return new Denial(
                Denial.Cause.GONE,
                "The log cannot go on after %d: it now holds what came after %d, up to %d. Read the group's lastSeq, then its jobs, and go on from there."
                        .formatted(after, row.droppedSeq, row.lastSeq));
    }
}
