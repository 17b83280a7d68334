package dev.docket.cli;

import dev.docket.engine.RuleFiles;
import dev.docket.replay.Comparison;
import dev.docket.replay.ComparisonJson;
import dev.docket.replay.ComparisonTable;
import dev.docket.replay.Replay;
import dev.docket.replay.Report;
import dev.docket.replay.Summary;
import dev.docket.replay.Variant;
import dev.docket.schedule.Scheduler;
import dev.docket.trace.Trace;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "compare", description = "Replay one trace under several policies or rule sets, side by side.")
final class CompareCommand implements Callable<ExitCode> {
    private static final int MOST_VARIANTS = 20;

    @Parameters(
            arity = "1..*",
            paramLabel = "VARIANT",
            description = "A policy document, a folder with a whole rule set, a .drl file to lay over the rules,"
                    + " or several of these joined by +. The word base stands for the options alone."
                    + " The first is the baseline, and a single one is compared with base.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--layered", description = "Lay the variants' folders over the rules, as --add-rules would.")
    private boolean layered;

    @Mixin
    private final TraceOptions input = new TraceOptions();

    @Mixin
    private final ReplayOptions options = new ReplayOptions();

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write an HTML page with charts, and who gains and loses.")
    private @Nullable Path report;

    @Mixin
    private final OutputOption output = new OutputOption();

    @Spec
    private @Nullable CommandSpec spec;

    private final Environment environment;

    CompareCommand(Environment environment) {
        this.environment = environment;
    }

    @Override
    public ExitCode call() {
        Terminal terminal = environment.terminal();
        CommandSpec command = Objects.requireNonNull(spec);
        Duration checkpointInterval = options.checkpointInterval();
        List<Path> inputs = ReplayOptions.inputs(command, "--report");
        List<Contender> contenders = contenders();
        for (Contender contender : contenders) {
            inputs.addAll(Contender.parts(contender.argument()));
            inputs.addAll(ReplayOptions.filesOf(contender.rules()));
        }
        OutputFile page = report == null ? null : new OutputFile(report, inputs);
        Trace trace = input.read(terminal);
        List<Variant> variants = variants(contenders);

        var progress = new Progress(
                terminal, System::nanoTime, variants.size(), trace.jobs().size());
        var comparison = new Comparison(IntStream.range(0, variants.size())
                .parallel()
                .mapToObj(run -> under(
                        contenders.get(run),
                        () -> new Summary(Replay.of(trace, variants.get(run), checkpointInterval, progress.of(run)))))
                .toList());

        output.print(terminal, () -> ComparisonTable.render(comparison), out -> ComparisonJson.write(comparison, out));
        if (page != null) {
            Path jobs = command.findOption("--jobs").getValue();
            page.write(out -> Report.write(comparison, String.valueOf(jobs.getFileName()), checkpointInterval, out));
        }
        return ExitCode.DONE;
    }

    private List<Contender> contenders() {
        List<String> named = arguments.size() == 1 ? List.of(Contender.BASE, arguments.get(0)) : arguments;
        if (named.size() > MOST_VARIANTS) {
            throw new Failure(
                    ExitCode.BAD_INPUT, named.size() + " variants are more than the limit of " + MOST_VARIANTS);
        }
        var base = new Contender(Contender.BASE, rules.files(), options.policy(environment.terminal()), null);
        return named.stream().map(argument -> base.changedBy(argument, layered)).toList();
    }

    /** All are compiled and checked before any runs. */
    private List<Variant> variants(List<Contender> contenders) {
        Map<RuleFiles, Scheduler> schedulers = new HashMap<>();
        return contenders.stream()
                .map(contender -> under(
                        contender,
                        () -> ReplayOptions.variant(
                                contender.nameAmong(contenders),
                                schedulers.computeIfAbsent(contender.rules(), environment::scheduler),
                                contender.policy())))
                .toList();
    }

    private static <T> T under(Contender contender, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            throw contender.explain(e);
        }
    }
}
