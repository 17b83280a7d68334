package dev.docket.inquiry;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Work that rests on many verdicts, such as a ranking of all nodes, shared between jobs that the rules cannot tell apart. */
public final class SharedWork<K, V> {
    private final Memo<?>[] memos;
    private final Map<Object, V> done;
    private int signatureLength;

    /** Keeps the {@code capacity} most recently used results. They may rest on the verdicts of these memos only. */
    public SharedWork(int capacity, Memo<?>... memos) {
        this.memos = memos.clone();
        this.done = new LinkedHashMap<>(16, 0.75f, true) {
            @Override
            protected boolean removeEldestEntry(Map.Entry<Object, V> eldest) {
                return size() > capacity;
            }
        };
    }

    /** The result for this key and this asker, made by {@code work} if there is none. */
    public V get(K key, Situation asker, Supplier<V> work) {
        if (!memos[0].remembers()) {
            return work.get();
        }
        Object signedKey = sign(key, asker);
        V result = done.get(signedKey);
        if (result == null) {
            result = work.get();
            done.put(signedKey, result);
        }
        return result;
    }

    private Object sign(K key, Situation asker) {
        int length = 0;
        for (Memo<?> memo : memos) {
            length += memo.signatureLength();
        }
        if (length != signatureLength) {
            // The rules have read something new, so jobs that shared a result may differ after all.
            done.clear();
            signatureLength = length;
        }
        if (length == 0) {
            return key;
        }
        List<@Nullable Object> signature = new ArrayList<>(length + 1);
        signature.add(key);
        for (Memo<?> memo : memos) {
            memo.sign(asker, signature);
        }
        return signature;
    }
}
