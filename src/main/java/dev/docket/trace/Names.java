package dev.docket.trace;

import java.util.HashMap;
import java.util.Map;

/** The names of one file, which must differ from one another. */
final class Names {
    private final Map<String, Integer> lines = new HashMap<>();

    String read(Row row, String column) {
        if (row.cell(column).equalsIgnoreCase("total") || row.cell(column).equalsIgnoreCase("sum")) {
            row.remark("is read like any other row; take it out if it sums up the others");
        }
        return claim(row, column, row.require(column).as(column, name -> name, ""));
    }

    /** For a name that is compared in another form than the cell has. */
    String claim(Row row, String column, String name) {
        Integer first = name.isEmpty() ? null : lines.putIfAbsent(name, row.line());
        if (first != null) {
            row.refuse(column, "is a duplicate; line " + first + " has it too");
        }
        return name;
    }
}
