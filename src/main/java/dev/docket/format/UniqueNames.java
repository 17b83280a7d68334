package dev.docket.format;

import java.util.HashMap;
import java.util.Map;

/** Reads names that are required and must differ from one another. */
final class UniqueNames {
    private final String what;
    private final Map<String, Field> seen = new HashMap<>();

    UniqueNames(String what) {
        this.what = what;
    }

    String read(Field field) {
        String name = field.required().text("");
        Field first = name.isEmpty() ? null : seen.putIfAbsent(name, field);
        if (first != null) {
            field.error(() -> "duplicate " + what + " " + Printable.quoted(name) + "; " + first.path() + " on line "
                    + first.line() + " has it too");
        }
        return name;
    }
}
