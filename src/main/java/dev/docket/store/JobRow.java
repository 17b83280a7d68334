package dev.docket.store;

import dev.docket.model.JobOutcome;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job's row.
 *
 * @param submitted the job as it was submitted, which never changes
 * @param ended 0 until it ends, and then its place among the ended
 * @param payloadSeq the last log entry that carries its payload, or 0; null if it has no payload
 * @param keys those of the log entry with which it has ended
 */
public record JobRow(
        String id,
        long submittedPosition,
        @Nullable String tenant,
        String kind,
        String submitted,
        long snapshotPosition,
        String state,
        String spec,
        @Nullable String decision,
        int runs,
        @Nullable Instant stopBy,
        @Nullable Instant endedAt,
        long ended,
        @Nullable JobOutcome outcome,
        @Nullable Long payloadSeq,
        @Nullable SearchKeys keys) {

    static JobRow read(ResultSet row) throws SQLException {
        return new JobRow(
                row.getString("id"),
                row.getLong("submitted_position"),
                row.getString("tenant"),
                row.getString("kind"),
                row.getString("submitted"),
                row.getLong("snapshot_position"),
                row.getString("state"),
                row.getString("spec"),
                row.getString("decision"),
                row.getInt("runs"),
                Sql.time(row, "stop_by"),
                Sql.time(row, "ended_at"),
                row.getLong("ended"),
                row.getLong("ended") == 0 ? null : EndedRow.outcomeOf(row),
                row.getObject("payload_seq", Long.class),
                SearchKeys.read(row));
    }
}
