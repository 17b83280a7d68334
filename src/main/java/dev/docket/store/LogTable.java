package dev.docket.store;

import dev.docket.api.LeftOut;
import java.util.List;

/** The rows of one group's log. */
public final class LogTable {
    private final Sql sql;
    private final String group;

    LogTable(Sql sql, String group) {
        this.sql = sql;
        this.group = group;
    }

    /** The oldest of the entries after {@code after} and up to {@code upTo}. An entry without keys is tested only by its job and tenant. */
    public List<LogRow> read(long after, long upTo, JobSearch search, int limit) {
        return read(after, upTo, search, "group_name, seq", limit);
    }

    /** Like {@link #read}, but the newest, and those first. */
    public List<LogRow> readBackwards(long after, long upTo, JobSearch search, int limit) {
        return read(after, upTo, search, "group_name DESC, seq DESC", limit);
    }

    private List<LogRow> read(long after, long upTo, JobSearch search, String order, int limit) {
        Where where = new Where()
                .and("group_name = ? AND seq > ? AND seq <= ?", group, after, upTo)
                .and(search.byColumns("job"))
                .and(search.byKeys("job").or("terms IS NULL"));
        return sql.query(
                "SELECT seq, job, tenant, nodes, terms, entry FROM docket_log WHERE " + where.sql() + " ORDER BY "
                        + order + " LIMIT ?",
                row -> new LogRow(
                        row.getLong("seq"),
                        row.getString("job"),
                        row.getString("tenant"),
                        SearchKeys.read(row),
                        row.getString("entry")),
                where.values(limit));
    }

    public void append(List<LogRow> entries) {
        sql.updateEach(
                "INSERT INTO docket_log (group_name, seq, job, tenant, nodes, terms, entry) VALUES (?, ?, ?, ?, ?, ?, ?)",
                entries,
                entry -> Sql.values(
                        group,
                        entry.seq(),
                        entry.job(),
                        entry.tenant(),
                        LeftOut.ifNull(entry.keys(), SearchKeys::nodes),
                        LeftOut.ifNull(entry.keys(), SearchKeys::terms),
                        entry.entry()));
    }

    public void drop(long after, long upTo) {
        sql.update("DELETE FROM docket_log WHERE group_name = ? AND seq > ? AND seq <= ?", group, after, upTo);
    }
}
