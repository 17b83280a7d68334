package dev.docket.engine.drl;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A pattern such as {@code $ring : Ring( free > 0 ) from $node.rings}. It may also be the call of a query.
 *
 * @param open where its bracket stands among the conditions
 * @param required false under {@code not}, {@code accumulate} and the like
 * @param hasSource whether {@code from} follows
 */
public record FactPattern(
        @Nullable Token variable, Token token, String type, int open, int close, boolean required, boolean hasSource) {

    private static final String[] CONNECTIVES = {
        "not", "exists", "forall", "and", "or", "accumulate", "acc", "collect", "groupby", "from"
    };
    private static final String[] EXPRESSIONS = {"eval", "if", "init", "action", "reverse", "result"};

    public static List<FactPattern> in(Code conditions) {
        List<FactPattern> patterns = new ArrayList<>();
        int depth = 0;
        for (int i = 0; i < conditions.size(); i++) {
            depth += conditions.depthChange(i);
            Token token = conditions.at(i);
            int open = conditions.endOfName(i) + 1;
            if (!token.isWord() || token.is(CONNECTIVES) || !conditions.at(open).is("(")) {
                continue;
            }
            int close = conditions.closing(open);
            boolean call = token.is(EXPRESSIONS)
                    || conditions.followsDot(i)
                    || conditions.at(i - 1).is("from", "new")
                    || (!conditions.at(open - 1).isCapitalised() && (depth > 0 || open > i + 1));
            if (!call) {
                boolean bound = conditions.at(i - 1).is(":", ":=");
                patterns.add(new FactPattern(
                        bound ? conditions.at(i - 2) : null,
                        conditions.at(open - 1),
                        conditions.nameAt(i),
                        open,
                        close,
                        depth == 0 && !conditions.at(bound ? i - 3 : i - 1).is("not"),
                        conditions.at(close + 1).is("from")));
            }
            i = close;
        }
        return patterns;
    }
}
