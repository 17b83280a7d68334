package dev.docket.store;

import dev.docket.api.LeftOut;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one group. Whoever writes any must hold its {@link #lock}. */
public final class GroupTables {
    private final Sql sql;
    private final String group;

    public GroupTables(Sql sql, String group) {
        this.sql = sql;
        this.group = group;
    }

    public LogTable log() {
        return new LogTable(sql, group);
    }

    public PayloadTable payloads() {
        return new PayloadTable(sql, group);
    }

    public EndedJobsTable endedJobs() {
        return new EndedJobsTable(sql, group);
    }

    public KeyTable keys() {
        return new KeyTable(sql, group);
    }

    public HistoryTables history() {
        return new HistoryTables(sql, group);
    }

    /** The group's row as it was last committed, without its lock. */
    public Optional<GroupRow> row() {
        return sql.query("SELECT * FROM docket_groups WHERE name = ?", GroupRow::read, group).stream()
                .findFirst();
    }

    /** 0 if there has never been such a group. */
    public long version() {
        return sql.query("SELECT version FROM docket_groups WHERE name = ?", row -> row.getLong(1), group).stream()
                .findFirst()
                .orElse(0L);
    }

    /** The row as it was last committed, or empty if there is none. It waits for no writer. */
    public Optional<GroupRow> peek() {
        return sql.query("SELECT * FROM docket_groups WHERE name = ?", GroupRow::read, group).stream()
                .findFirst();
    }

    /** Waits for any other writer, and keeps them out until the transaction ends. */
    public GroupRow lock() {
        String select = "SELECT * FROM docket_groups WHERE name = ?";
        List<GroupRow> rows = sql.lock(select, GroupRow::read, group);
        if (rows.isEmpty()) {
            sql.update("INSERT INTO docket_groups (name) VALUES (?) ON CONFLICT DO NOTHING", group);
            rows = sql.lock(select, GroupRow::read, group);
        }
        return rows.get(0);
    }

    public void update(GroupRow row, Tally tally) {
        sql.update(
                """
                UPDATE docket_groups SET settings = ?, last_round = ?, version = ?, removal_version = ?, changed_at = ?,
                    due_at = ?, last_position = ?, last_seq = ?, dropped_seq = ?, last_ended = ?, dropped_ended = ?,
                history_size = ?, checkpoint_due_size = ?, checkpoint_due_at = ?, waiting = ?, running = ?, stopping = ?, failing = ?, mirror_of = ? WHERE name = ?""",
                row.settings,
                row.lastRound,
                row.version,
                row.removalVersion,
                row.changedAt,
                row.dueAt,
                row.lastPosition,
                row.lastSeq,
                row.droppedSeq,
                row.lastEnded,
                row.droppedEnded,
                row.historySize,
                row.checkpointDueSize,
                row.checkpointDueAt,
                tally.waiting(),
                tally.running(),
                tally.stopping(),
                tally.failing(),
                row.mirrorOf,
                group);
    }

    public int countGroups() {
        return sql.query("SELECT COUNT(*) FROM docket_groups WHERE settings IS NOT NULL", row -> row.getInt(1))
                .get(0);
    }

    /** All but the group's own row. */
    public void clear() {
        sql.update("DELETE FROM docket_nodes WHERE group_name = ?", group);
        sql.update("DELETE FROM docket_jobs WHERE group_name = ?", group);
        sql.update("DELETE FROM docket_log WHERE group_name = ?", group);
        sql.update("DELETE FROM docket_usage WHERE group_name = ?", group);
        sql.update("DELETE FROM docket_keys WHERE group_name = ?", group);
        payloads().drop(0, PayloadTable.JOB_IS_KEPT);
        history().clear();
    }

    public List<String> nodesSince(long version) {
        return sql.query(
                "SELECT spec FROM docket_nodes WHERE group_name = ? AND version > ?",
                row -> row.getString(1),
                group,
                version);
    }

    public void removeNodes(Collection<String> names) {
        sql.updateEach(
                "DELETE FROM docket_nodes WHERE group_name = ? AND name = ?", names, name -> Sql.values(group, name));
    }

    public void addNodes(Map<String, String> specs, long version) {
        sql.updateEach(
                "INSERT INTO docket_nodes (group_name, name, version, spec) VALUES (?, ?, ?, ?)",
                specs.entrySet(),
                node -> Sql.values(group, node.getKey(), version, node.getValue()));
    }

    public List<JobRow> unendedJobs() {
        return sql.query("SELECT * FROM docket_jobs WHERE group_name = ? AND ended = 0", JobRow::read, group);
    }

    public List<JobRow> jobsSince(long version) {
        return sql.query(
                "SELECT * FROM docket_jobs WHERE group_name = ? AND version > ?", JobRow::read, group, version);
    }

    public Optional<JobRow> job(String id) {
        return sql.query("SELECT * FROM docket_jobs WHERE group_name = ? AND id = ?", JobRow::read, group, id).stream()
                .findFirst();
    }

    /** In order of submission. {@code states} is not empty. */
    public List<JobRow> jobsAfter(
            long position, List<String> states, @Nullable String tenant, @Nullable String kind, int limit) {
        List<Object> values = new ArrayList<>(List.of(group, position));
        values.addAll(states);
        Stream.of(tenant, kind, limit).filter(Objects::nonNull).forEach(values::add);
        return sql.query(
                "SELECT * FROM docket_jobs WHERE group_name = ? AND submitted_position > ? AND state IN (?"
                        + ", ?".repeat(states.size() - 1) + ")" + (tenant == null ? "" : " AND tenant = ?")
                        + (kind == null ? "" : " AND kind = ?") + " ORDER BY group_name, submitted_position LIMIT ?",
                JobRow::read,
                values.toArray());
    }

    public void addJobs(List<JobRow> jobs, long version) {
        sql.updateEach("""
                INSERT INTO docket_jobs (version, snapshot_position, state, spec, decision, runs, stop_by, ended_at, ended,
                    outcome, nodes, terms, tenant, payload_seq, group_name, id, submitted_position, kind, submitted)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""", jobs, job -> changing(job, version, job.submittedPosition(), job.kind(), job.submitted()));
    }

    public void updateJobs(List<JobRow> jobs, long version) {
        sql.updateEach("""
                UPDATE docket_jobs SET version = ?, snapshot_position = ?, state = ?, spec = ?, decision = ?, runs = ?,
                    stop_by = ?, ended_at = ?, ended = ?, outcome = ?, nodes = ?, terms = ?, tenant = ?, payload_seq = ?
                WHERE group_name = ? AND id = ?""", jobs, job -> changing(job, version));
    }

    /** Empty unless the job has ended and is still kept. */
    public Optional<EndedRow> ended(String id) {
        return sql
                .query(
                        "SELECT " + EndedRow.COLUMNS + " FROM docket_jobs WHERE group_name = ? AND id = ?",
                        row -> row.getLong("ended") == 0 ? Optional.<EndedRow>empty() : Optional.of(EndedRow.read(row)),
                        group,
                        id)
                .stream()
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** In the order in which they ended. {@code after} is not negative. */
    public List<EndedRow> endedBetween(long after, long upTo) {
        return sql.query(
                "SELECT " + EndedRow.COLUMNS
                        + " FROM docket_jobs WHERE group_name = ? AND ended > ? AND ended <= ? ORDER BY group_name, ended",
                EndedRow::read,
                group,
                after,
                upTo);
    }

    /** The log has been dropped up to {@code droppedSeq}. */
    public void dropEndedJobs(long after, long upTo, long droppedSeq) {
        payloads().leaveToTheLog(after, upTo, droppedSeq);
        sql.update("DELETE FROM docket_jobs WHERE group_name = ? AND ended > ? AND ended <= ?", group, after, upTo);
    }

    public List<String> usageSince(long version) {
        return sql.query(
                "SELECT spec FROM docket_usage WHERE group_name = ? AND version > ?",
                row -> row.getString(1),
                group,
                version);
    }

    /** In place of any rows of the same days and accounts. */
    public void putUsage(List<UsageRow> days, long version) {
        sql.updateEach(
                "DELETE FROM docket_usage WHERE group_name = ? AND epoch_day = ? AND account = ?",
                days,
                day -> Sql.values(group, day.epochDay(), day.account()));
        sql.updateEach(
                "INSERT INTO docket_usage (group_name, epoch_day, account, version, spec) VALUES (?, ?, ?, ?, ?)",
                days,
                day -> Sql.values(group, day.epochDay(), day.account(), version, day.spec()));
    }

    /** False if there was none. */
    public boolean dropUsageBefore(long epochDay) {
        String older = " FROM docket_usage WHERE group_name = ? AND epoch_day < ?";
        boolean any = !sql.query("SELECT 1" + older + " LIMIT 1", row -> true, group, epochDay)
                .isEmpty();
        sql.update("DELETE" + older, group, epochDay);
        return any;
    }

    /** The columns that change, then the key, then any others. */
    private @Nullable Object[] changing(JobRow job, long version, @Nullable Object... others) {
        return Stream.concat(
                        Arrays.stream(Sql.values(
                                version,
                                job.snapshotPosition(),
                                job.state(),
                                job.spec(),
                                job.decision(),
                                job.runs(),
                                job.stopBy(),
                                job.endedAt(),
                                job.ended(),
                                job.outcome() == null ? null : job.outcome().word(),
                                LeftOut.ifNull(job.keys(), SearchKeys::nodes),
                                LeftOut.ifNull(job.keys(), SearchKeys::terms),
                                job.tenant(),
                                job.payloadSeq(),
                                group,
                                job.id())),
                        Arrays.stream(others))
                .toArray();
    }
}
