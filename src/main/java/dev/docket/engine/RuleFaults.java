package dev.docket.engine;

import dev.docket.engine.drl.DrlFile;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words for what a rule has thrown. */
final class RuleFaults {
    private static final Pattern NULL_RESULT = Pattern.compile("because the return value of \"[^\"(]*\\.(\\w+)\\(");
    private static final Pattern NULL_VARIABLE = Pattern.compile("because \"(\\$\\w+|[a-z]\\w*)\" is null");
    private static final int LONGEST_DESCRIPTION = 300;

    private final Map<String, List<String>> rulesByClass;
    private final Supplier<List<RuleSource>> sources;

    RuleFaults(Map<String, List<String>> rulesByClass, Supplier<List<RuleSource>> sources) {
        this.rulesByClass = rulesByClass;
        this.sources = sources;
    }

    /** {@code firing} is null if conditions were being evaluated. */
    RuntimeException explain(Throwable thrown, @Nullable String firing) {
        Throwable cause = thrown;
        StringBuilder context = new StringBuilder();
        for (; cause.getCause() != null; cause = cause.getCause()) {
            context.append(cause.getMessage());
        }
        if (cause instanceof BadInput badPolicy) {
            return badPolicy;
        }
        Optional<String> rule = firing != null ? Optional.of(firing) : ruleIn(cause, context.toString());
        String what = cause instanceof Watchdog.Runaway
                ? "ran away: it " + cause.getMessage()
                : (firing == null ? "failed in a condition: " : "failed: ") + describe(cause);
        return new BadRules(DrlFile.printable(
                rule.map(name -> place(name) + "rule \"" + name + "\" ").orElse("a rule ") + what));
    }

    /** Rules with the same condition share its class. Of those, Drools' own message may name the one at fault. */
    private Optional<String> ruleIn(Throwable cause, String context) {
        List<String> sharing = Arrays.stream(cause.getStackTrace())
                .map(frame -> rulesByClass.getOrDefault(frame.getClassName(), List.of()))
                .filter(rules -> !rules.isEmpty())
                .findFirst()
                .orElseGet(() -> sources.get().stream()
                        .map(RuleSource::name)
                        .filter(name -> isNamed(name, context))
                        .toList());
        return sharing.stream()
                .filter(name -> isNamed(name, context))
                .findFirst()
                .or(() -> sharing.stream().findFirst());
    }

    private static boolean isNamed(String rule, String context) {
        return context.contains('"' + rule + '"');
    }

    private String place(String rule) {
        return sources.get().stream()
                .filter(source -> source.name().equals(rule))
                .findFirst()
                .map(source -> source.file() + ":" + source.line() + ": ")
                .orElse("");
    }

    private static String describe(Throwable cause) {
        String message = String.valueOf(cause.getMessage());
        if (cause instanceof StackOverflowError) {
            return "a function calls itself without end";
        }
        if (cause instanceof OutOfMemoryError) {
            return "it ran out of memory";
        }
        if (cause instanceof NullPointerException) {
            return describeNull(message);
        }
        if (cause instanceof UnsupportedOperationException && cause.getMessage() == null) {
            return "it changes a list or map that can only be read";
        }
        if (cause instanceof ArithmeticException && message.equals("/ by zero")) {
            return "it divides by zero";
        }
        String brief =
                message.length() > LONGEST_DESCRIPTION ? message.substring(0, LONGEST_DESCRIPTION) + "..." : message;
        if (cause instanceof NumberFormatException) {
            return "it reads a number from text that is none: " + brief.replace("For input string: ", "");
        }
        if (cause instanceof ClassCastException) {
            return brief.replaceAll(" \\(.*|class |\\b([a-z]\\w*\\.)+", "");
        }
        boolean plain = cause instanceof IllegalArgumentException || cause instanceof IllegalStateException;
        String type = cause.getClass().getSimpleName();
        return cause.getMessage() == null ? type : plain ? brief : type + ": " + brief;
    }

    private static String describeNull(String message) {
        Matcher result = NULL_RESULT.matcher(message);
        Matcher variable = NULL_VARIABLE.matcher(message);
        String what = result.find()
                ? "the result of " + result.group(1) + "()"
                : variable.find() ? variable.group(1) : "a value that it uses";
        return message.contains(" because ") || message.equals("null") ? what + " is null" : message;
    }
}
