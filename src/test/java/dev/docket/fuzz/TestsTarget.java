package dev.docket.fuzz;

import dev.docket.policytest.PolicyTests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Policy test files are read or refused. They lie alone in a folder, and paths that leave it are not followed. */
public final class TestsTarget {
    private static final Path FOLDER = Path.of("alone").toAbsolutePath();
    private static final Path FILE = FOLDER.resolve("fuzz.test.yaml");

    private static final class Outside extends RuntimeException {}

    private TestsTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) throws IOException {

        Files.createDirectories(FOLDER);
        Files.write(FILE, bytes);
        try {
            Readings.unlessRefused(() -> PolicyTests.readAll(List.of(FILE), TestsTarget::requireInside));
        } catch (Outside passedOver) {
            // What lies there is not the fuzzer's to read.
        }
    }

    private static void requireInside(Path reference) {
        if (!reference.normalize().startsWith(FOLDER)) {
            throw new Outside();
        }
    }
}
