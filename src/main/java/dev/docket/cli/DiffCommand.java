package dev.docket.cli;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.RuleLayer;
import dev.docket.format.SnapshotDocument;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.output.AnswerDiff;
import dev.docket.output.AnswerDiffJson;
import dev.docket.output.AnswerDiffTable;
import dev.docket.schedule.Scheduler;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "diff", description = "Show the decisions that other rules or another policy would change.")
final class DiffCommand implements Callable<ExitCode> {
    @Mixin
    private final SnapshotOptions input = new SnapshotOptions();

    @Option(
            names = "--against",
            required = true,
            paramLabel = "RULES_OR_POLICY",
            description = "A folder with a whole rule set, a .drl file to lay over the rules, or a policy document.")
    private Path against = Path.of("");

    @Option(names = "--layered", description = "Lay the folder of --against over the rules, as --add-rules would.")
    private boolean layered;

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Mixin
    private final OutputOption output = new OutputOption();

    private final Environment environment;

    DiffCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        if (against.equals(Terminal.STANDARD_INPUT) && input.readsStandardInput()) {
            throw new Failure(ExitCode.BAD_INPUT, "only one document can come from standard input");
        }
        SnapshotOptions.Source source = input.load(environment.terminal());
        boolean otherRules = layered || Files.isDirectory(against) || RuleLayer.isRuleFile(against);
        SnapshotDocument before = source.read();
        SnapshotDocument after = otherRules
                ? before
                : source.under(environment.terminal().read(against)).read();

        RuleFiles files = rules.files();
        Scheduler scheduler = environment.scheduler(files);
        AnswerDiff diff = AnswerDiff.between(
                before.submitTo(scheduler::decide),
                otherRules ? underOtherRules(after, files) : after.submitTo(scheduler::decide));

        output.print(
                environment.terminal(),
                () -> AnswerDiffTable.render(
                        diff,
                        before.snapshot().policy().scale(),
                        after.snapshot().policy().scale()),
                out -> AnswerDiffJson.write(diff, out, /* pretty= */ true));
        return ExitCode.DONE;
    }

    private Answer underOtherRules(SnapshotDocument document, RuleFiles present) {
        if (layered || !Files.isDirectory(against)) {
            return document.submitTo(environment.scheduler(RuleLayer.at(against).over(present))::decide);
        }
        RuleFiles whole = RuleFiles.in(against);
        try {
            return document.submitTo(environment.scheduler(whole)::decide);
        } catch (BadInput | BadRules e) {
            if (whole.texts().size() >= present.texts().size()) {
                throw e;
            }
            throw Failure.of(e)
                    .withHint(against + " was taken as a whole rule set; to lay it over the rules, add --layered");
        }
    }
}
