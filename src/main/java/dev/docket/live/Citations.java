package dev.docket.live;

import dev.docket.model.Answer;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** How many decisions have named each rule of one revision. Verdicts are reused, so this tells more than firings do. */
final class Citations {
    private final Map<String, LongAdder> byRule = new ConcurrentHashMap<>();

    void count(Answer answer) {
        // A large answer has few distinct lists, which its decisions share.
        IdentityHashMap<List<String>, int[]> lists = new IdentityHashMap<>();
        answer.decisions().forEach(decision -> lists.computeIfAbsent(decision.rules(), unused -> new int[1])[0]++);
        lists.forEach((rules, times) -> rules.forEach(
                rule -> byRule.computeIfAbsent(rule, unused -> new LongAdder()).add(times[0])));
    }

    long of(String rule) {
        LongAdder count = byRule.get(rule);
        return count == null ? 0 : count.sum();
    }
}
