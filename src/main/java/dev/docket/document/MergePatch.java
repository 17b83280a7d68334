package dev.docket.document;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** RFC 7386: a mapping changes the keys that it names, null removes one, and anything else replaces what was there. */
public final class MergePatch {
    private MergePatch() {}

    /** Keys match in any letter case at the top only, as those below may be users' own. */
    public static Field apply(Field patch, Field original) {
        return patch.holding(() -> apply(patch.value(), original.value(), Keys::comparable));
    }

    private static Value apply(Value patch, Value original, UnaryOperator<String> sameKey) {
        if (!(patch instanceof Value.Mapping changes)) {
            return patch;
        }
        List<Value.Entry> entries =
                new ArrayList<>(original instanceof Value.Mapping mapping ? mapping.entries() : List.of());
        for (Value.Entry change : changes.entries()) {
            Predicate<Value.Entry> named = entry -> sameKey.apply(entry.key()).equals(sameKey.apply(change.key()));
            Value before = entries.stream()
                    .filter(named)
                    .findFirst()
                    .map(Value.Entry::value)
                    .orElse(new Value.Nothing(0));
            entries.removeIf(named);
            if (!(change.value() instanceof Value.Nothing)) {
                entries.add(new Value.Entry(
                        change.line(), change.key(), apply(change.value(), before, String::strip), false));
            }
        }
        return new Value.Mapping(changes.line(), entries);
    }
}
