package dev.docket.model;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;

/** How words that people type are compared, and how they are listed. */
public final class Text {
    private Text() {}

    /** Such as "a, b and 7 more". */
    public static String some(List<String> items, int most) {
        return items.size() <= most
                ? list(items, "and")
                : String.join(", ", items.subList(0, most)) + " and " + (items.size() - most) + " more";
    }

    /** Such as "a, b and c". */
    public static String list(List<String> items, String conjunction) {
        int last = items.size() - 1;
        return last < 1
                ? String.join("", items)
                : String.join(", ", items.subList(0, last)) + " " + conjunction + " " + items.get(last);
    }

    /** Trimmed, Unicode-normalised and case-folded. */
    public static String fold(String text) {
        // Through upper case, so that ß meets SS and a final sigma meets the other one.
        String folded = Normalizer.normalize(text, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT);
        return Normalizer.normalize(folded, Normalizer.Form.NFKC).strip();
    }
}
