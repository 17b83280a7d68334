package dev.docket.cli.offline;

import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.cli.shell.VariantArgument;
import dev.docket.replay.report.JobsCsv;
import dev.docket.replay.report.SummaryBody;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Summary;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "replay", description = "Run a trace of jobs through the scheduler, and sum up who waited how long.")
public final class ReplayCommand extends TraceCommand {
    @Option(names = "--jobs-out", paramLabel = "FILE", description = "Also write a CSV with each job's start and end.")
    private @Nullable Path jobsOut;

    public ReplayCommand(Environment environment) {
        super(environment);
    }

    @Override
    public ExitCode call() {
        List<VariantArgument> alone = List.of(base());
        OutputFile csv = outputFile(jobsOut, alone);
        Summary summary = replay(alone, null).get(0);

        output.print(terminal, () -> SummaryTable.render(summary), () -> SummaryBody.of(summary));
        if (csv != null) {
            csv.write(out -> JobsCsv.write(summary.replay(), out));
        }
        return ExitCode.DONE;
    }
}
