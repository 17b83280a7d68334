package dev.docket.trace;

import dev.docket.format.Printable;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that is read as a stream, since a trace may be larger than the heap.
 *
 * @param name what messages call it
 */
public record TraceFile(String name, Bytes bytes) {
    /** Opens the stream, which the reader closes. */
    @FunctionalInterface
    public interface Bytes {
        InputStream open() throws IOException;
    }

    public static TraceFile of(Path file) {
        return new TraceFile(file.toString(), () -> {
            if (Files.isDirectory(file)) {
                throw refusal(file, "is a folder, not a file");
            }
            if (Files.isRegularFile(file) && Files.size(file) > TraceLimits.MAX_BYTES) {
                throw refusal(file, TraceLimits.TOO_LARGE);
            }
            return Files.newInputStream(file);
        });
    }

    private static BadInput refusal(Path file, String message) {
        return new BadInput(List.of(new Problem(Printable.of(file.toString()), 0, "", message)));
    }
}
