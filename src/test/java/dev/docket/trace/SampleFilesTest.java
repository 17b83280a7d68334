package dev.docket.trace;

import static dev.docket.replay.Traces.firstStarts;
import static dev.docket.replay.Traces.replay;
import static dev.docket.trace.Traces.GIB;
import static dev.docket.trace.Traces.asked;
import static dev.docket.trace.Traces.described;
import static dev.docket.trace.Traces.errors;
import static dev.docket.trace.Traces.file;
import static dev.docket.trace.Traces.read;
import static dev.docket.trace.Traces.resources;
import static dev.docket.trace.Traces.sample;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.docket.api.Json;
import dev.docket.replay.report.SummaryBody;
import dev.docket.replay.summary.Summary;
import dev.docket.trace.reader.TraceReader;
import dev.docket.trace.table.TraceFile;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people bring them, from {@code inputs/traces}. */
class SampleFilesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "plain-jobs.csv",
                "sacct-pipe-in-name.txt",
                "sacct-gres-columns.txt",
                "sacct.json",
                "tiny.swf",
                "acme.csv"
            })
    void holdsTheSameTwoJobs(String name) {
        List<TraceJob> jobs = read(sample(name)).jobs();
        Instant first = jobs.get(0).spec().submittedAt();

        assertThat(jobs)
                .extracting(
                        job -> Duration.between(first, job.spec().submittedAt()).toMinutes(),
                        job -> job.duration().toHours(),
                        job -> job.spec().replicas(),
                        job -> asked(job).milliDevices())
                .containsExactly(tuple(0L, 1L, 1, 2000), tuple(5L, 2L, 1, 4000));
        assertThat(jobs)
                .flatMap(Traces::runs)
                .isEqualTo(name.startsWith("plain") ? List.of() : List.of("0-3600", "0-7200"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct-pipe-in-name.txt", "sacct-gres-columns.txt", "sacct.json"})
    void hasTenantsAndMemory(String name) {
        assertThat(read(sample(name)).jobs())
                .extracting(
                        job -> job.spec().tenant(),
                        job -> job.spec().user(),
                        job -> asked(job).memory())
                .containsExactly(tuple("vision", "u1", 32 * GIB), tuple("speech", "u2", 32 * GIB));
    }

    @Test
    void sevenSlicesRunSideBySideOnOneGpu() {
        TraceFile node = file("slurm.conf", "NodeName=n Gres=gpu:1g.10gb:7".getBytes(UTF_8));
        Trace trace = TraceReader.read(node, sample("sacct-mig.txt"));

        assertThat(described(trace.nodes())).containsExactly("n 1xgpu - -");
        assertThat(starts(trace)).hasSize(7).containsOnly("2026-03-01T00:00:00");
    }

    @Test
    void slicesAreRealOnNodesThatSayMig() {
        TraceFile node =
                file("nodes.csv", "name,deviceType,devices,deviceMemory,mig\nn,A100,1,40Gi,true".getBytes(UTF_8));
        Trace trace = TraceReader.read(node, sample("sacct-mig.txt"));

        assertThat(asked(trace.jobs().get(0)).virtual()).isEqualTo("1g.10gb");
        assertThat(starts(trace)).filteredOn("2026-03-01T00:00:00"::equals).hasSize(4);
        assertThat(Json.text(SummaryBody.of(new Summary(replay(trace, "{}"))))).contains("\"allocation\":0.875");
    }

    @Test
    void countsOtherAccelerators() {
        Trace trace = TraceReader.read(List.of("1x8,deviceType=A100", "1x8,deviceType=DCU"), sample("sacct-dcu.txt"));

        assertThat(asked(trace.jobs().get(0))).isEqualTo(resources(8000, GIB, 4000, "dcu"));
    }

    @Test
    void aJobIsNotTriedBeforeItIsEligible() {
        Trace trace = read(sample("sacct-eligible.txt"));

        assertThat(trace.jobs().get(1).spec().queuedAt()).isEqualTo("2026-03-02T10:00:00Z");
        assertThat(starts(trace)).containsExactly("2026-03-02T09:00:00", "2026-03-02T10:00:00");
    }

    @Test
    void namesThatPrintAlikeAreOne() {
        assertThat(read(sample("tenant-two-encodings.csv")).jobs())
                .extracting(job -> job.spec().tenant())
                .containsExactly("Modalié", "search", "speech", "Modalié");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            slurm.conf             | g01 4xa100 64 256, g02 4xa100 64 256
            scontrol-show-node.txt | g01 4xa100 64 256, g02 4xa100 64 256
            sinfo.txt              | gpu01 8xa100 128 1006.8
            kubectl-nodes.yaml     | g01 8xA100 64 256
            """)
    void readsNodes(String name, String nodes) {
        Trace trace = TraceReader.read(sample(name), sample("plain-jobs.csv"));

        assertThat(described(trace.nodes())).containsExactly(nodes.split(", "));
        assertThat(trace.warnings()).isEmpty();
        assertThat(errors(() -> read(sample(name))))
                .singleElement()
                .asString()
                .endsWith("goes with --nodes and not --jobs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sacct.json", "tiny.swf", "acme.csv", "sacct-dcu.txt"})
    void refusesJobsAsNodes(String name) {
        assertThat(errors(() -> TraceReader.read(sample(name), sample(name))))
                .singleElement()
                .asString()
                .endsWith("goes with --jobs and not --nodes");
    }

    private static List<String> starts(Trace trace) {
        return firstStarts(replay(trace, "{}"));
    }
}
