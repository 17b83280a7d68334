package dev.docket.engine.drl;

import dev.docket.engine.drl.Block.Kind;
import dev.docket.model.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Cuts a file into blocks, so that a mistake in one hides nothing in the others. */
final class Outline {
    private static final List<String> OPENERS = List.of("rule", "declare", "function", "query", "import", "package");
    private static final List<String> SETTINGS = List.of(
            "global",
            "unit",
            "dialect",
            "salience",
            "enabled",
            "no",
            "lock",
            "auto",
            "activation",
            "agenda",
            "ruleflow",
            "date",
            "timer",
            "duration",
            "calendars");

    private final Code code;

    private Outline(Code code) {
        this.code = code;
    }

    static List<Block> of(DrlFile file, Lexer lexer) {
        Outline outline = new Outline(lexer.code());
        List<Block> blocks = new ArrayList<>();
        int start = 0;
        while (start < outline.code.size()) {
            if (outline.code.at(start).is(";")) {
                start++;
                continue;
            }
            Kind kind = outline.kindAt(start);
            Code code = outline.code.slice(start, outline.endOf(kind, start));
            blocks.add(new Block(file, kind, code, faults(kind, code, lexer.faults())));
            start += code.size();
        }
        return List.copyOf(blocks);
    }

    private Kind kindAt(int start) {
        return switch (code.at(start).text()) {
            case "package" -> Kind.PACKAGE;
            case "import" -> Kind.IMPORT;
            case "declare" -> Kind.DECLARE;
            case "function" -> Kind.FUNCTION;
            case "query" -> Kind.QUERY;
            case "rule" -> Kind.RULE;
            default -> SETTINGS.contains(code.at(start).text()) ? Kind.SETTING : Kind.STRAY;
        };
    }

    private int endOf(Kind kind, int start) {
        int depth = 0;
        for (int i = start; i < code.size(); i++) {
            if (i > start && code.startsLine(i) && opensBlock(i)) {
                return i;
            }
            depth += code.depthChange(i);
            boolean ends =
                    switch (kind) {
                        case PACKAGE, IMPORT, SETTING ->
                            code.at(i).is(";")
                                    || (i > start
                                            && (opensBlock(i + 1)
                                                    || (code.startsLine(i + 1)
                                                            && !code.at(i).is(".")
                                                            && !code.at(i + 1).is("."))));
                        case FUNCTION -> depth == 0 && code.at(i).is("}");
                        case DECLARE, QUERY, RULE, STRAY -> isEnd(i, depth);
                    };
            if (ends) {
                return i + 1;
            }
        }
        return code.size();
    }

    private boolean opensBlock(int index) {
        Token next = code.at(index + 1);
        return OPENERS.contains(code.at(index).text())
                && !code.followsDot(index)
                && (next.isString() || (next.isWord() && !next.is("in", "not", "matches", "contains", "memberOf")));
    }

    // `end` is also a good name for a variable.
    private boolean isEnd(int index, int depth) {
        if (!code.at(index).is("end") || code.followsDot(index)) {
            return false;
        }
        int next = code.at(index + 1).is(";") ? index + 2 : index + 1;
        return next >= code.size()
                || opensBlock(next)
                || (depth == 0
                        && code.startsLine(index)
                        && code.startsLine(next)
                        && code.at(index + 1).kind() != Token.Kind.SIGN)
                || code.at(next).is("#", "/*", "global");
    }

    private static Map<Token, String> faults(Kind kind, Code code, Map<Token, String> lexical) {
        Map<Token, String> faults = new LinkedHashMap<>();
        int faultyLine = 0;
        for (Token token : code.tokens()) {
            String fault = lexical.get(token);
            if (fault != null && token.line() != faultyLine) {
                faults.put(token, fault);
                faultyLine = token.line();
            }
        }
        if (!faults.isEmpty()) {
            return faults;
        }
        Token first = code.at(0);
        if (kind == Kind.STRAY) {
            String hint = first.is("end") ? "" : Spelling.hint(first.text(), OPENERS);
            return Map.of(first, "expected rule, declare, function or import, not " + first.text() + hint);
        }
        if (kind == Kind.RULE && !code.has("then")) {
            return missing("then", code, "this rule has no then between its conditions and its consequence");
        }
        if (List.of(Kind.RULE, Kind.QUERY, Kind.DECLARE).contains(kind)
                && !code.last().is("end")) {
            return missing(
                    "end",
                    code,
                    "this " + first.text() + " has no end; add one after line "
                            + code.last().line());
        }
        return Map.of();
    }

    private static Map<Token, String> missing(String keyword, Code code, String otherwise) {
        for (int i = 1; i < code.size(); i++) {
            Token token = code.at(i);
            boolean alone = token.isWord() && code.startsLine(i) && code.startsLine(i + 1);
            if (alone
                    && !token.is("when", "then", "end")
                    && !Spelling.hint(token.text(), List.of(keyword)).isEmpty()) {
                return Map.of(token, "expected " + keyword + ", not " + token.text());
            }
        }
        return Map.of(code.at(0), otherwise);
    }
}
