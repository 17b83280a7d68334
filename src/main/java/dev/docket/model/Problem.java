package dev.docket.model;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One mistake in the input.
 *
 * @param file null if the input has no name
 * @param line from 1, or 0 if unknown
 * @param path such as {@code jobs[3].resources.cpu}; empty for the whole document
 */
public record Problem(@Nullable String file, int line, String path, String message) {
    /** A problem found after reading, when only its path in the snapshot is known. */
    public static Problem at(String path, String message) {
        return new Problem(null, 0, path, message);
    }

    @Override
    public String toString() {
        String place = file == null ? (line > 0 ? "line " + line : "") : (line > 0 ? file + ":" + line : file);
        return Stream.of(place, path, message).filter(part -> !part.isEmpty()).collect(Collectors.joining(": "));
    }
}
