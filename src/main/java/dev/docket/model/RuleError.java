package dev.docket.model;

import java.util.Comparator;

/**
 * One mistake in a rule file.
 *
 * @param line from 1
 * @param column from 1, in characters
 * @param excerpt the line as written and, below it, carets under the mistake
 */
public record RuleError(String file, int line, int column, String message, String excerpt) {
    static final Comparator<RuleError> BY_PLACE = Comparator.comparing(RuleError::file)
            .thenComparingInt(RuleError::line)
            .thenComparingInt(RuleError::column)
            .thenComparing(RuleError::message);

    @Override
    public String toString() {
        return file + ":" + line + ":" + column + ": " + message + "\n" + excerpt;
    }
}
