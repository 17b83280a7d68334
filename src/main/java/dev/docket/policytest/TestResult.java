package dev.docket.policytest;

import dev.docket.model.Answer;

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
