package dev.docket.engine;

/**
 * Where a rule is written.
 *
 * @param file as {@link RuleFiles#path} shows it
 * @param line from 1
 */
public record RuleSource(String name, String file, int line) {}
