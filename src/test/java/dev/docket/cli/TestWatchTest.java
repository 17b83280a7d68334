package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Shipped;
import dev.docket.model.BadRules;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TestWatchTest {
    @TempDir
    Path folder;

    private final BlockingQueue<String> runs = new LinkedBlockingQueue<>();

    /** Hands over the output of each run once the command is watching again. */
    private final ByteArrayOutputStream out = new ByteArrayOutputStream() {
        @Override
        public void flush() {
            if (toString(UTF_8).contains("Watching")) {
                runs.add(toString(UTF_8));
                reset();
            }
        }
    };

    @Test
    void followsRulesTestsAndWhatTheyNameThroughErrorsAndRenames() throws Exception {
        save("rules/mine.drl", "// sound");
        save("rules/a.test.yaml", "tests: {snapshot: ../cluster.yaml, expect: {job: j, action: start}}");
        InProcess docket = docket().writingTo(out).compilingWith(files -> {
            if (files.texts().containsValue("// broken")) {
                throw new BadRules("broken");
            }
            return Shipped.RULEBOOK;
        });
        Thread watching = new Thread(() -> docket.run("test", "--watch", "--add-rules", folder.resolve("rules")));
        watching.start();
        try {
            assertThat(nextRun()).as("the snapshot is missing").doesNotContain("passed");
            save("cluster.yaml", "{nodes: {name: n}, jobs: {id: j}}");
            assertThat(nextRun()).contains("1 passed, 0 failed");
            save("rules/mine.drl", "// broken");
            assertThat(nextRun()).doesNotContain("passed");
            save("rules/mine.drl", "// sound");
            assertThat(nextRun()).contains("1 passed, 0 failed");
            save("rules/b.test.yaml", "tests: {snapshot: ../cluster.yaml, expect: []}");
            assertThat(nextRun()).contains("1 passed, 1 failed");
        } finally {
            watching.interrupt();
            watching.join();
        }
    }

    private String nextRun() throws InterruptedException {
        return runs.poll(2, TimeUnit.MINUTES);
    }

    /** As editors do: a draft, then a rename. */
    private void save(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        Files.move(Files.writeString(file.resolveSibling(".draft"), text), file, StandardCopyOption.ATOMIC_MOVE);
    }
}
