package dev.docket.http.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.docket.Shipped;
import dev.docket.api.AnswerDiffBody;
import dev.docket.http.console.WhatIfRequest.Case;
import dev.docket.model.BadInput;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class WhatIfRequestTest {

    private static final String SNAPSHOT = "nodes: [{name: a}]\njobs: [{id: j}]\n";

    static Stream<Arguments> pasted() {
        return Stream.of(
                Arguments.of("\uFEFF# exported\r\nnodes: []\r\n\r\njobs:\r\n  - {id: j, kind: servise}\r\n", 5),
                Arguments.of("\n\nnodes: []\njobs:\n\t- {id: j}\n", 5),
                Arguments.of("```yaml\r\nnodes: []\r\njobs: [{id: j, kind: servise}]\r\n```\r\n", 3),
                Arguments.of("# from a chat\u2028\nnodes: []\u2029\u0085\njobs: [{id: j, kind: servise}]\n", 3),
                Arguments.of(
                        "\uFEFF/* two\r\nlines */ {\r\n\t// a note\r\n\t“jobs”: [{id: 'j', kind: 'servise'},]}", 4));
    }

    @ParameterizedTest
    @MethodSource("pasted")
    void anErrorIsOnTheLineThatAnEditorShows(String snapshot, int line) {
        assertThat(mistakes(new WhatIfRequest(new Case(SNAPSHOT, ""), snapshot, null, null)))
                .containsExactly("snapshot:" + line);
    }

    @Test
    void theMistakesOfBothSidesNameTheirTexts() {
        var request =
                new WhatIfRequest(new Case(SNAPSHOT + "job: []", ""), SNAPSHOT, "\nOptions: {queue: unheard-of}", null);

        assertThat(mistakes(request)).containsExactly("policy:2", "baseline snapshot:3");
    }

    @Test
    void aJobThatGetsAnotherActionComesBeforeOneThatOnlyWaitsForAnotherReason() {
        String snapshot = """
                nodes: [{name: a, cpu: 4}]
                jobs:
                  - {id: old, resources: {cpu: 2}, running: {placements: [{node: a}]}}
                  - {id: head, resources: {cpu: 4}}
                  - {id: wide, resources: {cpu: 3}}
                  - {id: narrow, resources: {cpu: 1}}
                """;
        var request = new WhatIfRequest(
                new Case(snapshot, "Options: {queue: fifo}"), null, "Options: {queue: traversal}", null);

        var comparison = (Comparison) request.run(Shipped.SCHEDULER, Instant.EPOCH);

        assertThat(comparison.changes()).extracting(AnswerDiffBody.Change::job).containsExactly("narrow", "wide");
        assertThat(comparison.minorChanges()).isOne();
    }

    @Test
    void aSnapshotMayBeLongerThanJacksonAllowsAString() {
        String snapshot = "x".repeat(StreamReadConstraints.DEFAULT_MAX_STRING_LEN + 1);

        byte[] body = ("{\"baseline\": {\"snapshot\": \"" + snapshot + "\"}}").getBytes(UTF_8);

        assertThat(WhatIfRequest.read(body).baseline().snapshot()).hasSameSizeAs(snapshot);
    }

    private static List<String> mistakes(WhatIfRequest request) {
        BadInput bad = catchThrowableOfType(BadInput.class, () -> request.run(Shipped.SCHEDULER, Instant.EPOCH));
        return bad.problems().stream()
                .map(problem -> problem.file() + ":" + problem.line())
                .toList();
    }
}
