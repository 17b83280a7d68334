package dev.docket.live;

import dev.docket.engine.RuleFiles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of a revision, by file and line, as {@code GET /v1/rules/revisions/REVISION/rules} shows them. */
public record RuleIndex(String revision, List<Rule> rules) {
    /**
     * One of them. Only the live revision has counts, which run from when it went live.
     *
     * @param file as {@link Sources.File#path}
     * @param decisions how many of the decisions that were served name it
     */
    public record Rule(
            String name,
            String file,
            int line,
            @Nullable Long firings,
            @Nullable Long decisions) {}

    static RuleIndex of(RuleFiles files) {
        return new RuleIndex(
                files.revision(),
                files.rules().stream()
                        .map(rule -> new Rule(rule.name(), rule.file(), rule.line(), null, null))
                        .toList());
    }
}
