package dev.docket.property;

import static java.util.stream.Collectors.joining;

import dev.docket.model.Answer;
import dev.docket.model.Decision.Action;
import dev.docket.model.Placement;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** A decision without its wording: the part that the specification fixes. */
record Outcome(String job, Action action, int priority, String code, String by, List<Placement> placements) {
    Outcome {
        // The order of the roles is left open; that of one role's replicas is not.
        placements = placements.stream()
                .sorted(Comparator.comparing(at -> String.valueOf(at.role())))
                .toList();
    }

    static List<Outcome> of(Answer answer) {
        return answer.decisions().stream()
                .map(d -> new Outcome(
                        d.job(),
                        d.action(),
                        d.priority(),
                        d.reason() == null ? null : d.reason().code(),
                        d.by(),
                        d.placements()))
                .toList();
    }

    @Override
    public String toString() {
        return action.word() + " " + job + " priority " + priority
                + (code == null ? "" : " " + code)
                + (by == null ? "" : " by " + by)
                + placements.stream().map(Outcome::describe).collect(joining());
    }

    private static String describe(Placement at) {
        return " " + (at.role() == null ? "" : at.role() + "@") + at.node() + at.devices()
                + Objects.toString(at.group(), "");
    }
}
