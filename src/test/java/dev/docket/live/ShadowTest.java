package dev.docket.live;

import static dev.docket.live.Bench.job;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.live.Shadow.Outcome;
import dev.docket.schedule.Scheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShadowTest {
    private static final int MOST_TASKS = 3;
    private static final int MOST_BYTES = 10_000;

    private final Backlog backlog = new Backlog(MOST_TASKS, MOST_BYTES);
    private Bench bench;
    private Scheduler live;
    private Shadow shadow;

    @BeforeEach
    void start(@TempDir Path root) throws IOException {
        bench = new Bench(root);
        bench.write(Bench.PLAIN);
        live = new Scheduler(bench.compile(bench.folders().rules()));
        shadow = new Shadow(bench.folders(), bench::compile, backlog);
        save(Bench.EDITED);
    }

    @Test
    void countsEachOutcomeAndListsTheDisagreements() throws IOException {
        serve(job("plain"), job("vip"), job("tripwire"));

        assertThat(shadow.status().rounds())
                .isEqualTo(Map.of("same", 1L, "different", 1L, "failed", 1L, "dropped", 0L));
        ObjectMapper json = new ObjectMapper();
        JsonNode listed = json.readTree(json.writeValueAsString(shadow.status().differences()));
        assertThat(listed.at("/0/error").asText()).contains("Trips");
        assertThat(listed.at("/1/changes").findValuesAsText("priority")).containsExactly("0", "3");
    }

    @Test
    void dropsWhatIsOverTheCountOrTheBytesAndThenHasRoomAgain() {
        serve(job("a"), job("b"), job("c"), job("d"));
        assertThat(shadow.rounds(Outcome.DROPPED)).isEqualTo(1);

        Request heavy = new Request(job("a").snapshot(), MOST_BYTES - 100);
        serve(heavy, heavy);
        serve(heavy);
        assertThat(shadow.rounds(Outcome.DROPPED)).isEqualTo(2);
        assertThat(shadow.rounds(Outcome.SAME)).isEqualTo(5);
    }

    @Test
    void keepsOnlyTheLatestDifferences() {
        for (int i = 0; i <= Differences.MOST_KEPT; i++) {
            serve(job("vip"));
        }

        assertThat(shadow.status().differences()).hasSize(Differences.MOST_KEPT);
    }

    @Test
    void aBrokenFolderLeavesTheLastGoodShadow() throws IOException {
        String good = shadow.status().revision();
        save(Bench.BROKEN);

        assertThat(shadow.status().revision()).isEqualTo(good).isNotNull();
        assertThat(shadow.status().failure().stage()).isEqualTo(Refusal.Stage.COMPILE);
    }

    private void save(String drl) throws IOException {
        bench.write(drl);
        shadow.foldersSettled(bench.folders().fingerprint());
    }

    private void serve(Request... requests) {
        for (Request request : requests) {
            shadow.compareLater(request, live.decide(request.snapshot()));
        }
        backlog.drain();
    }
}
