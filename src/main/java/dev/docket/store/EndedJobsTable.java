package dev.docket.store;

import dev.docket.api.JobStage;
import dev.docket.api.LeftOut;
import dev.docket.model.JobOutcome;
import dev.docket.model.Kind;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Searches the rows of one group's ended jobs. A search may go through all of them, so it is not for a group's own thread. */
public final class EndedJobsTable {
    /**
     * How many jobs have ended in one way.
     *
     * @param searchable false for jobs that ended under format 1, and of which the search cannot tell whether they match
     */
    public record Count(JobStage state, JobOutcome outcome, boolean searchable, long jobs) {}

    private final Sql sql;
    private final String group;

    EndedJobsTable(Sql sql, String group) {
        this.sql = sql;
        this.group = group;
    }

    /** Of the jobs that had ended by then, whatever states and outcome the search asks for. One way may come more than once. */
    public List<Count> counts(JobSearch search, Instant by) {
        Where keys = byKeys(search);
        Where where = byColumns(search, by).and(keys.or("terms IS NULL"));
        return sql.query(
                "SELECT state, outcome, searchable, COUNT(*) AS jobs FROM (SELECT state, outcome, COALESCE(%s, FALSE) AS searchable FROM docket_jobs WHERE %s) AS found GROUP BY state, outcome, searchable"
                        .formatted(keys.sql(), where.sql()),
                row -> new Count(
                        JobStage.valueOf(row.getString("state").toUpperCase(Locale.ROOT)),
                        EndedRow.outcomeOf(row),
                        row.getBoolean("searchable"),
                        row.getLong("jobs")),
                keys.values(where.values()));
    }

    /** The jobs that had ended by then, the last to end first. */
    public List<JobRow> page(JobSearch search, Instant by, long skipped, int limit) {
        Where where = byColumns(search, by).and(byKeys(search));
        if (!search.states().isEmpty()) {
            where.and(
                    "state IN (?" + ", ?".repeat(search.states().size() - 1) + ")",
                    search.states().stream().map(JobStage::word).toArray());
        }
        if (search.outcome() != null) {
            where.and(
                    "COALESCE(outcome, CASE state WHEN 'finished' THEN 'succeeded' WHEN 'cancelled' THEN 'cancelled' ELSE 'failed' END) = ?",
                    search.outcome().word());
        }
        return sql.query(
                "SELECT * FROM docket_jobs WHERE " + where.sql()
                        + " ORDER BY group_name DESC, ended DESC LIMIT ? OFFSET ?",
                JobRow::read,
                where.values(limit, skipped));
    }

    private Where byColumns(JobSearch search, Instant by) {
        return new Where()
                .and("group_name = ? AND ended > 0 AND ended_at <= ?", group, by)
                .and(search.byColumns("id"))
                .andEqual("kind", LeftOut.ifNull(search.kind(), Kind::word));
    }

    /** Without what the rows of format 1 have in columns too. */
    private static Where byKeys(JobSearch search) {
        return search.toBuilder()
                .kind(null)
                .states(Set.of())
                .outcome(null)
                .build()
                .byKeys("id");
    }
}
