package dev.docket.store;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The payloads of one group's jobs. They are kept apart, so that neither a job's row nor the log grows with them. */
public final class PayloadTable {
    /** The {@code lastSeq} of a payload whose job is still kept. */
    public static final long JOB_IS_KEPT = Long.MAX_VALUE;

    /** It belongs to the entries about the job that come after {@code afterSeq}, up to {@code lastSeq}. */
    public record Row(String job, long afterSeq, long lastSeq, String payload) {}

    private final Sql sql;
    private final String group;

    PayloadTable(Sql sql, String group) {
        this.sql = sql;
        this.group = group;
    }

    /** Those of the jobs' entries from one seq to another. There is at least one job. */
    public List<Row> read(Collection<String> jobs, long firstSeq, long lastSeq) {
        return sql.query(
                "SELECT job_key, after_seq, last_seq, payload FROM docket_payloads WHERE job_key IN (?"
                        + ", ?".repeat(jobs.size() - 1) + ") AND last_seq >= ? AND after_seq < ?",
                row -> new Row(
                        row.getString(1).substring(keyOf("").length()),
                        row.getLong(2),
                        row.getLong(3),
                        row.getString(4)),
                Stream.concat(jobs.stream().map(this::keyOf), Stream.of(firstSeq, lastSeq))
                        .toArray());
    }

    public void add(Collection<Row> rows) {
        sql.updateEach(
                "INSERT INTO docket_payloads (job_key, after_seq, last_seq, group_name, payload) VALUES (?, ?, ?, ?, ?)",
                rows,
                row -> Sql.values(keyOf(row.job()), row.afterSeq(), row.lastSeq(), group, row.payload()));
    }

    /** Comes before the ended jobs at these places are dropped. Each payload stays if an entry after {@code droppedSeq} carries it. */
    void leaveToTheLog(long after, long upTo, long droppedSeq) {
        List<Map.Entry<String, Long>> jobs = sql.query(
                "SELECT id, payload_seq FROM docket_jobs WHERE group_name = ? AND ended > ? AND ended <= ? AND payload_seq IS NOT NULL",
                row -> Map.entry(keyOf(row.getString(1)), row.getLong(2)),
                group,
                after,
                upTo);
        sql.updateEach(
                "DELETE FROM docket_payloads WHERE job_key = ? AND last_seq = ?",
                jobs.stream().filter(job -> job.getValue() <= droppedSeq).toList(),
                job -> Sql.values(job.getKey(), JOB_IS_KEPT));
        sql.updateEach(
                "UPDATE docket_payloads SET last_seq = ? WHERE job_key = ? AND last_seq = ?",
                jobs.stream().filter(job -> job.getValue() > droppedSeq).toList(),
                job -> Sql.values(job.getValue(), job.getKey(), JOB_IS_KEPT));
    }

    /** Drops those that only these entries of the log have needed. */
    public void drop(long afterSeq, long upTo) {
        sql.update(
                "DELETE FROM docket_payloads WHERE group_name = ? AND last_seq > ? AND last_seq <= ?",
                group,
                afterSeq,
                upTo);
    }

    /** A group's name has no slash. */
    private String keyOf(String job) {
        return group + "/" + job;
    }
}
