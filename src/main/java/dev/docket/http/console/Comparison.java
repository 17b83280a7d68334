package dev.docket.http.console;

import dev.docket.api.AnswerBody;
import dev.docket.api.AnswerDiffBody;
import dev.docket.api.DecisionBody;
import dev.docket.api.Doc;
import dev.docket.model.Answer;
import dev.docket.model.AnswerDiff;
import dev.docket.model.JobSpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Snapshot;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How an edited snapshot or policy is decided, beside its baseline. */
public record Comparison(
        Side baseline,
        Side edited,
        @Doc("That of the edited side.") AnswerBody answer,
        @Doc("Those with other actions come first.") List<AnswerDiffBody.Change> changes,

        @Doc("How many of them keep their actions, with another reason, place or priority.")
        int minorChanges,

        @Doc("Those of both sides.") List<String> warnings) {

    record Round(Snapshot snapshot, Answer answer) {}

    record Side(
            PriorityScale priorityScale,
            int jobs,
            @Doc("The jobs that the other side lacks.") List<String> onlyHere,
            @Doc("How many decisions have each action.") Map<String, Long> actions) {

        static Side of(Round round, Round other) {
            Set<String> others =
                    other.snapshot().jobs().stream().map(JobSpec::id).collect(Collectors.toSet());
            List<JobSpec> jobs = round.snapshot().jobs();
            return new Side(
                    round.snapshot().policy().scale(),
                    jobs.size(),
                    jobs.stream()
                            .map(JobSpec::id)
                            .filter(id -> !others.contains(id))
                            .toList(),
                    round.answer().decisions().stream()
                            .collect(Collectors.groupingBy(
                                    decision -> decision.action().word(), TreeMap::new, Collectors.counting())));
        }
    }

    static Comparison of(Round baseline, Round edited) {
        Map<Boolean, List<AnswerDiffBody.Change>> byMinor =
                AnswerDiffBody.of(AnswerDiff.between(baseline.answer(), edited.answer())).changes().stream()
                        .collect(Collectors.partitioningBy(
                                change -> actions(change.before()).equals(actions(change.after()))));
        List<AnswerDiffBody.Change> minor = byMinor.getOrDefault(true, List.of());
        return new Comparison(
                Side.of(baseline, edited),
                Side.of(edited, baseline),
                AnswerBody.of(edited.answer()),
                Stream.concat(byMinor.getOrDefault(false, List.of()).stream(), minor.stream())
                        .toList(),
                minor.size(),
                warningsOf(baseline, edited));
    }

    private static List<String> actions(List<DecisionBody> decisions) {
        return decisions.stream().map(DecisionBody::action).toList();
    }

    /** A warning about a text that both sides share differs only in the name of that text, and is given once. */
    private static List<String> warningsOf(Round baseline, Round edited) {
        Set<String> warnings = new LinkedHashSet<>(edited.answer().warnings());
        for (String warning : baseline.answer().warnings()) {
            String unnamed = warning.replaceFirst("^" + WhatIfRequest.BASELINE, "");
            if (!warnings.contains(unnamed)) {
                warnings.add("in the baseline: " + unnamed);
            }
        }
        return List.copyOf(warnings);
    }
}
