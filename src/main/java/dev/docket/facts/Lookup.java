package dev.docket.facts;

import java.util.AbstractMap;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tags or labels, where looking up one key reads that key alone. */
final class Lookup extends AbstractMap<String, String> {
    private final Function<String, @Nullable String> one;
    private final Supplier<Map<String, String>> all;

    Lookup(Function<String, @Nullable String> one, Supplier<Map<String, String>> all) {
        this.one = one;
        this.all = all;
    }

    @Override
    public @Nullable String get(@Nullable Object key) {
        return key instanceof String name ? one.apply(name) : null;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<String, String>> entrySet() {
        return Collections.unmodifiableMap(new TreeMap<>(all.get())).entrySet();
    }
}
