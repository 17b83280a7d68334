package dev.docket.group;

import dev.docket.output.Json;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a group's status says of its last round. */
record RoundRecord(
        Instant time,
        String revision,
        List<String> warnings,
        @Nullable String failure) {
    private static final int MOST_WARNINGS = 100;
    private static final String FAILURE = "failure";

    /** A failure comes first, so that it shows without parsing. */
    String toJson() {
        return Json.text(this, (round, json) -> {
            Json.textIfPresent(FAILURE, failure, json);
            json.writeStringField("time", time.toString());
            json.writeStringField("revision", revision);
            Json.texts("warnings", warnings.subList(0, Math.min(MOST_WARNINGS, warnings.size())), json);
        });
    }

    static boolean isFailure(@Nullable String json) {
        return json != null && json.startsWith("{\"" + FAILURE + "\"");
    }
}
