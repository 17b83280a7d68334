package dev.docket.engine.drl;

import dev.docket.model.RuleError;
import java.util.Collection;
import java.util.List;

/** A rule file, and its blocks. */
public final class DrlFile {
    private static final int SHOWN_EITHER_SIDE = 120;
    private static final int LONGEST_MESSAGE = 400;

    private final String path;
    private final String text;
    private final List<Block> blocks;

    /** {@code path} is for messages. */
    public DrlFile(String path, String text) {
        this.path = path;
        this.text = text;
        this.blocks = Outline.of(this, new Lexer(text));
    }

    public String path() {
        return path;
    }

    public List<Block> blocks() {
        return blocks;
    }

    /** Empty if it names none. */
    public String packageName() {
        return blocks.stream()
                .filter(block -> block.kind() == Block.Kind.PACKAGE)
                .map(Block::name)
                .findFirst()
                .orElse("");
    }

    public String textOf(Code code) {
        return text.substring(code.at(0).start(), code.last().end());
    }

    public String textWithout(Collection<Block> omitted) {
        StringBuilder kept = new StringBuilder();
        blocks.stream()
                .filter(block -> !omitted.contains(block))
                .forEach(block -> kept.append(textOf(block.code())).append('\n'));
        return kept.toString();
    }

    RuleError error(Token token, String message) {
        int lineStart = text.lastIndexOf('\n', token.start() - 1) + 1;
        int newline = text.indexOf('\n', token.start());
        int from = Math.max(lineStart, token.start() - SHOWN_EITHER_SIDE);
        int to = Math.min(newline < 0 ? text.length() : newline, token.start() + SHOWN_EITHER_SIDE);
        String number = "%5d".formatted(token.line());
        String excerpt = number + " | " + printable(text.substring(from, to)).stripTrailing() + "\n"
                + " ".repeat(number.length()) + " | " + " ".repeat(width(from, token.start()))
                + "^".repeat(Math.max(1, width(token.start(), Math.min(token.end(), to))));
        String brief = message.length() > LONGEST_MESSAGE ? message.substring(0, LONGEST_MESSAGE) + "..." : message;
        return new RuleError(
                printable(path),
                token.line(),
                text.codePointCount(lineStart, token.start()) + 1,
                printable(brief),
                excerpt);
    }

    private int width(int from, int to) {
        return text.substring(from, to)
                .codePoints()
                .map(each -> Character.isIdeographic(each) ? 2 : 1)
                .sum();
    }

    /** One character for each, so that carets stay in place. */
    public static String printable(String text) {
        return text.replaceAll("[\t\n]", " ").replaceAll("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]", "\uFFFD");
    }
}
