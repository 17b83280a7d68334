package dev.docket.store;

/** An entry of a group's log, as the JSON that clients get. */
public record LogRow(long seq, String job, String entry) {}
