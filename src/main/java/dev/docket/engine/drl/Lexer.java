package dev.docket.engine.drl;

import dev.docket.engine.drl.Token.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Splits DRL or Java into tokens, leaving out comments. It reads on past whatever is wrong. */
public final class Lexer {
    private static final List<String> PAIRS = List.of(
            "==", "!=", "<=", ">=", "&&", "||", ":=", "::", "->", "++", "--", "+=", "-=", "*=", "/=", "%=", "|=", "&=",
            "^=", "!.");
    private static final String CURLY_QUOTES = "“”„‘’«»";

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private final Map<Token, String> faults = new LinkedHashMap<>();
    private int position;
    private int line = 1;

    public Lexer(String text) {
        this.text = text;
        while (position < text.length()) {
            next();
        }
    }

    public Code code() {
        return new Code(tokens);
    }

    /** What is wrong with each token that no DRL can contain. */
    Map<Token, String> faults() {
        return faults;
    }

    private void next() {
        char first = text.charAt(position);
        if (first == ' ' || first == '\t' || first == '\n' || first == '\r' || first == '\f') {
            skipTo(position + 1);
        } else if (text.startsWith("//", position)) {
            skipTo(endOfLine());
        } else if (text.startsWith("/*", position)) {
            blockComment();
        } else if (first == '#' && (position == 0 || Character.isWhitespace(text.charAt(position - 1)))) {
            faults.put(take(Kind.SIGN, position + 1), "a comment starts with //, not #");
            skipTo(endOfLine());
        } else if (text.startsWith("\"\"\"", position) && text.indexOf("\"\"\"", position + 3) > 0) {
            take(Kind.STRING, text.indexOf("\"\"\"", position + 3) + 3);
        } else if (first == '"' || first == '\'') {
            string(first);
        } else if (CURLY_QUOTES.indexOf(first) >= 0) {
            curlyString();
        } else if (Character.isJavaIdentifierStart(first) || Character.isDigit(first)) {
            word(Character.isDigit(first) ? Kind.NUMBER : Kind.WORD);
        } else if (first < ' ' || first > '~') {
            int character = text.codePointAt(position);
            faults.put(
                    take(Kind.SIGN, position + Character.charCount(character)),
                    "the character U+%04X can stand only in a string or a comment; type it again in plain ASCII"
                            .formatted(character));
        } else {
            take(
                    Kind.SIGN,
                    position
                            + (PAIRS.contains(text.substring(position, Math.min(position + 2, text.length())))
                                    ? 2
                                    : 1));
        }
    }

    private void blockComment() {
        int close = text.indexOf("*/", position + 2);
        if (close < 0) {
            faults.put(take(Kind.SIGN, position + 2), "this comment is never closed");
        }
        skipTo(close < 0 ? text.length() : close + 2);
    }

    private void string(char quote) {
        int end = position + 1;
        while (end < text.length() && text.charAt(end) != quote && text.charAt(end) != '\n') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        if (end < text.length() && text.charAt(end) == quote) {
            take(Kind.STRING, end + 1);
            return;
        }
        Token unclosed = take(Kind.STRING, Math.min(end, text.length()));
        boolean curly = unclosed.text().chars().anyMatch(each -> CURLY_QUOTES.indexOf(each) >= 0);
        faults.put(
                unclosed,
                curly ? "this string ends in a curly quote; type " + quote : "this string is not closed on its line");
    }

    private void curlyString() {
        int last = endOfLine();
        int end = position + 1;
        while (end < last && (CURLY_QUOTES + '"').indexOf(text.charAt(end)) < 0) {
            end++;
        }
        faults.put(take(Kind.STRING, Math.min(end + 1, last)), "these are curly quotes; type straight ones (\")");
    }

    private void word(Kind kind) {
        int end = position;
        while (end < text.length()
                && (Character.isJavaIdentifierPart(text.charAt(end))
                        || (kind == Kind.NUMBER && text.charAt(end) == '.'))) {
            end++;
        }
        take(kind, end);
    }

    private int endOfLine() {
        int end = text.indexOf('\n', position);
        return end < 0 ? text.length() : end;
    }

    private Token take(Kind kind, int end) {
        Token token = new Token(kind, text.substring(position, end), position, line);
        tokens.add(token);
        skipTo(end);
        return token;
    }

    private void skipTo(int end) {
        for (; position < end; position++) {
            line += text.charAt(position) == '\n' ? 1 : 0;
        }
    }
}
