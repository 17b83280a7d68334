package dev.docket.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.docket.document.Input;
import dev.docket.model.BadInput;
import dev.docket.model.JobSpec;
import dev.docket.model.Problem;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.List;

/** Shorthand for reading text in tests. */
final class Reading {
    static final Instant NOW = Instant.parse("2026-03-02T10:00:00Z");

    private Reading() {}

    static Input input(String text) {
        return new Input("in", text.getBytes(UTF_8));
    }

    static Snapshot snapshot(String text) {
        return SnapshotReader.read(input(text), null, NOW).snapshot();
    }

    /** The only job of a snapshot, which has the given keys beside its id. */
    static JobSpec job(String keys) {
        return snapshot("jobs: [{id: a, " + keys + "}]").jobs().get(0);
    }

    static BadInput refusal(Input input) {
        BadInput refusal = catchThrowableOfType(BadInput.class, () -> SnapshotReader.read(input, null, NOW));
        assertThat(refusal).as("the refusal").isNotNull();
        return refusal;
    }

    static List<String> errors(String text) {
        return refusal(input(text)).problems().stream().map(Problem::toString).toList();
    }
}
