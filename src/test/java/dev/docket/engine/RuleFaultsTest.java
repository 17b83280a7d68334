package dev.docket.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.document.Input;
import dev.docket.format.PolicyReader;
import dev.docket.format.SnapshotReader;
import dev.docket.model.BadRules;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RuleFaultsTest {
    private static final RuleFiles FILES = Marked.file("faults.drl");
    private static final Rulebook RULEBOOK = Rulebook.compile(FILES);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            throws              | failed: out of order
            divides             | failed: it divides by zero
            parses              | failed: it cannot read "many" as a number
            null                | failed: it calls length() on a tag, label or other entry that is not there
            constraint          | failed in a condition: it divides by zero
            binding             | failed: it divides by zero
            eval                | failed in a condition: it divides by zero
            source              | failed in a condition: it divides by zero
            recursion           | failed: a function calls itself without end
            loop                | ran away: it took more than
            loop in a function  | ran away: it took more than
            loop in a condition | ran away: it took more than
            caught loop         | ran away: it took more than
            endless stream      | ran away: it took more than
            firing              | ran away: it was still firing after 100,000 firings
            waking another      | ran away: it
            doubling text       | ran away: it allocated more than 256 MiB
            growing list        | ran away: it allocated more than 256 MiB
            huge array          | ran away: it made an array of more than 10,000,000 elements
            """)
    void namesTheRuleWithItsFileAndLine(String rule, String fault) {
        List<String> lines = FILES.texts().get("faults.drl").lines().toList();
        int line = lines.indexOf("rule \"" + rule + "\"") + 1;

        assertThatThrownBy(() -> RULEBOOK.open(switchingOn(rule)))
                .isInstanceOf(BadRules.class)
                .hasMessageStartingWith("faults.drl:" + line + ": rule \"" + rule + "\" " + fault);
        assertThat(RULEBOOK.open(switchingOn("nothing")).queueModes()).containsExactly("sound");
    }

    @Test
    void namesTheQuestionAndTheJob() {
        RuleFiles rules = RuleFiles.shipped().plus(Marked.text("mine.drl", """
                package docket;
                import dev.docket.facts.*;
                rule "Teams" when Admission( job.tags["team"].length() > 3 ) then end
                """));
        String jobs = "jobs: [{id: sound, tags: {team: a}}, {id: culprit}]";
        Snapshot snapshot = SnapshotReader.read(
                        new Input("in", jobs.getBytes(StandardCharsets.UTF_8)), null, Instant.EPOCH)
                .snapshot();

        assertThatThrownBy(() -> new Scheduler(Rulebook.compile(rules)).decide(snapshot))
                .hasMessage(
                        "mine.drl:3: rule \"Teams\" failed in a condition: it calls length() on a tag, label or other"
                                + " entry that is not there; test for null first (while asking Admission about job culprit)");
    }

    private static PolicySpec switchingOn(String rule) {
        String policy = "{Options: {params: {fault: '" + rule + "'}}}";
        return PolicyReader.read(new Input("policy.yaml", policy.getBytes(StandardCharsets.UTF_8)));
    }
}
