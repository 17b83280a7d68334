package dev.docket.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private static final int LONGEST_COMPARED = 100;

    private Spelling() {}

    /** The known name with the fewest edits to {@code typed}, however far off; the first of equals. */
    public static Optional<String> nearest(String typed, Collection<String> known) {
        return known.stream().min(Comparator.comparingInt(name -> distance(typed, name)));
    }

    /** "; did you mean …?" if a known name is close, else nothing. */
    public static String hint(String typed, Collection<String> known) {
        return nearest(typed, known)
                .filter(name -> distance(typed, name) <= Math.max(2, typed.length() / 3))
                .map(name -> "; did you mean " + name + "?")
                .orElse("");
    }

    private static int distance(String typed, String name) {
        return LevenshteinDistance.getDefaultInstance().apply(comparable(typed), comparable(name));
    }

    private static String comparable(String text) {
        return text.substring(0, Math.min(text.length(), LONGEST_COMPARED)).toLowerCase(Locale.ROOT);
    }
}
