package dev.docket.engine.check;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Token;
import dev.docket.facts.Job;
import dev.docket.facts.Usage;
import dev.docket.model.RuleError;
import java.util.List;
import java.util.Optional;

/** Finds a fact, or a list of facts, that is used as if it were one of its fields. */
final class Mismatches {
    private static final Shape LIST = Shape.of(List.class);

    private Mismatches() {}

    static List<RuleError> check(Block block, Names names) {
        return names.uses().stream()
                .flatMap(use -> searchedForLiteral(use)
                        .or(() -> comparedWhole(use))
                        .map(message -> block.error(use.code().at(use.to() - 1), message))
                        .stream())
                .toList();
    }

    /** As in {@code node.jobs.kind}. */
    static Optional<String> askedOfList(Names.Value value, String member) {
        if (LIST.fields().containsKey(member) || !LIST.calls(member).isEmpty()) {
            return Optional.empty();
        }
        return Optional.ofNullable(value.listed())
                .filter(fact -> Shape.of(fact).fields().containsKey(Shape.fieldOf(member))
                        || !Shape.of(fact).calls(member).isEmpty())
                .map(fact -> aboutList(value, fact, "has no " + member));
    }

    /** As in {@code node.jobs contains "service"}. */
    private static Optional<String> searchedForLiteral(Names.Use use) {
        int operator = use.code().at(use.to()).is("not") ? use.to() + 1 : use.to();
        Token sought = use.code().at(operator + 1);
        return Optional.ofNullable(use.value().listed())
                .filter(fact -> use.code().at(operator).is("contains", "excludes") && isLiteral(sought))
                .map(fact -> aboutList(use.value(), fact, "never holds " + sought.text()));
    }

    /** As in {@code job.tenantUsage > 16}. */
    private static Optional<String> comparedWhole(Names.Use use) {
        Shape shape = use.value().shape();
        Token operator = use.code().at(use.to());
        boolean compared = operator.is("<", "<=", ">", ">=")
                || (operator.is("==", "!=") && isLiteral(use.code().at(use.to() + 1)));
        if (!compared || use.value().origin().isEmpty() || shape == null || shape.java() == null || !shape.isFact()) {
            return Optional.empty();
        }
        String written = use.code().slice(use.from(), use.to()).joined();
        String advice = shape.java() == Usage.class ? ", as in " + written + ".devices" : "";
        return Optional.of("%s is a whole %s; compare one of its fields%s (it has %s)"
                .formatted(
                        written,
                        shape.name(),
                        advice,
                        String.join(", ", shape.fields().keySet())));
    }

    private static String aboutList(Names.Value list, Class<?> fact, String fault) {
        String field =
                Character.toLowerCase(list.origin().charAt(0)) + list.origin().substring(1);
        String example = fact == Job.class ? "kind == \"service\"" : "...";
        return "%1$s is a list of %2$s, and %3$s; look into it as in exists %2$s( %4$s ) from $%1$s"
                .formatted(field, fact.getSimpleName(), fault, example);
    }

    private static boolean isLiteral(Token token) {
        return token.isString() || token.kind() == Token.Kind.NUMBER;
    }
}
