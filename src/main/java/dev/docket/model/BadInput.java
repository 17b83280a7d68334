package dev.docket.model;

import java.util.List;
import java.util.stream.Collectors;

/** Everything that is wrong with an input. */
public final class BadInput extends RuntimeException {
    private final List<Problem> problems;

    public BadInput(List<Problem> problems) {
        super(problems.stream().map(Problem::toString).collect(Collectors.joining("\n")));
        this.problems = List.copyOf(problems);
    }

    public List<Problem> problems() {
        return problems;
    }
}
