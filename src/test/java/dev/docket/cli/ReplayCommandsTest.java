package dev.docket.cli;

import static dev.docket.cli.InProcess.docket;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandsTest {
    private static final String JOBS = """
            id,submittedAt,duration,devices,tenant
            a,2026-03-01T10:00:00+08:00,60,1,t
            b,2026-03-01T10:00:00+08:00,60,1,t
            c,2026-03-01T10:00:00+08:00,60,1,t
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void writeFiles() throws IOException {
        Files.writeString(folder.resolve("jobs.csv"), JOBS);
        Files.writeString(folder.resolve("odd.yaml"), "Options: {queue: odd}");
        Files.writeString(folder.resolve("old.txt"), "kept");
    }

    @Test
    void replayWritesJobsOnTheTimeScaleOfTheInput() throws IOException {
        Outcome outcome = run("replay --cluster 1x2 --jobs @/jobs.csv --jobs-out @/old.txt");

        assertThat(outcome.out()).containsPattern("mean wait +20s");
        assertThat(Files.readAllLines(folder.resolve("old.txt")).get(3))
                .startsWith("c,2026-03-01T10:00:00+08:00,2026-03-01T10:01:00+08:00,2026-03-01T10:02:00+08:00,");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            replay --jobs-out @/./jobs.csv                    | is an input
            replay --jobs-out @/no/out.csv                    | its folder does not exist
            replay --jobs-out @                               | is a folder
            replay --jobs-out @/old.txt --policy @/odd.yaml   | odd.yaml:1
            replay --checkpoint-interval soon                 | "soon" is not a duration
            replay --checkpoint-interval 0                    | at least 1ms
            compare @/odd.yaml --report @/odd.yaml            | is an input
            compare @/odd.yaml --report @/new.html            | the variant that failed
            compare @/odd.yaml+@/odd.yaml                     | two policies
            compare - --policy -                                    | only one document
            compare @/gone.yaml                               | no such file
            compare                                           | name a VARIANT
            compare --sweep minRuntime                        | is not a key and its values
            compare --sweep minRuntime=1m,1m                  | two or more different values
            compare --sweep placement=pack,odd                | the variant that failed is placement=odd
            compare base --gate @/odd.yaml                    | odd.yaml:1: Options: unknown key
            compare policies/history.gate.yaml                | is given with --gate
            """)
    void refusesBeforeRunningAndLosesNothing(String command, String message) {
        Outcome outcome = run(command + " --cluster 1x2 --jobs @/jobs.csv");

        assertThat(outcome.exitCode()).isEqualTo(2);
        assertThat(outcome.err()).contains(message);
        assertThat(outcome.out()).isEmpty();
        assertThat(folder.toFile().list()).hasSize(3);
        assertThat(folder.resolve("jobs.csv")).hasContent(JOBS);
        assertThat(folder.resolve("old.txt")).hasContent("kept");
    }

    @Test
    void jobsAreMovedOnlyIfTheyAreMovable() throws IOException {
        Files.writeString(
                folder.resolve("jobs.csv"),
                "id,submittedAt,duration,devices\na,0,99,1\nb,0,1,1\nc,0,99,1\nbig,5,1,2\n");
        Files.writeString(folder.resolve("move.yaml"), "Options: {defragment: true}");
        String compare = "compare --cluster 2x2 --jobs @/jobs.csv @/move.yaml";

        assertThat(runs(compare).get(1).get("moves").asInt()).isZero();
        assertThat(runs(compare + " --movable").get(1).get("moves").asInt()).isEqualTo(1);
    }

    @Test
    void aSingleVariantIsComparedWithTheOptionsAlone() throws IOException {
        JsonNode runs = runs(
                "compare --cluster 1x8 --jobs @/jobs.csv --layered policies/pai/fifo.json+policies/recipes/tenant-limit");

        assertThat(runs.findValuesAsText("name")).containsExactly("base", "fifo+tenant-limit");
        assertThat(runs.at("/1/preempt").asBoolean(true)).isFalse();
        assertThat(runs.at("/1/change/greatestLosses")).hasToString("[{\"job\":\"c\",\"seconds\":60}]");
    }

    @Test
    void theSyntheticTraceTellsThePoliciesApart() throws IOException {
        String policies = Stream.of("fifo", "priority-traversal", "round-robin", "balance", "intelligent", "preempt")
                .reduce("", (all, name) -> all + " policies/pai/" + name + ".json");
        JsonNode runs = runs("compare --nodes policies/synthetic/synthetic-nodes.csv"
                + " --jobs policies/synthetic/synthetic-jobs.csv --report @/report.html" + policies);

        assertThat(runs.valueStream().map(run -> run.at("/waitSeconds/mean")))
                .hasSize(6)
                .doesNotHaveDuplicates();
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("synthetic-jobs.csv", "<svg", "By tenant");
    }

    @Test
    void aGateExitsWithFourIfAnyVariantExceedsALimit() throws IOException {
        String compare =
                "compare --cluster 1x8 --jobs @/jobs.csv --add-rules policies/recipes/tenant-limit --gate policies/history.gate.yaml params.jobsPerTenant=3";

        Outcome refused = run(compare + " base params.jobsPerTenant=0 -o json --report @/gated.html");

        assertThat(run(compare + " base").exitCode()).isZero();
        assertThat(refused.exitCode()).isEqualTo(4);
        JsonNode gate = new ObjectMapper().readTree(refused.out()).get("gate");
        assertThat(gate.findValuesAsText("passed")).containsExactly("true", "false");
        assertThat(gate.at("/1/checks/0").toString()).contains("\"neverStarted\"", "\"part\":\"t\"", "\"after\":3");
        assertThat(folder.resolve("gated.html"))
                .content(UTF_8)
                .contains(
                        "The gate passes base",
                        "The gate refuses params.jobsPerTenant=0",
                        "tenant t: neverStarted goes from 0 to 3");
    }

    @Test
    void aSweepShowsWhichValuesAreBeaten() throws IOException {
        String compare =
                "compare --cluster 1x8 --jobs @/jobs.csv policies/recipes/tenant-limit --layered --sweep params.jobsPerTenant=1,2,3";

        JsonNode sweep =
                new ObjectMapper().readTree(run(compare + " -o json").out()).get("sweep");

        assertThat(sweep.at("/values/0")).hasToString("""
                {"value":"1","run":"tenant-limit+params.jobsPerTenant=1","bestIn":[],"beatenBy":["2","3"]}""");
        assertThat(run(compare + " --report @/report.html").out())
                .containsPattern("\n2 +20s +1m +1m 20s +3\n3 +0s \\* ");
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("mean wait by params.jobsPerTenant");
        assertThat(run(compare.replace("PerTenant", "PerTeam")).out())
                .contains("warning: every value of params.jobsPerTeam gives the same figures");
    }

    private JsonNode runs(String command) throws IOException {
        return new ObjectMapper().readTree(run(command + " -o json").out()).get("runs");
    }

    /** An at sign stands for the temporary folder. */
    private Outcome run(String command) {
        return docket().run(Stream.of(command.split(" "))
                .map(word -> word.replace("@", folder.toString()))
                .toArray());
    }

    @Test
    void slurmsOwnStartTimesAreABaseline(@TempDir Path files) throws IOException {
        Path nodes = Files.writeString(files.resolve("slurm.conf"), "NodeName=g1 CPUs=8 Gres=gpu:a100:1");
        Path jobs = Files.writeString(files.resolve("sacct.txt"), """
            JobID|Submit|Start|End|State|AllocTRES
            1|2026-03-01T10:00:00|2026-03-01T10:00:00|2026-03-01T11:00:00|COMPLETED|gres/gpu=1,node=1
            2|2026-03-01T10:00:00|2026-03-01T13:00:00|2026-03-01T14:00:00|COMPLETED|gres/gpu=1,node=1
            """);

        Outcome outcome = docket().run(
                        "compare", "--nodes", nodes, "--jobs", jobs, "actual", "policies/pai/fifo.json", "-o", "json");

        assertThat(new ObjectMapper().readTree(outcome.out()).get("runs"))
                .extracting(run -> run.at("/waitSeconds/max").asInt())
                .containsExactly(3 * 3600, 3600);
    }
}
