package dev.docket.output;

import dev.docket.model.Printable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Lines up rows of text for a terminal, where a Chinese character takes two cells and an accent none. */
public final class Columns {
    private static final int GAP = 2;

    /** A longer cell pushes its own row out, and not all the others. */
    private static final int WIDEST = 64;

    /** First and last code point of each block that terminals draw two cells wide. */
    private static final int[][] WIDE = {
        {0x1100, 0x115F},
        {0x2E80, 0x303E},
        {0x3041, 0xA4CF},
        {0xA960, 0xA97F},
        {0xAC00, 0xD7A3},
        {0xF900, 0xFAFF},
        {0xFE10, 0xFE19},
        {0xFE30, 0xFE6F},
        {0xFF01, 0xFF60},
        {0xFFE0, 0xFFE6},
        {0x1F300, 0x1F64F},
        {0x1F680, 0x1F6FF},
        {0x1F900, 0x1FAFF},
        {0x20000, 0x3FFFD}
    };

    private final List<List<String>> rows = new ArrayList<>();

    public void add(String... cells) {
        rows.add(Arrays.stream(cells).map(Printable::of).toList());
    }

    public String render() {
        int[] widths = new int[rows.get(0).size() - 1];
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                int width = width(row.get(column));
                if (width <= WIDEST) {
                    widths[column] = Math.max(widths[column], width);
                }
            }
        }
        StringBuilder out = new StringBuilder();
        for (List<String> row : rows) {
            for (int column = 0; column < widths.length; column++) {
                String cell = row.get(column);
                out.append(cell).append(" ".repeat(Math.max(0, widths[column] - width(cell)) + GAP));
            }
            out.append(row.get(widths.length)).append('\n');
        }
        return out.toString();
    }

    private static int width(String text) {
        return text.codePoints().map(Columns::cells).sum();
    }

    private static int cells(int c) {
        int type = Character.getType(c);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK) {
            return 0;
        }
        for (int[] block : WIDE) {
            if (c <= block[1]) {
                return c >= block[0] ? 2 : 1;
            }
        }
        return 1;
    }
}
