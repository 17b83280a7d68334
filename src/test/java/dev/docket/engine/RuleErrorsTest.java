package dev.docket.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.model.RuleError;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class RuleErrorsTest {
    private static final String HEADER = "package docket;\nimport dev.docket.facts.*;\n";

    @TestFactory
    Stream<DynamicTest> syntax() {
        return Marked.errorsOf("syntax.drl");
    }

    @TestFactory
    Stream<DynamicTest> namesAndTypes() {
        return Marked.errorsOf("names.drl");
    }

    @TestFactory
    Stream<DynamicTest> rulesThatCanHaveNoEffect() {
        return Marked.errorsOf("silent.drl");
    }

    @Test
    void showsAnExcerptWithCarets() {
        String drl = HEADER + "rule \"Wait\" when\n\t$turn : Turn( job.tenent == \"a\" )\nthen end\n";
        assertThat(Marked.refusal(Marked.text("my/rules.drl", drl))).hasMessage("""
                my/rules.drl:4:20: Job has no field tenent; did you mean tenant?
                    4 |  $turn : Turn( job.tenent == "a" )
                      |                    ^^^^^^\
                """);
    }

    @Test
    void saysWhichImportIsMissing() {
        assertThat(Marked.refusal(Marked.text("a.drl", "rule \"Wait\" when Turn( ) then end"))
                        .errors())
                .map(RuleError::message)
                .containsExactly("Turn is not imported; add: import dev.docket.facts.*;");
    }

    @Test
    void aMisspeltImportIsTheOnlyError() {
        String drl = "import dev.docket.fact.*;\nrule \"Wait\" when Turn( ) then end";
        assertThat(Marked.refusal(Marked.text("a.drl", drl)).errors())
                .map(RuleError::message)
                .containsExactly("rules cannot import dev.docket.fact.*; did you mean dev.docket.facts.*?");
    }

    @Test
    void aNameIsTakenAcrossFilesAndPackages() {
        String rule = "rule \"Wait\" when Turn( ) then end";
        RuleFiles files = Marked.text("a.drl", HEADER + rule)
                .plus(Marked.text("b.drl", HEADER.replace("docket;", "mine;") + rule));
        assertThat(Marked.refusal(files))
                .hasMessageStartingWith("b.drl:3:6: the rule at a.drl:3 has this name already\n");
    }

    @Test
    void keepsControlCharactersOutOfTheTerminal() {
        String drl = HEADER + "rule \"Wait\" when Turn( job.kind == \"\033[2J\" ) then end";
        assertThat(Marked.refusal(Marked.text("a.drl", drl)).getMessage())
                .contains("never \"\uFFFD[2J\"")
                .doesNotContain("\033");
    }
}
