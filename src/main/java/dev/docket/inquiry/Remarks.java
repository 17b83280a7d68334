package dev.docket.inquiry;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What several rules have said, such as reasons to refuse, in an order that does not depend on which fired first. */
public record Remarks(List<String> rules, String text) {
    public static final Remarks NONE = new Remarks(List.of(), "");

    public boolean any() {
        return !rules.isEmpty();
    }

    public Remarks and(Remarks more) {
        if (!any() || !more.any() || equals(more)) {
            return any() ? this : more;
        }
        return new Remarks(
                Stream.concat(rules.stream(), more.rules.stream()).distinct().toList(), text + "; " + more.text);
    }

    /** Collects them while the rules fire. */
    public static final class Builder {
        private final SortedMap<String, SortedSet<String>> byRule = new TreeMap<>();

        public void add(String rule, @Nullable String text) {
            if (text == null || text.isBlank()) {
                throw new IllegalArgumentException("its message is empty");
            }
            byRule.computeIfAbsent(rule, unused -> new TreeSet<>()).add(text);
        }

        public Remarks build() {
            return byRule.isEmpty()
                    ? NONE
                    : new Remarks(
                            List.copyOf(byRule.keySet()),
                            byRule.values().stream()
                                    .flatMap(Set::stream)
                                    .distinct()
                                    .collect(Collectors.joining("; ")));
        }
    }
}
