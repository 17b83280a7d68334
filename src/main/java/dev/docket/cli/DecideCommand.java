package dev.docket.cli;

import dev.docket.format.AnswerJson;
import dev.docket.format.AnswerTable;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.schedule.Scheduler;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "decide", description = "Decide one round for a snapshot of a cluster.")
final class DecideCommand implements Callable<ExitCode> {
    private enum Format {
        TABLE,
        JSON
    }

    @Parameters(paramLabel = "SNAPSHOT", description = "A JSON or YAML file, or - for standard input.")
    private Path snapshot = Terminal.STANDARD_INPUT;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description = "A TI-ONE or PAI policy document, used in place of the snapshot's own.")
    private @Nullable Path policy;

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "table|json",
            description = "How to print the answer. Default: table.")
    private Format format = Format.TABLE;

    private final Environment environment;

    DecideCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        if (snapshot.equals(Terminal.STANDARD_INPUT) && snapshot.equals(policy)) {
            throw new Failure(ExitCode.BAD_INPUT, "the snapshot and the policy cannot both come from standard input");
        }
        Terminal terminal = environment.terminal();
        CompletableFuture<Scheduler> scheduler = rules.startCompiling(environment);
        SnapshotDocument document = SnapshotReader.read(
                terminal.read(snapshot), policy == null ? null : terminal.read(policy), Instant.now());

        Answer answer;
        try {
            answer = scheduler.join().decide(document.snapshot());
        } catch (BadInput e) {
            throw document.locate(e);
        }

        switch (format) {
            case TABLE ->
                terminal.print(
                        AnswerTable.render(answer, document.snapshot().policy().scale()));
            case JSON -> terminal.print(out -> AnswerJson.write(answer, out, /* pretty= */ true));
        }
        return ExitCode.DONE;
    }
}
