package dev.docket.document;

import dev.docket.model.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A mapping whose keys have been checked against the known ones. */
public final class Fields {
    private final Field owner;
    private final Keys keys;
    private final Value.@Nullable Entry[] slots;

    Fields(Field owner, Keys keys, List<Value.Entry> entries) {
        this.owner = owner;
        this.keys = keys;
        this.slots = new Value.Entry[keys.names().size()];
        for (Value.Entry entry : entries) {
            int slot = keys.slotOf(entry.key());
            if (slot == Keys.UNKNOWN) {
                owner.child(entry).error(() -> unknown(entry.key()));
                continue;
            }
            Value.Entry first = slots[slot];
            if (first == null) {
                slots[slot] = entry;
            } else {
                owner.repeated(entry, first);
            }
        }
    }

    /** The field under one of the known keys, which is absent if the mapping lacks it. */
    public Field get(String key) {
        Value.Entry entry = slots[keys.slotOf(key)];
        return entry == null ? owner.missing(key) : owner.child(key, entry);
    }

    /** Whether the key is there, even with null. */
    public boolean has(String key) {
        return slots[keys.slotOf(key)] != null;
    }

    private String unknown(String key) {
        if (key.contains(":") || key.contains("：")) {
            return "unknown key; a key ends with a plain colon and a space";
        }
        String hint = keys.adviceOn(key).map("; "::concat).orElseGet(() -> Spelling.hint(key, keys.names()));
        if (!hint.isEmpty()) {
            return "unknown key" + hint;
        }
        return "unknown key; the nearest is "
                + Spelling.nearest(key, keys.names()).orElseThrow() + " (known here: " + String.join(", ", keys.names())
                + ")";
    }
}
