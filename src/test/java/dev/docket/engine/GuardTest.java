package dev.docket.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.format.PolicyReader;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class GuardTest {
    /** These rules are only compiled, never run. */
    @TestFactory
    Stream<DynamicTest> refuses() {
        return Marked.errorsOf("refused.drl");
    }

    @Test
    void letsOrdinaryRulesRun() {
        Rulebook rulebook = Rulebook.compile(Marked.file("ordinary.drl"));

        assertThat(rulebook.open(PolicyReader.defaults()).queueModes())
                .containsExactlyInAnyOrder(
                        "loops-10",
                        "streams-a,bb",
                        "time-90",
                        "sum-6",
                        "from-bb",
                        "counted-3",
                        "logical",
                        "mvel-2",
                        "query-3",
                        "enum-8");
        assertThat(rulebook.firedRules()).contains("Loops").doesNotContain("Constraints");
    }
}
