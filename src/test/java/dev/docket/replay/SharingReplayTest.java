package dev.docket.replay;

import static dev.docket.replay.Traces.replay;
import static dev.docket.replay.Traces.variant;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.docket.Shipped;
import dev.docket.model.Placement;
import dev.docket.replay.report.JobsCsv;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Summary;
import dev.docket.trace.Trace;
import dev.docket.trace.reader.TraceReader;
import dev.docket.trace.table.TraceFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elastic jobs, time limits and topology on the virtual clock. */
class SharingReplayTest {
    private static final String COLUMNS = "id,submittedAt,duration,devices,priority,replicas,minReplicas,timeLimit\n";

    /** 400 device-seconds of work. */
    private static final String WIDE = "wide,0,100,1,9,4,1,";

    @Test
    void halfTheReplicasWorkAtHalfThePace() {
        assertThat(runs(replay(onFourDevices("busy,0,40,2,0,,,", WIDE), "{}")))
                .containsExactly("busy 0-40", "wide 0-120");
    }

    @ParameterizedTest
    @CsvSource({"0, wide 0-110, high 10-30, 0", "6, wide 0-113, high 16-36, 12"})
    void aShrinkLosesOnlyTheGracePeriod(int grace, String wide, String high, int lost) throws IOException {
        Replay replay = replay(onFourDevices(WIDE, "high,10,20,2,0,,,"), "Options: {gracePeriod: " + grace + "}");
        var csv = new StringWriter();
        JobsCsv.write(replay, csv);

        assertThat(runs(replay)).containsExactly(wide, high);
        assertLost(replay, lost);
        assertThat(new Summary(replay).allocation).isCloseTo(1, within(1e-9));
        assertThat(SummaryTable.render(new Summary(replay))).containsPattern("preemptions +0\nshrinks +1\n");
        assertThat(csv.toString().lines().map(row -> row.split(",", -1)[9])).containsExactly("shrinks", "1", "0");
    }

    @Test
    void aJobThatEndsWhileItShrinksFreesItsRoomThen() {
        Replay replay = replay(onFourDevices(WIDE, "high,99,20,2,0,,,"), "Options: {gracePeriod: 30}");

        assertThat(runs(replay)).containsExactly("wide 0-101", "high 101-121");
        assertLost(replay, 2 * 2);
    }

    @Test
    void aFurtherShrinkStartsThePeriodAgain() {
        Trace trace = onFourDevices(WIDE, "one,10,500,1,0,,,", "two,14,500,1,0,,,");
        Replay replay = replay(trace, "Options: {gracePeriod: 6, queue: traversal}");

        assertThat(runs(replay)).containsExactly("wide 0-188", "one 20-520", "two 20-520");
        assertLost(replay, 10 + 6);
    }

    @ParameterizedTest
    @CsvSource({"0, wide 0-150, 80", "15, wide 0-135, 20"})
    void anEvictionLosesTheWorkDoneSinceTheCheckpoint(int interval, String wide, int lost) {
        Trace trace = onFourDevices("busy,0,40,2,0,,,", WIDE, "high,40,10,4,0,,,");
        Replay replay = replay(trace, variant("", Shipped.SCHEDULER, "{}"), interval);

        assertThat(runs(replay)).containsExactly("busy 0-40", wide, "high 40-50");
        assertLost(replay, lost);
    }

    @ParameterizedTest
    @CsvSource({"50, big 301-311, small 1-301", "200, big 100-110, small 110-410", "'', big 100-110, small 110-410"})
    void backfillTrustsALimitThatNothingEnforces(String limit, String big, String small) {
        Trace trace = onFourDevices("busy,0,100,3,0,,,100", "big,0,10,4,0,,,", "small,1,300,1,0,,," + limit);

        assertThat(runs(replay(trace, "Options: {backfill: true}"))).containsExactly("busy 0-100", big, small);
    }

    @Test
    void aRoundRunsWhenTheMinimumRuntimeEnds() {
        assertThat(runs(replay(onFourDevices(WIDE, "high,10,20,2,0,,,"), "Options: {minRuntime: 25}")))
                .containsExactly("wide 0-110", "high 25-45");
    }

    @Test
    void aJobKeepsWithinARack() {
        Trace trace = TraceReader.read(
                file("name,devices,labels\na,4,rack=r1\nb,4,rack=r2|zone=east\nc,4,rack=r2\nd,4,\n"),
                file("id,submittedAt,duration,devices,replicas,keepWithin\nx,0,10,4,2,rack\ny,0,10,4,2,rack\n"));
        Replay replay = replay(trace, "{}");

        assertThat(runs(replay)).containsExactly("x 0-10", "y 10-20");
        assertThat(replay.jobs().get(0).lastPlacements)
                .extracting(Placement::node)
                .containsExactly("b", "c");
    }

    private static Trace onFourDevices(String... rows) {
        return TraceReader.read(List.of("1x4"), file(COLUMNS + String.join("\n", rows)));
    }

    private static TraceFile file(String text) {
        return new TraceFile("in.csv", () -> new ByteArrayInputStream(text.getBytes(UTF_8)));
    }

    private static void assertLost(Replay replay, int deviceSeconds) {
        assertThat(new Summary(replay).deviceHoursLost * 3600).isCloseTo(deviceSeconds, within(1e-6));
    }

    private static List<String> runs(Replay replay) {
        return replay.jobs().stream()
                .map(job -> job.spec.id() + " " + replay.time(job.firstStartedAt) + "-" + replay.time(job.finishedAt))
                .toList();
    }
}
