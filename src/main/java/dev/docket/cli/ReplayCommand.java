package dev.docket.cli;

import dev.docket.document.Input;
import dev.docket.replay.JobsCsv;
import dev.docket.replay.Replay;
import dev.docket.replay.Summary;
import dev.docket.replay.SummaryJson;
import dev.docket.replay.SummaryTable;
import dev.docket.replay.Variant;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "replay", description = "Run a trace of jobs through the scheduler, and sum up who waited how long.")
final class ReplayCommand implements Callable<ExitCode> {
    @Mixin
    private final TraceOptions input = new TraceOptions();

    @Mixin
    private final ReplayOptions options = new ReplayOptions();

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Option(names = "--jobs-out", paramLabel = "FILE", description = "Also write a CSV with each job's start and end.")
    private @Nullable Path jobsOut;

    @Mixin
    private final OutputOption output = new OutputOption();

    @Spec
    private @Nullable CommandSpec spec;

    private final Environment environment;

    ReplayCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        Terminal terminal = environment.terminal();
        Duration checkpointInterval = options.checkpointInterval();
        List<Path> inputs = ReplayOptions.inputs(Objects.requireNonNull(spec), "--jobs-out");
        inputs.addAll(ReplayOptions.filesOf(rules.files()));
        OutputFile csv = jobsOut == null ? null : new OutputFile(jobsOut, inputs);

        CompletableFuture<Scheduler> scheduler = rules.startCompiling(environment);
        Input policy = options.policy(terminal);
        Trace trace = input.read(terminal);
        Variant variant = ReplayOptions.variant("", scheduler.join(), policy);
        var progress = new Progress(terminal, System::nanoTime, 1, trace.jobs().size());
        Replay replay = Replay.of(trace, variant, checkpointInterval, progress.of(0));

        Summary summary = new Summary(replay);
        output.print(terminal, () -> SummaryTable.render(summary), out -> SummaryJson.write(summary, out));
        if (csv != null) {
            csv.write(out -> JobsCsv.write(replay, out));
        }
        return ExitCode.DONE;
    }
}
