package dev.docket.cli;

import static java.util.stream.Collectors.joining;

import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import dev.docket.policytest.PolicyTest;
import dev.docket.policytest.PolicyTests;
import dev.docket.policytest.TestReport;
import dev.docket.policytest.TestResult;
import dev.docket.schedule.Scheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "test", description = "Run policy tests, and show expected against actual for those that fail.")
final class TestCommand implements Callable<ExitCode> {
    private static final Path POLICIES = Path.of("policies");

    @Parameters(
            paramLabel = "PATH",
            description = "Test files, or folders to search for *.test.yaml."
                    + " Default: policies/ in the current folder, or else Docket's own.")
    private List<Path> paths = new ArrayList<>();

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    private final Environment environment;

    TestCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        CompletableFuture<Scheduler> compiling = rules.startCompiling(environment);
        List<PolicyTest> tests = read(paths.isEmpty() ? List.of(defaultFolder()) : paths);

        Scheduler scheduler = compiling.join();
        List<TestResult> results =
                tests.stream().map(test -> test.run(scheduler)).toList();
        environment.terminal().print(TestReport.render(results));
        return results.stream().allMatch(TestResult::passed) ? ExitCode.DONE : ExitCode.TEST_FAILED;
    }

    private Path defaultFolder() {
        return Files.isDirectory(POLICIES) ? POLICIES : environment.home().resolve(POLICIES);
    }

    /** Reads on past a bad file, so that one run shows the mistakes in all of them. */
    private static List<PolicyTest> read(List<Path> paths) {
        List<PolicyTest> tests = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (Path file : PolicyTests.find(paths)) {
            try {
                tests.addAll(PolicyTests.read(file));
            } catch (BadInput e) {
                problems.addAll(e.problems());
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        if (tests.isEmpty()) {
            String searched = paths.stream().map(Path::toString).collect(joining(", "));
            throw new Failure(ExitCode.BAD_INPUT, "no tests in " + searched + "; test files are named *.test.yaml");
        }
        return tests;
    }
}
