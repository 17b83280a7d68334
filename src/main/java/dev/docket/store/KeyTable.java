package dev.docket.store;

import dev.docket.api.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The idempotency keys of one group, each with the ids of its jobs. */
public final class KeyTable {
    private static final Duration KEPT = Duration.ofHours(24);

    private final Sql sql;
    private final String group;

    KeyTable(Sql sql, String group) {
        this.sql = sql;
        this.group = group;
    }

    /** Empty if the key is new, or has lapsed. */
    public Optional<List<String>> idsOf(String key, Instant now) {
        return sql
                .query(
                        "SELECT used_at, ids FROM docket_keys WHERE group_name = ? AND key_hash = ?",
                        row -> Map.entry(Instant.ofEpochMilli(row.getLong(1)), row.getString(2)),
                        group,
                        key)
                .stream()
                .filter(use -> use.getKey().isAfter(now.minus(KEPT)))
                .map(use -> List.of(Json.read(use.getValue(), String[].class)))
                .findFirst();
    }

    /** Also drops the keys that have lapsed. */
    public void add(Map<String, List<String>> keys, Instant now) {
        if (!keys.isEmpty()) {
            sql.update("DELETE FROM docket_keys WHERE group_name = ? AND used_at <= ?", group, now.minus(KEPT));
            sql.updateEach(
                    "INSERT INTO docket_keys (group_name, key_hash, used_at, ids) VALUES (?, ?, ?, ?)",
                    keys.entrySet(),
                    key -> Sql.values(group, key.getKey(), now, Json.text(key.getValue())));
        }
    }
}
