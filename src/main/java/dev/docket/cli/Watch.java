package dev.docket.cli;

import dev.docket.document.Input;
import dev.docket.document.Limits;
import dev.docket.engine.Folder;
import dev.docket.engine.RuleFiles;
import dev.docket.model.BadInput;
import dev.docket.policytest.PolicyTests;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/**
 * Waits for files to change. It compares content, so editors' renames, swapped links and network folders, which defeat
 * timestamps or file system events, are all the same to it.
 */
final class Watch {
    private static final Duration PAUSE = Duration.ofMillis(250);

    /** The bytes of each file by name, or why they cannot be read. */
    private record Content(Map<String, ByteBuffer> files, String fault) {
        static Content of(Path path) {
            Map<String, ByteBuffer> files = new HashMap<>();
            try {
                if (Files.isDirectory(path)) {
                    Folder.read(path, Content::isRulesOrTests, Limits.MAX_BYTES)
                            .forEach((name, bytes) -> files.put(name, ByteBuffer.wrap(bytes)));
                } else if (Files.isRegularFile(path)) {
                    files.put("", ByteBuffer.wrap(Input.of(path).bytes()));
                } else {
                    return new Content(Map.of(), "missing");
                }
                return new Content(files, "");
            } catch (BadInput e) {
                return new Content(Map.of(), String.valueOf(e.getMessage()));
            }
        }

        private static boolean isRulesOrTests(String name) {
            return PolicyTests.isTestFile(name) || RuleFiles.isRuleFile(name);
        }
    }

    private final Map<Path, Content> known = new HashMap<>();

    /** Notes a file, or the rules and tests under a folder. Call it before reading them, and no edit can be missed. */
    void add(Path path) {
        known.computeIfAbsent(path, Content::of);
    }

    /** Returns once something differs and has then kept still for a moment, so that files saved together count once. */
    void awaitChange() throws InterruptedException {
        Map<Path, Content> previous = known;
        while (true) {
            Thread.sleep(PAUSE.toMillis());
            Map<Path, Content> present = new HashMap<>();
            known.keySet().forEach(path -> present.put(path, Content.of(path)));
            if (!present.equals(known) && present.equals(previous)) {
                return;
            }
            previous = present;
        }
    }
}
