package dev.docket.format;

import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The keys that one kind of mapping may have. They match in any letter case, and in full-width letters. */
public final class Keys {
    static final int UNKNOWN = -1;

    private final List<String> names;
    private final Map<String, Integer> slots = new HashMap<>();

    public Keys(String... names) {
        this.names = List.of(names);
        for (int slot = 0; slot < names.length; slot++) {
            slots.put(names[slot], slot);
            slots.put(comparable(names[slot]), slot);
        }
    }

    List<String> names() {
        return names;
    }

    int slotOf(String written) {
        Integer slot = slots.get(written);
        return slot != null ? slot : slots.getOrDefault(comparable(written), UNKNOWN);
    }

    static String comparable(String key) {
        return Normalizer.normalize(key, Normalizer.Form.NFKC).strip().toLowerCase(Locale.ROOT);
    }
}
