package dev.docket.format;

import java.util.function.IntUnaryOperator;

/** Tells JSON from YAML by content, and parses either. */
final class Syntax {
    private Syntax() {}

    /** {@code lines} maps a line of the text to a line of the file that holds it. */
    static Value parse(String text, IntUnaryOperator lines) {
        int start = 0;
        while (start < text.length() && text.charAt(start) == '\uFEFF') {
            start++;
        }
        String body = text.substring(start);
        return isJson(body) ? JsonTree.parse(body, lines) : YamlTree.parse(body, lines);
    }

    /** YAML may open with a brace too, but it then goes on without double quotes, and it has no slash comments. */
    private static boolean isJson(String text) {
        int first = skipBlanks(text, 0);
        if (text.startsWith("//", first) || text.startsWith("/*", first)) {
            return true;
        }
        if (!text.startsWith("{", first)) {
            return false;
        }
        int second = skipBlanks(text, first + 1);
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
