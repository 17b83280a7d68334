package dev.docket.http.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.docket.api.ExplanationBody;
import dev.docket.document.Input;
import dev.docket.document.Limits;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import dev.docket.schedule.Scheduler;
import java.io.IOException;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the console's what-if page sends. The texts are as they were typed, so that errors name their lines.
 *
 * @param snapshot the edited one, or null if it is the baseline's
 * @param policy likewise
 * @param job the job to explain in the baseline, or null to compare the two sides
 */
public record WhatIfRequest(
        @JsonSetter(nulls = Nulls.FAIL) Case baseline,
        @Nullable String snapshot,
        @Nullable String policy,
        @Nullable String job) {

    /** A whole snapshot is one string. */
    private static final ObjectMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Limits.MAX_BYTES)
                            .build())
                    .build())
            .build();

    /** The page tells by these names which editor an error belongs to. */
    static final String BASELINE = "baseline ";

    private static final String EDITED = "";

    /** A blank policy leaves the snapshot its own. */
    public record Case(
            @JsonSetter(nulls = Nulls.AS_EMPTY) String snapshot,
            @JsonSetter(nulls = Nulls.AS_EMPTY) String policy) {

        public SnapshotDocument read(String side, Instant now) {
            return SnapshotReader.read(
                    new Input(side + "snapshot", snapshot.getBytes(UTF_8)),
                    policy.isBlank() ? null : new Input(side + "policy", policy.getBytes(UTF_8)),
                    now);
        }
    }

    public static WhatIfRequest read(byte[] body) {
        try {
            return Optional.ofNullable(MAPPER.readValue(body, WhatIfRequest.class))
                    .orElseThrow(WhatIfRequest::malformed);
        } catch (IOException e) {
            throw malformed();
        }
    }

    /**
     * Serves nobody, so it counts for no metric, shadow round or probation. Throws as {@link Scheduler#decide} does, with the
     * mistakes of both sides.
     */
    public Record run(Scheduler scheduler, Instant now) {
        if (job != null) {
            String id = job;
            return ExplanationBody.of(baseline.read(BASELINE, now).submitTo(cluster -> scheduler.explain(cluster, id)));
        }
        Case edited = new Case(
                Objects.requireNonNullElse(snapshot, baseline.snapshot()),
                Objects.requireNonNullElse(policy, baseline.policy()));
        Set<Problem> mistakes = new LinkedHashSet<>();
        Comparison.Round after = decide(() -> edited.read(EDITED, now), scheduler, mistakes);
        Comparison.Round before = after != null && edited.equals(baseline)
                ? after
                : decide(() -> baseline.read(BASELINE, now), scheduler, mistakes);
        if (before == null || after == null) {
            throw new BadInput(List.copyOf(mistakes));
        }
        return Comparison.of(before, after);
    }

    /** Null if the side has mistakes, which are added to the others. */
    private static Comparison.@Nullable Round decide(
            Supplier<SnapshotDocument> side, Scheduler scheduler, Set<Problem> mistakes) {
        try {
            return side.get().submitTo(cluster -> new Comparison.Round(cluster, scheduler.decide(cluster)));
        } catch (BadInput bad) {
            if (Limits.exceededBy(bad)) {
                throw bad;
            }
            mistakes.addAll(bad.problems());
            return null;
        }
    }

    private static HttpProblem malformed() {
        return new HttpProblem(ProblemType.BAD_REQUEST, "This takes what the console's what-if page sends.");
    }
}
