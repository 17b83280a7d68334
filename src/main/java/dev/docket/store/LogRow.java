package dev.docket.store;

import org.jspecify.annotations.Nullable;

/**
 * An entry of a group's log, as the JSON that clients get, and what else the log can be filtered by.
 *
 * @param keys null for an entry of format 1
 */
public record LogRow(
        long seq,
        String job,
        @Nullable String tenant,

        @Nullable SearchKeys keys,
        String entry) {}
