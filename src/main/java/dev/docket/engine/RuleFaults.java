package dev.docket.engine;

import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.drools.modelcompiler.constraints.ConstraintEvaluationException;
import org.jspecify.annotations.Nullable;

/** Words for what a rule has thrown. */
final class RuleFaults {
    private static final Pattern RULE_IN_MESSAGE = Pattern.compile("\\[Rule \"(.*)\" in ");

    private RuleFaults() {}

    /** {@code firing} is null if conditions were being evaluated. */
    static RuntimeException explain(Throwable thrown, @Nullable String firing) {
        String rule = firing;
        Throwable cause = thrown;
        for (; cause.getCause() != null; cause = cause.getCause()) {
            if (cause instanceof ConstraintEvaluationException) {
                Matcher named = RULE_IN_MESSAGE.matcher(String.valueOf(cause.getMessage()));
                rule = named.find() ? named.group(1) : rule;
            }
        }
        if (cause instanceof BadInput badPolicy) {
            return badPolicy;
        }
        String fault =
                cause instanceof Watchdog.Runaway ? "ran away: it " + cause.getMessage() : "failed: " + describe(cause);
        return rule == null ? new BadRules("a rule's condition " + fault) : BadRules.in(rule, fault);
    }

    private static String describe(Throwable cause) {
        if (cause instanceof StackOverflowError) {
            return "a function calls itself without end";
        }
        boolean plain = cause instanceof IllegalArgumentException || cause instanceof IllegalStateException;
        String type = cause.getClass().getSimpleName();
        return cause.getMessage() == null ? type : plain ? cause.getMessage() : type + ": " + cause.getMessage();
    }
}
