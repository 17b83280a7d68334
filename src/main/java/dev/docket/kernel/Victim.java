package dev.docket.kernel;

/** A running job that may be evicted, with what the rules say it is worth. */
public record Victim(int job, double importance, Rank cost) {}
