package dev.docket.format;

import dev.docket.model.Text;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;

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

    private static Map<String, String> read(Field field, UnaryOperator<String> identity) {
        if (field.isAbsent()) {
            return Map.of();
        }
        Map<String, String> labels = new LinkedHashMap<>();
        field.entries(identity).forEach((key, value) -> labels.put(key, value.text("")));
        return Collections.unmodifiableMap(labels);
    }
}
