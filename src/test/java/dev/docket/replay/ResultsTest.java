package dev.docket.replay;

import static dev.docket.replay.Traces.replay;
import static dev.docket.replay.Traces.trace;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.docket.api.Json;
import dev.docket.replay.report.ComparisonBody;
import dev.docket.replay.report.ComparisonTable;
import dev.docket.replay.report.JobsCsv;
import dev.docket.replay.report.Report;
import dev.docket.replay.report.SummaryBody;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Summary;
import dev.docket.trace.Trace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultsTest {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String TRAVERSAL = "Options: {queue: traversal}";

    /** On two nodes of 4 under FIFO: a runs 0-100, b 0-40, c 40-60 and d 60-70. Under traversal d runs 20-30. */
    private static final Trace FOUR =
            trace("2x4", "a,0,100,3,5,red", "b,0,40,2,5,red", "c,10,20,4,5,blue", "d,20,10,2,7", "huge,25,1,8,7");

    @Test
    void sumsUp() throws IOException {
        var out = new ByteArrayOutputStream();
        Json.write(SummaryBody.of(new Summary(replay(FOUR, "{}"))), out);
        JsonNode json = JSON.readTree(out.toByteArray());

        assertThat(json.get("allocation").asDouble()).isEqualTo((300 + 80 + 80 + 20) / 800.0);
        assertThat(json.get("allocationDuringArrivals").asDouble()).isEqualTo(5 / 8.0);
        assertThat(json.get("peakAllocation").asDouble()).isEqualTo(7 / 8.0);
        assertThat(json.get("fragmentation").asDouble()).isEqualTo((100 + 80 + 20) / 800.0);
        assertThat(json.get("waitSeconds")).hasToString("{\"mean\":17.5,\"p50\":0,\"p99\":40,\"max\":40}");
        assertThat(json.get("completionSeconds")).hasToString("{\"mean\":60,\"p50\":50,\"p99\":100,\"max\":100}");
        assertThat(meanWaits(json, "byPriority", "priority")).containsExactly("5 3 10", "7 2 40");
        assertThat(meanWaits(json, "bySize", "size")).containsExactly("2 2 20", "3-4 2 15", "5-8 1 null");
        assertThat(meanWaits(json, "byTenant", "tenant")).containsExactly("null 2 40", "blue 1 30", "red 2 0");
        assertThat(json.at("/neverStarted/0/job").asText()).isEqualTo("huge");
    }

    @Test
    void comparesWithTheFirst() throws IOException {
        var out = new ByteArrayOutputStream();
        Comparison comparison = compare(FOUR, "{}", TRAVERSAL);
        Json.write(ComparisonBody.of(comparison), out);
        JsonNode change = JSON.readTree(out.toByteArray()).at("/runs/1/change");

        assertThat(Stream.of("sooner", "later", "unchanged", "meanSeconds", "byTenant/0/meanSeconds"))
                .extracting(field -> change.at("/" + field).asInt())
                .containsExactly(1, 0, 3, -10, -40);
        assertThat(change.get("greatestGains")).hasToString("[{\"job\":\"d\",\"seconds\":-40}]");
        assertThat(comparison.warnings()).isEmpty();
        assertThat(compare(FOUR, "{}", "QueueStrategy: fifo").warnings())
                .singleElement()
                .asString()
                .contains("opposite");
    }

    @Test
    void slicesTimeForCharts() {
        assertThat(replay(FOUR, "{}").occupancy().means(200_000, 4, Occupancy.Level::waiting))
                .containsExactly(new double[] {1.7, 1.2, 1, 1}, within(1e-9));
    }

    @Test
    void usersTextStaysText() throws IOException {
        Trace trace = trace("1x1", "=1+1,0,9,1,9,\"a;@b \"\"c\"\"\"", "<img src=x>,1,1,1,0,\"\"\"><b>\"");
        var csv = new StringWriter();
        JobsCsv.write(replay(trace, "{}"), csv);

        assertThat(csv.toString().lines().toList().get(1))
                .startsWith("'=1+1,0,0,11,2,9,0,1,1,0,0.000278,9,\"a;'@b \"\"c\"\"\",1,");
        assertThat(report(compare(trace, "{}", "Options: {preempt: false} # <i>")))
                .contains("&lt;img src=x&gt;", "&quot;&gt;&lt;b&gt;", "&lt;i&gt;", "&lt;trace&gt;")
                .doesNotContain("<img", "\"><b>\"", "# <i>", "<trace>");
    }

    @Test
    void manyTenantsMakeNoLongReport() throws IOException {
        String[] rows =
                IntStream.range(0, 50).mapToObj(i -> "j" + i + ",0,1,1,,t" + i).toArray(String[]::new);
        Comparison comparison = compare(trace("1x1", rows), "{}", TRAVERSAL);

        assertThat(report(comparison)).contains("(31 less affected)");
        assertThat(SummaryTable.render(comparison.baseline())).contains("and 30 with fewer jobs");
    }

    @Test
    void aTraceInWhichNothingStartsHasResultsToo() throws IOException {
        Comparison comparison = compare(trace("1x0", "huge,0,1,8"), "{}", TRAVERSAL);

        assertThat(report(comparison) + ComparisonTable.render(comparison))
                .contains("1 job never started (never-fits)")
                .doesNotContain("NaN", "Infinity");
    }

    @ParameterizedTest
    @CsvSource({"0, 0s", "250, 0.25s", "9960, 10s", "59600, 1m", "3599600, 1h", "53951000, 14h 59m", "86399000, 1d"})
    void writesSpans(long millis, String text) {
        assertThat(Figures.span(millis)).isEqualTo(text);
    }

    private static Comparison compare(Trace trace, String... policies) {
        return new Comparison(Stream.of(policies)
                .map(policy -> new Summary(replay(trace, policy)))
                .toList());
    }

    private static String report(Comparison comparison) throws IOException {
        var page = new StringWriter();
        Report.write(comparison, "<trace>", Duration.ZERO, List.of(), page);
        return page.toString();
    }

    private static List<String> meanWaits(JsonNode summary, String field, String label) {
        return summary.get(field)
                .valueStream()
                .map(group -> group.get(label).asText() + " " + group.get("jobs") + " " + group.at("/waitSeconds/mean"))
                .toList();
    }
}
