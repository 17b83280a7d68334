package dev.docket.facts;

import dev.docket.model.Spelling;
import dev.docket.model.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;

/** Helps rules to write messages. */
public final class Words {
    private static final int MOST_LISTED = 10;

    private Words() {}

    /** Numbers or names in ascending order, such as "1, 2, 4 or 8". */
    public static String oneOf(Collection<?> values) {
        List<String> words = values.stream()
                .sorted(Comparator.<Object>comparingDouble(
                                value -> value instanceof Number number ? number.doubleValue() : 0)
                        .thenComparing(String::valueOf))
                .map(String::valueOf)
                .toList();
        return Text.list(words, "or");
    }

    /** "; did you mean …?" if one of the names is close, and otherwise the first few of them. */
    public static String suggest(String typed, List<String> known) {
        String hint = Spelling.hint(typed, known);
        return hint.isEmpty() ? "; known are " + Text.some(known, MOST_LISTED) : hint;
    }
}
