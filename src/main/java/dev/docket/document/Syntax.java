package dev.docket.document;

import java.util.function.Function;
import java.util.function.IntUnaryOperator;

/** Tells JSON from YAML by content, and parses either. */
final class Syntax {
    private static final String FENCE = "```";

    private static final String BEFORE_A_VALUE = ",[{\n\r-";

    private Syntax() {}

    /** {@code lines} maps a line of the text to a line of the file that holds it. */
    static Value parse(String text, IntUnaryOperator lines) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == '\uFEFF') {
            start++;
        }
        String body = unfenced(text.substring(start));
        Function<Boolean, Value> parser = isJson(body)
                ? keeps -> JsonTree.parse(body, lines, keeps)
                : keeps -> YamlTree.parse(body, lines, keeps);
        // The tree of a document with too many values may not fit in the heap, so a first pass only counts them.
        if (body.length() > Limits.MAX_VALUES
                && body.chars().filter(c -> BEFORE_A_VALUE.indexOf(c) >= 0).count() >= Limits.MAX_VALUES) {
            var unused = parser.apply(false);
        }
        return parser.apply(true);
    }

    /** Drops the Markdown fence that comes along from a chat or a wiki. Its first line stays, empty, to keep the count. */
    private static String unfenced(String text) {
        if (!text.startsWith(FENCE)) {
            return text;
        }
        int opened = text.indexOf('\n');
        int closed = text.lastIndexOf('\n' + FENCE);
        boolean whole = closed > opened && text.substring(closed).strip().equals(FENCE);
        return whole ? text.substring(opened, closed + 1) : text;
    }

    /** YAML may open with a brace too, but it then goes on without double quotes, and it has no slash comments. */
    private static boolean isJson(String text) {
        int first = skipBlanks(text, 0);
        if (text.startsWith("//", first) || text.startsWith("/*", first)) {
            return true;
        }
        int brace = text.startsWith("[", first) ? skipBlanks(text, first + 1) : first;
        if (!text.startsWith("{", brace)) {
            return false;
        }
        int second = skipBlanks(text, brace + 1);
        return second == text.length() || text.charAt(second) == '/' || PastedJson.isDoubleQuote(text.charAt(second));
    }

    private static int skipBlanks(String text, int from) {
        boolean inComment = false;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            inComment = c == '#' || (inComment && c != '\n' && c != '\r');
            if (!inComment && !PastedJson.isBlank(c)) {
                return i;
            }
        }
        return text.length();
    }
}
