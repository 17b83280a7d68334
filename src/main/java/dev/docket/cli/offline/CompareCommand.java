package dev.docket.cli.offline;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.cli.shell.VariantArgument;
import dev.docket.format.PolicyOption;
import dev.docket.model.Printable;
import dev.docket.replay.Variant;
import dev.docket.replay.gate.GateFiles;
import dev.docket.replay.gate.GateReport;
import dev.docket.replay.gate.GateSpec;
import dev.docket.replay.gate.GateText;
import dev.docket.replay.gate.Judgement;
import dev.docket.replay.report.ComparisonBody;
import dev.docket.replay.report.ComparisonTable;
import dev.docket.replay.report.Report;
import dev.docket.replay.summary.Comparison;
import dev.docket.replay.summary.Summary;
import dev.docket.replay.summary.Sweep;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Replay one trace under several policies or rule sets, side by side.")
public final class CompareCommand extends TraceCommand {
    private static final int MOST_VARIANTS = 20;

    @Parameters(
            paramLabel = "VARIANT",
            description = "A policy document, a folder with a whole rule set, a .drl file to lay over the rules,"
                    + " an option such as minRuntime=10m, or several of these joined by +. The word base stands for the options alone,"
                    + " and actual for what really happened. The first is the baseline, and a single one is compared with base."
                    + " For a group the baseline is actual, unless base comes first or there is a --gate.")
    private List<String> arguments = new ArrayList<>();

    @Option(names = "--layered", description = "Lay the variants' folders over the rules, as --add-rules would.")
    private boolean layered;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Also write an HTML page with charts, and who gains and loses.")
    private @Nullable Path report;

    @Option(
            names = "--sweep",
            paramLabel = "KEY=V1,V2,...",
            description = "Run the last variant, or base, with each of these values for a key of the policy's Options,"
                    + " as in minRuntime=0,10m,1h or params.limit=2,4,8, and show the trade-off.")
    private @Nullable String sweep;

    @Option(
            names = "--gate",
            paramLabel = "FILE",
            description =
                    "Hold each variant against the baseline by the limits of a *.gate.yaml file, and exit with 4 if one exceeds them.")
    private @Nullable Path gate;

    /** The comparison, and with a gate its report on each run after the baseline. */
    record Body(
            @JsonUnwrapped ComparisonBody comparison,
            @Nullable List<GateReport> gate) {}

    public CompareCommand(Environment environment) {
        super(environment);
    }

    @Override
    public ExitCode call() {
        GateSpec limits = gate == null ? null : GateFiles.read(terminal.read(gate));
        Sweep swept = sweep == null ? null : sweep(sweep);
        List<VariantArgument> contenders = contenders(swept);
        OutputFile page = outputFile(report, contenders, gate);
        var comparison = new Comparison(replay(contenders, limits == null ? null : limits.history()), swept);
        List<GateReport> verdicts = limits == null ? List.of() : judge(comparison.runs(), limits);
        output.print(
                terminal,
                () -> ComparisonTable.render(comparison)
                        + verdicts.stream()
                                .map(verdict -> "\n" + GateText.render(verdict))
                                .collect(Collectors.joining()),
                () -> new Body(ComparisonBody.of(comparison), limits == null ? null : verdicts));
        if (page != null) {
            List<Report.Verdict> told = verdicts.stream()
                    .map(verdict -> new Report.Verdict(
                            verdict.candidate(),
                            verdict.passed(),
                            GateText.render(verdict).lines().toList()))
                    .toList();
            page.write(out -> Report.write(comparison, subject(), checkpointInterval(), told, out));
        }
        return verdicts.stream().allMatch(GateReport::passed) ? ExitCode.DONE : ExitCode.TEST_FAILED;
    }

    private List<GateReport> judge(List<Summary> runs, GateSpec limits) {
        return runs.stream()
                .skip(1)
                .map(run -> new Judgement(runs.get(0).replay(), run.replay()).by(limits, subject()))
                .toList();
    }

    private static Sweep sweep(String written) {
        PolicyOption option = PolicyOption.parse(written)
                .orElseThrow(() -> badSweep(written, "is not a key and its values, as in minRuntime=0,10m,1h"));
        List<String> values =
                Stream.of(option.value().split(",", -1)).map(String::strip).toList();
        if (values.size() < 2 || values.contains("") || Set.copyOf(values).size() < values.size()) {
            throw badSweep(written, "needs two or more different values, with a comma between each two");
        }
        return new Sweep(option.key(), values);
    }

    private static CommandFailure badSweep(String written, String why) {
        return new CommandFailure(ExitCode.BAD_INPUT, "--sweep: " + Printable.quoted(written) + " " + why);
    }

    private List<VariantArgument> contenders(@Nullable Sweep swept) {
        if (arguments.isEmpty() && swept == null && (!isOfAGroup() || gate != null)) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "name a VARIANT to compare, or give --sweep");
        }
        List<String> named = new ArrayList<>(arguments.isEmpty() ? List.of(VariantArgument.BASE) : arguments);
        boolean fromActual = isOfAGroup() && gate == null && !named.contains(Variant.ACTUAL);
        if (fromActual && (named.size() == 1 || !named.get(0).equals(VariantArgument.BASE))) {
            named.add(0, Variant.ACTUAL);
        } else if (named.size() == 1) {
            named.add(named.contains(Variant.ACTUAL) ? 1 : 0, VariantArgument.BASE);
        }
        int runs = named.size() + (swept == null ? 0 : swept.values().size() - 1);
        if (runs > MOST_VARIANTS) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT, runs + " variants are more than the limit of " + MOST_VARIANTS);
        }
        VariantArgument base = base();
        List<VariantArgument> contenders = new ArrayList<>();
        named.forEach(argument -> contenders.add(base.changedBy(argument, layered, terminal)));
        if (swept != null) {
            VariantArgument last = contenders.remove(contenders.size() - 1);
            if (last.isActual()) {
                throw new CommandFailure(
                        ExitCode.BAD_INPUT, "--sweep changes the last variant, which cannot be " + Variant.ACTUAL);
            }
            swept.values().forEach(value -> contenders.add(last.with(new PolicyOption(swept.key(), value))));
        }
        return contenders;
    }
}
