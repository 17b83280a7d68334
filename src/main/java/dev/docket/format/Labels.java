package dev.docket.format;

import dev.docket.document.Field;
import dev.docket.model.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Reads mappings of text to text. They keep their order, so that messages about them never vary. */
final class Labels {
    private Labels() {}

    /** Labels and selectors, whose keys are case-sensitive as in Kubernetes. */
    static Map<String, String> exact(Field field) {
        return read(field, UnaryOperator.identity());
    }

    /** Tags, whose keys are duplicates if they fold to the same. */
    static Map<String, String> folded(Field field) {
        return read(field, Text::fold);
    }

    /** As a JSON merge patch: null takes a tag away, or in place of the mapping all of them. */
    static Map<String, String> patched(Map<String, String> tags, Field patch) {
        Map<String, String> set = folded(patch);
        Map<String, String> patched = new LinkedHashMap<>(patch.isAbsent() ? Map.of() : tags);
        Set<String> named = patch.keys().stream().map(Text::fold).collect(Collectors.toSet());
        patched.keySet().removeIf(key -> named.contains(Text.fold(key)));
        patched.putAll(set);
        return Collections.unmodifiableMap(patched);
    }

    private static Map<String, String> read(Field field, UnaryOperator<String> identity) {
        if (field.isAbsent()) {
            return Map.of();
        }
        Map<String, String> labels = new LinkedHashMap<>();
        field.entries(identity).forEach((key, value) -> labels.put(key, value.text("")));
        return Collections.unmodifiableMap(labels);
    }
}
