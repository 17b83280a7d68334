package dev.docket.engine.drl;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A run of tokens, in which it is safe to look past either end. */
public record Code(List<Token> tokens) {
    public int size() {
        return tokens.size();
    }

    public Token at(int index) {
        return index >= 0 && index < size() ? tokens.get(index) : Token.NONE;
    }

    public Token last() {
        return at(size() - 1);
    }

    public Code slice(int from, int to) {
        int end = Math.max(0, Math.min(to, size()));
        return new Code(tokens.subList(Math.min(from, end), end));
    }

    /** Where any of these stands, other than as a member after a dot. */
    public int[] find(String... texts) {
        return IntStream.range(0, size())
                .filter(i -> at(i).is(texts) && !followsDot(i))
                .toArray();
    }

    public boolean has(String... texts) {
        return find(texts).length > 0;
    }

    /** The first place that {@link #find} gives, or the size. */
    public int first(String... texts) {
        int[] found = find(texts);
        return found.length == 0 ? size() : found[0];
    }

    public boolean followsDot(int index) {
        return at(index - 1).is(".", "!.", "::");
    }

    public boolean startsLine(int index) {
        return at(index - 1).line() != at(index).line();
    }

    /** The bracket that closes the one at {@code open}, or the size. */
    public int closing(int open) {
        int depth = 0;
        for (int i = open; i < size(); i++) {
            depth += depthChange(i);
            if (depth == 0) {
                return i;
            }
        }
        return size();
    }

    public Code inside(int open) {
        return slice(open + 1, closing(open));
    }

    /** The parts between the separators that stand in no brackets. */
    public List<Code> split(String separator) {
        List<Code> parts = new ArrayList<>();
        int from = 0;
        int depth = 0;
        for (int i = 0; i < size(); i++) {
            depth += depthChange(i);
            if (depth == 0 && at(i).is(separator)) {
                parts.add(slice(from, i));
                from = i + 1;
            }
        }
        if (size() > 0) {
            parts.add(slice(from, size()));
        }
        return parts;
    }

    /** The last word of the dotted name that starts at {@code from}. */
    public int endOfName(int from) {
        int last = from;
        while (at(last + 1).is(".") && at(last + 2).isWord()) {
            last += 2;
        }
        return last;
    }

    public String nameAt(int from) {
        return slice(from, endOfName(from) + 1).joined();
    }

    public String joined() {
        return tokens.stream().map(Token::text).collect(Collectors.joining());
    }

    public int depthChange(int index) {
        return at(index).is("(", "[", "{") ? 1 : at(index).is(")", "]", "}") ? -1 : 0;
    }
}
