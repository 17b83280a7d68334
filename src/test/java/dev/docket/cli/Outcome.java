package dev.docket.cli;

/** What a finished command left behind. */
public record Outcome(int exitCode, String out, String err) {}
