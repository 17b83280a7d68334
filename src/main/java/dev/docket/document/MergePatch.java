package dev.docket.document;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** RFC 7386: a mapping changes the keys that it names, null removes one, and anything else replaces what was there. */
public final class MergePatch {
    private final Predicate<String> holdsUsersKeys;

    /**
     * Docket's own keys match in any letter case, and users' keys as they are written.
     *
     * @param holdsUsersKeys whether all keys below this one are users' own; it is given in lower case
     */
    public MergePatch(Predicate<String> holdsUsersKeys) {
        this.holdsUsersKeys = holdsUsersKeys;
    }

    /** For a document in which any key below the top may be a user's own. */
    public static Field apply(Field patch, Field original) {
        return new MergePatch(key -> true).merge(patch, original);
    }

    /** A key that the original has keeps its place and its spelling. */
    public Field merge(Field patch, Field original) {
        return patch.holding(() -> merge(patch.value(), original.value(), false, false));
    }

    /** Like {@link #merge}, but with the patch's nulls and repeated keys left in, so that a reader finds the wrong ones. */
    public Field mergeForChecking(Field patch, Field original) {
        return patch.holding(() -> merge(patch.value(), original.value(), false, true));
    }

    private Value merge(Value patch, Value original, boolean usersKeys, boolean forChecking) {
        if (!(patch instanceof Value.Mapping changes)) {
            return patch;
        }
        UnaryOperator<String> identity = usersKeys ? String::strip : Keys::comparable;
        Map<String, Value.Entry> entries = new LinkedHashMap<>();
        if (original instanceof Value.Mapping mapping) {
            mapping.entries().forEach(entry -> entries.put(identity.apply(entry.key()), entry));
        }
        Set<String> changed = new HashSet<>();
        List<Value.Entry> repeats = new ArrayList<>();
        for (Value.Entry change : changes.entries()) {
            String key = identity.apply(change.key());
            if (!changed.add(key) && (forChecking || change.inherited())) {
                if (!change.inherited()) {
                    repeats.add(change);
                }
            } else if (change.value() instanceof Value.Nothing && !forChecking) {
                entries.remove(key);
            } else {
                Value.Entry before =
                        entries.getOrDefault(key, new Value.Entry(0, change.key(), new Value.Nothing(0), false));
                Value merged =
                        merge(change.value(), before.value(), usersKeys || holdsUsersKeys.test(key), forChecking);
                entries.put(key, new Value.Entry(change.line(), before.key(), merged, false));
            }
        }
        return new Value.Mapping(
                changes.line(),
                Stream.concat(entries.values().stream(), repeats.stream()).toList());
    }
}
