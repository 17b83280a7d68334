package dev.docket.engine.compile;

import dev.docket.engine.check.Review;
import dev.docket.engine.compile.Complaint.Stage;
import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Code;
import dev.docket.engine.drl.Lexer;
import dev.docket.engine.drl.Token;
import dev.docket.model.RuleError;
import dev.docket.model.Spelling;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Puts a compiler's complaint in the author's terms, and keeps generated code out of it. */
final class Rewording {
    private static final Pattern INTERNAL = Pattern.compile(
            "Lambda[A-Z]|Rules[0-9A-F]{6}|_rule_|_this|var_|GENERATED|sCoPe|org\\.|com\\.|java\\.lang|Exception|Expr\\b|\\bnull$|is null|Descr|\\bD\\.|(Function|Predicate|Block)\\d|Cannot invoke|\\.java|No value present|leaf|Parse error|\\(line \\d|[Ss]yntax error|out of bounds");
    private static final Pattern PACKAGE =
            Pattern.compile("(class )?\\b(java|dev\\.docket|docket|defaultpkg)(\\.[a-z]+)*\\.(?=[A-Z])");

    private static final List<String> ACCUMULATORS =
            List.of("sum", "count", "min", "max", "average", "collectList", "collectSet");

    private final Review review;
    private final Block block;
    private final Complaint complaint;
    private final String text;

    private Rewording(Review review, Block block, Complaint complaint) {
        this.review = review;
        this.block = block;
        this.complaint = complaint;
        this.text = PACKAGE.matcher(complaint.text().strip().lines().findFirst().orElse(""))
                .replaceAll("");
    }

    static RuleError of(Review review, Block block, Complaint complaint) {
        Token token = complaint.token();
        if (complaint.stage() == Stage.GUARD) {
            return block.error(token == null ? block.nameToken() : token, complaint.text());
        }
        if (complaint.stage() == Stage.PARSER && token != null) {
            return block.error(token, "unexpected " + token.text());
        }
        return new Rewording(review, block, complaint).reword();
    }

    private RuleError reword() {
        return on(
                        "The method (\\w+)\\(.*\\) in the type (\\w+).* is not applicable for the arguments \\((.*)\\)",
                        found -> wrongArguments(found.group(2), found.group(1), found.group(3)))
                .or(() -> on(
                        "Method (\\w+) on (\\w+) with arguments \\[(.*)] is missing",
                        found -> wrongArguments(found.group(2), found.group(1), found.group(3))))
                .or(() -> on(
                        "The constructor (\\w+)\\((.*)\\) is (undefined|not visible)",
                        found -> wrongArguments(found.group(1), found.group(1), found.group(2))))
                .or(() -> on(
                        "The method (\\w+)\\(.*\\) is undefined for the type (Lambda|Rules).*",
                        found -> unknown("function", found.group(1))))
                .or(() -> on(
                        "The method (\\w+)\\(.*\\) is undefined for the type (.*)",
                        found -> at(found.group(1), found.group(2) + " has no method " + found.group(1))))
                .or(() -> on(
                        "([\\w$]+) cannot be resolved( to a variable)?", found -> unknown("variable", found.group(1))))
                .or(() -> on(
                        "Type mismatch: cannot convert from (.*) to (.*)",
                        found -> at(null, "expected " + found.group(2) + ", but this is " + found.group(1))))
                .or(() -> on(
                        "Comparison operation requires compatible types. Found (?:class )?(\\S+) and (?:class )?(\\S+)",
                        found -> at(null, "cannot compare " + found.group(1) + " with " + found.group(2))))
                .or(() -> on(
                        "Unknown field (\\w+) on (.*)",
                        found -> at(found.group(1), found.group(2) + " has no field " + found.group(1))))
                .or(() -> on(
                        "For input string: (\".*\")",
                        found -> at(found.group(1), found.group(1) + " is text, but stands where a number is needed")))
                .or(() -> on(
                        "Unknown accumulate function: '(\\w+)'.*",
                        found -> at(
                                found.group(1),
                                "accumulate has no function " + found.group(1)
                                        + Spelling.hint(found.group(1), ACCUMULATORS))))
                .or(() -> on(
                        ".*\\(line (\\d+),col \\d+\\) Parse error. Found +(?:\"(.*?)\"[ ,])?.*",
                        found -> unexpected(Integer.parseInt(found.group(1)), found.group(2))))
                .or(() -> on(
                        ".*\\(line (\\d+),col \\d+\\) Illegal left hand side of an assignment.*",
                        found -> unexpected(Integer.parseInt(found.group(1)), "=")))
                .or(() -> on(
                        "(\\w+) cannot be resolved to a type",
                        found -> at(found.group(1), "there is no type " + found.group(1))))
                .or(() -> on(
                        "Duplicate method (\\w+).*",
                        found -> at(
                                found.group(1),
                                "there is another function " + found.group(1) + " with these parameters")))
                .filter(error -> !INTERNAL.matcher(error.message()).find())
                .orElseGet(this::asItIs);
    }

    private Optional<RuleError> on(String pattern, Function<MatchResult, RuleError> reworded) {
        Matcher found = Pattern.compile(pattern).matcher(text);
        return found.matches() ? Optional.of(reworded.apply(found)) : Optional.empty();
    }

    private RuleError wrongArguments(String type, String method, String given) {
        String call = type.equals(method) ? "new " + type : method;
        Optional<String> signatures = review.signatures(block, type, method);
        if (signatures.isEmpty() && complaint.stage() == Stage.DROOLS) {
            return unknown("method or function", method);
        }
        String advice = signatures.map(known -> "; write " + known).orElse("");
        return at(method, call + " cannot take (" + given.replace("class ", "") + ")" + advice);
    }

    // Drools parses the statements on their own, from line 2, and gives the line of the last token that was good.
    private RuleError unexpected(int line, @Nullable String found) {
        Code code = block.statements();
        Code body = block.kind() == Block.Kind.FUNCTION ? code.slice(code.first("{") + 1, code.size()) : code;
        List<Token> rest = body.tokens().stream()
                .filter(token -> token.line() >= body.at(0).line() + line - 2)
                .toList();
        return rest.stream()
                .filter(token -> token.text().equals(found))
                .findFirst()
                .map(token -> block.error(token, "unexpected " + token.text()))
                .orElseGet(() ->
                        block.error(rest.isEmpty() ? body.last() : rest.get(0), "this statement is not complete"));
    }

    private RuleError unknown(String what, String name) {
        return at(name, "there is no " + what + " " + name + review.hint(block, name));
    }

    private RuleError asItIs() {
        if (text.isEmpty() || INTERNAL.matcher(text).find()) {
            String what = block.kind() == Block.Kind.DECLARE
                    ? "type"
                    : block.kind().name().toLowerCase(Locale.ROOT);
            return at(
                    null,
                    "this " + what + " does not compile; check the syntax and the types"
                            + (complaint.token() == null ? " in it" : " here"));
        }
        return at(
                null,
                Character.isLowerCase(text.charAt(Math.min(1, text.length() - 1)))
                        ? Character.toLowerCase(text.charAt(0)) + text.substring(1)
                        : text);
    }

    private RuleError at(@Nullable String word, String message) {
        Token given = complaint.token();
        List<Token> tokens = block.code().tokens();
        Token token = tokens.stream()
                .filter(each -> each.text().equals(word) && (given == null || each.start() >= given.start()))
                .findFirst()
                .or(() -> Optional.ofNullable(given))
                .orElseGet(this::quoted);
        return block.error(token, message);
    }

    /** The start of the longest stretch of the block that the complaint quotes; else the block's name. */
    private Token quoted() {
        Code said = new Lexer(complaint.text().replace('\'', ' ')).code();
        Code code = block.code();
        Token best = block.nameToken();
        int longest = 0;
        for (int start = 2; start < code.size(); start++) {
            for (int from = 0; from < said.size(); from++) {
                int length = 0;
                while (start + length < code.size()
                        && code.at(start + length).is(said.at(from + length).text())) {
                    length++;
                }
                boolean telling = length > 2
                        || code.at(start).text().startsWith("$")
                        || code.at(start).isString();
                if (length > longest && telling) {
                    longest = length;
                    best = code.at(start);
                }
            }
        }
        return best;
    }
}
