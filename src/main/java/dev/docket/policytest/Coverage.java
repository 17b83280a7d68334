package dev.docket.policytest;

import dev.docket.engine.RuleSource;
import dev.docket.engine.Rulebook;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** How many rules there are, and which of them no test has fired. */
public record Coverage(int rules, List<RuleSource> neverFired) {
    /** Over the rules that count. One that is in several rulebooks needs to have fired in only one. */
    static Coverage of(List<Rulebook> rulebooks, Predicate<RuleSource> counts) {
        Map<RuleSource, Boolean> fired = new LinkedHashMap<>();
        for (Rulebook rulebook : rulebooks) {
            Set<String> names = rulebook.firedRules();
            rulebook.rules().stream()
                    .filter(counts)
                    .forEach(rule -> fired.merge(rule, names.contains(rule.name()), Boolean::logicalOr));
        }
        int rules = fired.size();
        fired.values().removeIf(Boolean::booleanValue);
        return new Coverage(rules, List.copyOf(fired.keySet()));
    }

    List<String> lines() {
        if (neverFired.isEmpty()) {
            return List.of("Every rule fired (%d of %d).".formatted(rules, rules));
        }
        List<String> lines = new ArrayList<>();
        lines.add("%d of %d rules never fired:".formatted(neverFired.size(), rules));
        neverFired.forEach(rule -> lines.add("  " + rule.file() + ":" + rule.line() + ": " + rule.name()));
        return lines;
    }
}
