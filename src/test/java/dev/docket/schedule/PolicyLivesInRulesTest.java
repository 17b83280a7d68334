package dev.docket.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Placement;
import dev.docket.model.Snapshot;
import dev.docket.policytest.PolicyTest;
import dev.docket.policytest.PolicyTests;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Java has no copy of the policy: what is taken out of the rules is gone. */
class PolicyLivesInRulesTest {
    private static final Path CASES = Path.of("src/test/resources/cases");

    @ParameterizedTest
    @CsvSource({"priority.drl, ti-one", "queue.drl, ti-one", "preemption.drl, ti-one", "hccs.drl, ascend"})
    void theCasesFailWithoutAFile(String file, String cases) {
        SortedMap<String, String> texts = new TreeMap<>(RuleFiles.shipped().texts());
        assertThat(texts.remove(file)).isNotNull();
        Scheduler scheduler = new Scheduler(Rulebook.compile(new RuleFiles(texts)));

        assertThat(PolicyTests.read(CASES.resolve(cases + ".test.yaml"))).anyMatch(test -> fails(test, scheduler));
    }

    @Test
    void sharingIsGoneWithoutItsFiles() {
        List<String> features = List.of("quotas", "min-runtime", "backfill", "elastic", "topology", "ascend910b");
        SortedMap<String, String> texts = new TreeMap<>(RuleFiles.shipped().texts());
        features.forEach(feature -> assertThat(texts.remove(feature + ".drl")).isNotNull());
        Scheduler scheduler = new Scheduler(Rulebook.compile(new RuleFiles(texts)));
        assertThat(features)
                .allSatisfy(feature -> assertThat(PolicyTests.read(Path.of("policies", feature + ".test.yaml")))
                        .anyMatch(test -> !test.run(scheduler).passed()));
        assertThat(PolicyTests.read(CASES.resolve("ti-one.test.yaml"))).noneMatch(test -> fails(test, scheduler));
    }

    @Test
    void swappingGroupsBAndCChangesTheNode() {
        SortedMap<String, String> texts = new TreeMap<>(RuleFiles.shipped().texts());
        texts.compute(
                "hccs.drl",
                (name, text) ->
                        text.replace("\"B\"", "\"?\"").replace("\"C\"", "\"B\"").replace("\"?\"", "\"C\""));
        Snapshot twoFreeOnN1AndThreeOnN2 =
                PolicyTests.read(CASES.resolve("ascend.test.yaml")).get(0).snapshot();

        Answer answer = new Scheduler(Rulebook.compile(new RuleFiles(texts))).decide(twoFreeOnN1AndThreeOnN2);

        assertThat(answer.decisions().get(0).placements()).containsExactly(new Placement("n1", List.of(0), null, "B"));
    }

    private static boolean fails(PolicyTest test, Scheduler scheduler) {
        try {
            return !test.run(scheduler).passed();
        } catch (BadRules | BadInput refused) {
            return true;
        }
    }
}
