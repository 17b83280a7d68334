package dev.docket.engine.drl;

import org.apache.commons.text.StringEscapeUtils;

/**
 * A word, literal or sign of DRL or Java.
 *
 * @param start its offset in the text
 * @param line from 1
 */
public record Token(Kind kind, String text, int start, int line) {
    /** What lies beyond either end of some code. */
    static final Token NONE = new Token(Kind.SIGN, "", 0, 0);

    /** As far as the checks need to tell them apart. */
    public enum Kind {
        WORD,
        NUMBER,
        STRING,
        SIGN
    }

    public boolean is(String... texts) {
        for (String each : texts) {
            if (text.equals(each)) {
                return true;
            }
        }
        return false;
    }

    public boolean isWord() {
        return kind == Kind.WORD;
    }

    public boolean isString() {
        return kind == Kind.STRING;
    }

    public boolean isCapitalised() {
        return isWord() && Character.isUpperCase(text.charAt(0));
    }

    public int end() {
        return start + text.length();
    }

    /** A string without its quotes and escapes, and anything else as it is. */
    public String value() {
        if (!isString() || text.length() < 2) {
            return text;
        }
        String inside = text.substring(1, text.length() - 1);
        try {
            return StringEscapeUtils.unescapeJava(inside);
        } catch (IllegalArgumentException badEscape) {
            return inside;
        }
    }
}
