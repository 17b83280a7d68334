package dev.docket.policytest;

import dev.docket.format.Printable;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Finds and reads test files. */
public final class PolicyTests {
    private PolicyTests() {}

    /**
     * The files named, and every {@code *.test.yaml} or {@code *.test.yml} under the folders named, each once.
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
            } catch (IOException | UncheckedIOException e) {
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
        return new TestFileReader(file).read();
    }

    private static List<Path> under(Path folder) throws IOException {
        try (Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(PolicyTests::isTestFile).sorted().toList();
        }
    }

    /** Names that start with a dot are editors' locks and macOS's resource forks. */
    private static boolean isTestFile(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        return (name.endsWith(".test.yaml") || name.endsWith(".test.yml"))
                && !name.startsWith(".")
                && !Files.isDirectory(file);
    }
}
