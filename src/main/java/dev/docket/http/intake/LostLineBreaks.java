package dev.docket.http.intake;

import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** {@code curl -d @file} sends a file without its line breaks, which JSON survives and YAML does not. */
public final class LostLineBreaks {
    private static final String ADVICE =
            "The body has no line breaks; curl -d drops them, and --data-binary keeps them.";

    private LostLineBreaks() {}

    public static HttpProblem advise(HttpProblem problem, byte[] body) {
        return isYamlOnOneLine(body) ? problem.advising(ADVICE) : problem;
    }

    /** All after it would be taken for a part of the comment, and what is left may well be valid. */
    public static void refuseComment(byte[] body) {
        if (isYamlOnOneLine(body)
                && IntStream.range(0, body.length).anyMatch(i -> body[i] == '#' && (i == 0 || body[i - 1] == ' '))) {
            throw HttpProblem.of(new BadInput(
                            List.of(new Problem("body", 1, "", "a comment would hide all that follows it"))))
                    .advising(ADVICE);
        }
    }

    private static boolean isYamlOnOneLine(byte[] body) {
        int first = IntStream.range(0, body.length)
                .filter(i -> body[i] > ' ')
                .findFirst()
                .orElse(-1);
        return first >= 0
                && body[first] != '{'
                && body[first] != '['
                && IntStream.range(0, body.length).noneMatch(i -> body[i] == '\n');
    }
}
