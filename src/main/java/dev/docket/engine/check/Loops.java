package dev.docket.engine.check;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Code;
import dev.docket.engine.drl.Token;
import dev.docket.model.RuleError;
import java.util.ArrayList;
import java.util.List;

/** Finds the loops that plainly have no bound. The watchdog stops the others when they run. */
final class Loops {
    private static final String[] CHANGES = {"=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "++", "--"};

    private Loops() {}

    static List<RuleError> check(Block block) {
        List<RuleError> errors = new ArrayList<>();
        Code code = block.code();
        for (int keyword : code.find("while", "for")) {
            if (!code.at(keyword + 1).is("(")) {
                continue;
            }
            Code header = code.inside(keyword + 1);
            List<Code> parts = header.split(";");
            boolean counted = code.at(keyword).is("for");
            if (counted && parts.size() != 3) {
                continue;
            }
            Code condition = counted ? parts.get(1) : header;
            int afterInitialiser = keyword + 2 + (counted ? parts.get(0).size() : 0);
            Code repeated = code.slice(startOfBody(code, keyword, afterInitialiser), endOfBody(code, keyword));
            if (isConstant(condition)) {
                errors.add(block.error(code.at(keyword), "this loop has no bound; give it a condition that ends it"));
            } else if (neverChanges(condition, repeated)) {
                errors.add(
                        block.error(code.at(keyword), "this loop has no bound; nothing in it changes its condition"));
            }
        }
        return errors;
    }

    private static boolean isConstant(Code condition) {
        String text = condition.joined();
        return text.equals("Boolean.TRUE")
                || (!text.equals("false") && condition.tokens().stream().noneMatch(Loops::isName))
                || condition.split("||").stream().anyMatch(part -> part.joined().equals("true"));
    }

    private static boolean neverChanges(Code condition, Code repeated) {
        if (condition.has(".", "(", "[", "false") || repeated.has("break", "return", "throw")) {
            return false;
        }
        for (Token name : condition.tokens().stream().filter(Loops::isName).toList()) {
            for (int use : repeated.find(name.text())) {
                boolean shifted = repeated.at(use + 1).is("<", ">")
                        && repeated.at(use + 2).is("<=", ">=", ">");
                if (repeated.at(use + 1).is(CHANGES) || repeated.at(use - 1).is("++", "--") || shifted) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean isName(Token token) {
        return token.isWord() && !token.is("true", "false");
    }

    // The body of a do loop lies before its `while`.
    private static int startOfBody(Code code, int keyword, int otherwise) {
        boolean endsDoLoop = code.at(code.closing(keyword + 1) + 1).is(";") && code.first("do") < keyword;
        return endsDoLoop ? code.first("do") : otherwise;
    }

    // Without braces, all that follows is taken for the body, which can only let a loop pass.
    private static int endOfBody(Code code, int keyword) {
        int body = code.closing(keyword + 1) + 1;
        return code.at(body).is("{") ? code.closing(body) : code.at(body).is(";") ? body : code.size();
    }
}
