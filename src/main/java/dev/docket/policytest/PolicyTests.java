package dev.docket.policytest;

import dev.docket.document.Limits;
import dev.docket.engine.Folder;
import dev.docket.model.BadInput;
import dev.docket.model.Printable;
import dev.docket.model.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Finds and reads test files. */
public final class PolicyTests {
    private PolicyTests() {}

    /**
     * The files named, and every {@code *.test.yaml} or {@code *.test.yml} under the folders named, each once.
     * Hidden files and folders are not searched.
     *
     * @throws BadInput for paths that are missing or cannot be searched
     */
    public static List<Path> find(List<Path> paths) {
        Map<Path, Path> byRealPath = new LinkedHashMap<>();
        List<Problem> problems = new ArrayList<>();
        for (Path path : paths) {
            try {
                for (Path file : Files.isDirectory(path) ? under(path) : List.of(path)) {
                    byRealPath.putIfAbsent(file.toRealPath(), file);
                }
            } catch (BadInput e) {
                problems.addAll(e.problems());
            } catch (IOException e) {
                String message =
                        Files.exists(path) ? "cannot be searched: " + e.getMessage() : "no such file or folder";
                problems.add(new Problem(Printable.of(path.toString()), 0, "", Printable.of(message)));
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        return List.copyOf(byRealPath.values());
    }

    /** Throws {@link BadInput} with every error in the file and in those that it refers to. */
    public static List<PolicyTest> read(Path file) {
        return new TestFileReader(file, reference -> {}).read();
    }

    /** The tests of all that {@link #find} finds. Reads on past a bad file, so that one run shows every mistake. */
    public static List<PolicyTest> readAll(List<Path> paths) {
        return readAll(paths, reference -> {});
    }

    /** Likewise, and tells {@code onReference} of each path that a test file names, even if reading then fails. */
    public static List<PolicyTest> readAll(List<Path> paths, Consumer<Path> onReference) {
        List<PolicyTest> tests = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Path file : find(paths)) {
            try {
                tests.addAll(new TestFileReader(file, onReference).read());
            } catch (BadInput e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInput(problems.stream().distinct().toList());
        }
        return tests;
    }

    public static boolean isTestFile(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        return lower.endsWith(".test.yaml") || lower.endsWith(".test.yml");
    }

    private static List<Path> under(Path folder) {
        return Folder.read(folder, PolicyTests::isTestFile, Limits.MAX_BYTES).keySet().stream()
                .map(folder::resolve)
                .toList();
    }
}
