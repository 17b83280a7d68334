package dev.docket.document;

import dev.docket.model.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one of a fixed set of names, without regard to letter case, spaces, {@code -} or {@code _}. */
public final class Choice<T> implements Function<String, T> {
    private final List<String> names = new ArrayList<>();
    private final Map<String, T> meanings = new HashMap<>();

    /** Each of {@code values} under the name that {@code word} gives it. */
    public static <T> Choice<T> of(T[] values, Function<T, String> word) {
        Choice<T> choice = new Choice<>();
        for (T value : values) {
            choice.or(value, word.apply(value));
        }
        return choice;
    }

    /** Adds a meaning. Messages list its {@code name} and not its aliases. */
    public Choice<T> or(T meaning, String name, String... aliases) {
        names.add(name);
        meanings.put(comparable(name), meaning);
        for (String alias : aliases) {
            meanings.put(comparable(alias), meaning);
        }
        return this;
    }

    public @Nullable T find(String text) {
        return meanings.get(comparable(text));
    }

    @Override
    public T apply(String text) {
        T meaning = find(text);
        if (meaning == null) {
            // Any word of a letter or two is "close" to any other.
            String hint = text.length() > 3 ? Spelling.hint(text, names) : "";
            throw new BadValue("is not one of " + String.join(", ", names) + hint);
        }
        return meaning;
    }

    /** A leading minus stays, so that -1 is not 1. */
    private static String comparable(String name) {
        String lower = Keys.comparable(name);
        return lower.startsWith("-")
                ? lower
                : lower.replace("-", "").replace("_", "").replace(" ", "");
    }
}
