package dev.docket.store;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Queries over all groups. */
public final class Directory {
    /** A group at a glance. */
    public record Entry(String name, long lastSeq, @Nullable Instant dueAt, Tally tally) {}

    private Directory() {}

    /** By name. */
    public static List<Entry> groups(Sql sql) {
        List<Entry> groups = sql.query(
                "SELECT name, last_seq, due_at, waiting, running, stopping, failing FROM docket_groups WHERE settings IS NOT NULL",
                row -> new Entry(
                        row.getString("name"),
                        row.getLong("last_seq"),
                        Sql.time(row, "due_at"),
                        new Tally(
                                row.getInt("waiting"),
                                row.getInt("running"),
                                row.getInt("stopping"),
                                row.getBoolean("failing"))));
        return groups.stream().sorted(Comparator.comparing(Entry::name)).toList();
    }

    /** By the group's name. */
    public static Map<String, String> settings(Sql sql) {
        return sql
                .query(
                        "SELECT name, settings FROM docket_groups WHERE settings IS NOT NULL",
                        row -> Map.entry(row.getString(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
