package dev.docket.cli;

import dev.docket.document.BadValue;
import dev.docket.document.Input;
import dev.docket.engine.RuleFiles;
import dev.docket.format.Durations;
import dev.docket.format.PolicyCheck;
import dev.docket.format.PolicyReader;
import dev.docket.model.Printable;
import dev.docket.replay.Variant;
import dev.docket.schedule.Scheduler;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** What {@code replay} and {@code compare} share beside the trace and the rules. */
final class ReplayOptions {
    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description =
                    "A TI-ONE or PAI policy document. Default: TI-ONE's defaults, which are FIFO with preemption.")
    private @Nullable Path policy;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "DURATION",
            description = "Jobs save their work this often, as in 30m, and a preempted job goes on from there."
                    + " Default: it starts from the beginning.")
    private @Nullable String checkpointInterval;

    @Nullable
    Input policy(Terminal terminal) {
        return policy == null ? null : terminal.read(policy);
    }

    /** Zero for none. */
    Duration checkpointInterval() {
        if (checkpointInterval == null) {
            return Duration.ZERO;
        }
        String why = "must be at least 1ms; without the option, a preempted job starts from the beginning";
        try {
            Duration interval = Durations.parse(checkpointInterval.strip());
            if (interval.toMillis() > 0) {
                return interval;
            }
        } catch (BadValue e) {
            why = e.getMessage();
        }
        throw new Failure(
                ExitCode.BAD_INPUT, "--checkpoint-interval: " + Printable.quoted(checkpointInterval) + " " + why);
    }

    /** Refuses a policy that the rules cannot serve. */
    static Variant variant(String name, Scheduler scheduler, @Nullable Input policy) {
        if (policy == null) {
            scheduler.check(PolicyReader.defaults());
            return new Variant(name, scheduler, PolicyReader.defaults(), List.of());
        }
        List<String> warnings = PolicyCheck.of(policy, scheduler::check);
        return new Variant(name, scheduler, PolicyReader.read(policy), warnings);
    }

    /** Those on disk, which the shipped ones are not. */
    static List<Path> filesOf(RuleFiles rules) {
        return rules.paths().values().stream()
                .map(File::new)
                .filter(File::isFile)
                .map(File::toPath)
                .toList();
    }

    /** The files that the command's options name, other than its one output. Only one may be standard input. */
    static List<Path> inputs(CommandSpec command, String outputOption) {
        List<Path> inputs = new ArrayList<>();
        for (OptionSpec option : command.options()) {
            Object value = option.getValue();
            if (value instanceof Path path
                    && !option.longestName().equals(outputOption)
                    && !option.originalStringValues().isEmpty()) {
                inputs.add(path);
            }
        }
        if (inputs.stream().filter(Terminal.STANDARD_INPUT::equals).count() > 1) {
            throw new Failure(ExitCode.BAD_INPUT, "only one document can come from standard input");
        }
        return inputs;
    }
}
