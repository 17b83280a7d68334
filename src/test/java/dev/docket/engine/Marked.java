package dev.docket.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.docket.model.BadRules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Rule files in which a comment {@code //^ message} marks each error, with its caret under the error's column. */
final class Marked {
    private static final Path FOLDER = Path.of("src/test/resources/engine");
    private static final String MARK = "^ ";

    private Marked() {}

    static RuleFiles file(String name) {
        try {
            return text(name, Files.readString(FOLDER.resolve(name)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static RuleFiles text(String name, String drl) {
        return new RuleFiles(new TreeMap<>(Map.of(name, drl)));
    }

    static BadRules refusal(RuleFiles files) {
        BadRules refusal = catchThrowableOfType(BadRules.class, () -> Rulebook.compile(files));
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal;
    }

    /** One compilation, a test for each mark, and one that there are no other errors. */
    static Stream<DynamicTest> errorsOf(String name) {
        RuleFiles files = file(name);
        List<String> marked = marks(name, files.texts().get(name).lines().toList());
        List<String> found = refusal(files).errors().stream()
                .map(error -> error.toString().lines().findFirst().orElseThrow())
                .toList();
        return Stream.concat(
                marked.stream()
                        .map(mark -> dynamicTest(
                                mark,
                                () -> assertThat(mark)
                                        .isIn(found.stream()
                                                .filter(error -> sameLine(error, mark))
                                                .toList()))),
                Stream.of(dynamicTest(
                        "no others, and in order", () -> assertThat(found).isEqualTo(marked))));
    }

    private static boolean sameLine(String error, String mark) {
        return error.startsWith(mark.replaceFirst("\\d+: .*", ""));
    }

    private static List<String> marks(String name, List<String> lines) {
        List<String> marks = new ArrayList<>();
        int lastCodeLine = 0;
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i);
            if (line.matches(" *// *[\\^<] .*")) {
                // A comment cannot put a caret in the first column, so `<` points there.
                int column = line.startsWith("//< ") ? 1 : line.indexOf(MARK) + 1;
                marks.add("%s:%d:%d: %s".formatted(name, lastCodeLine, column, line.replaceFirst(" *// *. ", "")));
            } else {
                lastCodeLine = i + 1;
            }
        }
        return marks;
    }
}
