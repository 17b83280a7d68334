package dev.docket.model;

import java.text.Normalizer;
import java.util.Locale;

/** How words that people type are compared. */
public final class Text {
    private Text() {}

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
