package dev.docket.policytest;

import dev.docket.model.Answer;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** How one policy test went. */
public final class TestResult {
    private final PolicyTest test;
    private final Answer answer;
    private final Pairing pairing;

    TestResult(PolicyTest test, Answer answer, Pairing pairing) {
        this.test = test;
        this.answer = answer;
        this.pairing = pairing;
    }

    static Map<Path, List<TestResult>> byFile(List<TestResult> results) {
        return results.stream()
                .collect(Collectors.groupingBy(result -> result.test.file(), LinkedHashMap::new, Collectors.toList()));
    }

    public boolean passed() {
        return pairing.isComplete();
    }

    public PolicyTest test() {
        return test;
    }

    public Answer answer() {
        return answer;
    }

    Pairing pairing() {
        return pairing;
    }
}
