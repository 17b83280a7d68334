package dev.docket.policytest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.model.Answer;
import dev.docket.model.Decision;
import dev.docket.model.Decision.Action;
import dev.docket.model.Placement;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyTestsTest {
    private static final Answer ANSWER = new Answer(
            "rev",
            List.of(
                    new Decision(
                            "a",
                            Action.START,
                            null,
                            0,
                            null,
                            List.of(new Placement("n", List.of(0, 1), null, "B")),
                            null,
                            List.of("Pack", "Go")),
                    new Decision(
                            "b",
                            Action.WAIT,
                            null,
                            1,
                            null,
                            List.of(),
                            new Reason("no-room", "needs 4 chips"),
                            List.of()),
                    new Decision("c", Action.WAIT, "b", 1, null, List.of(), new Reason("held", "behind b"), List.of())),
            List.of());

    @TempDir
    Path folder;

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private TestResult check(String expect) throws IOException {
        String text = "tests:\n- name: sample\n  given: {jobs: [{id: a}, {id: b}, {id: c}, {id: busy}]}\n  expect: ["
                + expect + "]";
        return PolicyTests.read(write("x.test.yaml", text)).get(0).check(ANSWER);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{job: a}",
                "{job: c, by: b, reason: held}, {action: Start, priority: P0, placements: {devices: [1, 0], group: b}}",
                "{job: a, rules: Go}, {reason: {code: no-room, message: 4 chips}}",
                "{job: a}, {action: wait}, {job: b}",
                "{job: a}, {job: b, action: wait, reserved: []}",
                "{rules: []}, {job: a}, {job: b}",
            })
    void passes(String expect) throws IOException {
        assertThat(check(expect).passed()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "{job: b}",
                "{job: a}, {job: a}",
                "{job: a, action: wait}",
                "{job: a, priority: 1}",
                "{job: a, reason: held}",
                "{job: a, rules: Spread}",
                "{job: a, placements: []}",
                "{job: a, placements: [{node: n}, {node: n}]}",
                "{job: a, placements: {node: m}}",
                "{job: a, placements: {devices: []}}",
                "{job: a, placements: {group: A}}",
                "{job: a, placements: {role: worker}}",
                "{job: a}, {job: c, by: a}",
                "{job: a}, {job: b, action: wait, reserved: {node: n}}",
                "{job: a}, {job: b, reason: {message: 8 chips}}",
            })
    void fails(String expect) throws IOException {
        assertThat(check(expect).passed()).isFalse();
    }

    @Test
    void showsExpectedAgainstActual() throws IOException {
        List<TestResult> results =
                List.of(check("{job: a}"), check("{job: b, action: start}, {job: busy}, {job: bussy}"));
        assertThat(TestReport.render(results)
                        .replace(results.get(0).test().file().toString(), "FILE"))
                .isEqualTo("""
                FAIL  FILE (1 of 2)

                FILE:2: sample
                  expected    {job: b, action: start}
                  actual      {job: b, action: wait, priority: 1, reason: no-room}
                                message: needs 4 chips
                  expected    {job: busy}
                  actual      no decision; the job keeps running
                  expected    {job: bussy}
                  actual      the snapshot has no job "bussy"; did you mean busy?
                  unexpected  {job: a, action: start, priority: 0, placements: [{node: n, devices: [0, 1], group: B}]}
                                rule: Pack
                                rule: Go

                1 passed, 1 failed
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "snapshot: ../cluster.yaml, policy: pai.json",
                "given: ../cluster.yaml, policy: {QueueStrategy: balance}",
                "given: {policy: pai.json, nodes: {name: n}}",
            })
    void readsFilesRelativeToTheTestFile(String keys) throws IOException {
        write("cluster.yaml", "nodes: {name: n}");
        write("sub/pai.json", "{\"QueueStrategy\": \"balance\"}");
        Snapshot snapshot = PolicyTests.read(write("sub/x.test.yaml", "tests: {" + keys + ", expect: []}"))
                .get(0)
                .snapshot();
        assertThat(snapshot.policy().queue()).isEqualTo("balance");
        assertThat(snapshot.nodes()).hasSize(1);
    }

    @Test
    void reportsEveryMistakeWithItsFileAndLine() throws IOException {
        write("bad.yaml", "nodes:\n- cpu: 1");
        Path file = write("x.test.yaml", """
                tests:
                  - given: {jobs: {id: a, kind: x}}
                    expect: {job: a, acton: start}
                  - snapshot: bad.yaml
                    policy: gone.json
                """);
        assertThatThrownBy(() -> PolicyTests.read(file))
                .hasMessageContainingAll(
                        "bad.yaml:2: nodes[0].name: is required",
                        "x.test.yaml:2: tests[0].given.jobs[0].kind:",
                        "x.test.yaml:3: tests[0].expect[0].acton: unknown key; did you mean action?",
                        "x.test.yaml:4: tests[1].expect: is required",
                        "x.test.yaml:5: tests[1].policy:",
                        "gone.json: no such file");
    }

    @Test
    void aFileWithoutTestsIsAMistake() throws IOException {
        Path file = write("x.test.yaml", "tests: []");
        assertThatThrownBy(() -> PolicyTests.read(file)).hasMessageEndingWith("tests: needs at least one test");
    }

    @Test
    void findsEachTestFileOnceAndInOrder() throws IOException {
        Path second = write("sub/b.test.yml", "");
        Path first = write("a.test.yaml", "");
        write("cluster.yaml", "");
        write("..data/a.test.yaml", "");
        write("._a.test.yaml", "");
        assertThat(PolicyTests.find(List.of(folder, first))).containsExactly(first, second);
        assertThatThrownBy(() -> PolicyTests.find(List.of(folder.resolve("gone"))))
                .hasMessageEndingWith("no such file or folder");
    }
}
