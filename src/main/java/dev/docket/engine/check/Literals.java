package dev.docket.engine.check;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Code;
import dev.docket.engine.drl.Token;
import dev.docket.model.Kind;
import dev.docket.model.RuleError;
import dev.docket.model.Spelling;
import dev.docket.model.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds comparisons with text that the field can never hold. */
final class Literals {
    private static final List<String> KINDS =
            Arrays.stream(Kind.values()).map(Kind::word).toList();
    private static final Set<String> IN_LOWER_CASE =
            Set.of("Policy.queue", "Policy.placement", "Policy.vendor", "Replica.virtual");

    private Literals() {}

    static List<RuleError> check(Block block, Names names) {
        List<RuleError> errors = new ArrayList<>();
        for (Names.Use use : names.uses()) {
            String origin = use.value().origin();
            for (Token literal : comparedWith(use)) {
                String text = literal.value();
                String lower = text.toLowerCase(Locale.ROOT);
                if (origin.equals("Job.kind") && !KINDS.contains(text)) {
                    List<String> quoted =
                            KINDS.stream().map(kind -> '"' + kind + '"').toList();
                    errors.add(block.error(
                            literal,
                            "a job's kind is %s, never %s%s"
                                    .formatted(
                                            Text.list(quoted, "or"),
                                            literal.text(),
                                            Spelling.hint('"' + text + '"', quoted))));
                } else if (IN_LOWER_CASE.contains(origin) && !text.equals(lower)) {
                    errors.add(
                            block.error(literal, origin + " is always in lower case; did you mean \"" + lower + "\"?"));
                }
            }
        }
        return errors;
    }

    private static List<Token> comparedWith(Names.Use use) {
        Code code = use.code();
        int next = code.at(use.to()).is("not", ".") ? use.to() + 1 : use.to();
        List<Token> others = List.of();
        if (code.at(next).is("in", "notin", "equals") && code.at(next + 1).is("(")) {
            others = code.inside(next + 1).split(",").stream()
                    .filter(item -> item.size() == 1)
                    .map(Code::last)
                    .toList();
        } else if (code.at(next).is("==", "!=") && !code.at(next + 2).is("+", ".")) {
            others = List.of(code.at(next + 1));
        } else if (code.at(use.from() - 1).is("==", "!=")
                && !code.at(use.from() - 3).is("+")
                && !code.at(next).is("+")) {
            others = List.of(code.at(use.from() - 2));
        }
        return others.stream().filter(Token::isString).toList();
    }
}
