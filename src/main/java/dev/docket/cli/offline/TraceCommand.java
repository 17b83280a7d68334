package dev.docket.cli.offline;

import dev.docket.cli.client.GroupOptions;
import dev.docket.cli.client.RemoteGroup;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.cli.shell.OutputOption;
import dev.docket.cli.shell.RuleOptions;
import dev.docket.cli.shell.Terminal;
import dev.docket.cli.shell.TimeArguments;
import dev.docket.cli.shell.VariantArgument;
import dev.docket.document.BadValue;
import dev.docket.document.Durations;
import dev.docket.document.Input;
import dev.docket.engine.RuleFiles;
import dev.docket.format.PolicyCheck;
import dev.docket.format.PolicyReader;
import dev.docket.model.Printable;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.summary.Summary;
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
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code replay} and {@code compare} share: the first is a run of {@link #base} alone. */
abstract class TraceCommand implements Callable<ExitCode> {
    @Mixin
    private final TraceOptions input = new TraceOptions();

    @Mixin
    private final GroupOptions group = new GroupOptions();

    @Option(
            names = "--since",
            paramLabel = "DURATION",
            converter = TimeArguments.Length.class,
            description = "With --group, replay only so much of its history, as in 7d. Default: all that it keeps.")
    private @Nullable Duration since;

    @Option(
            names = "--policy",
            paramLabel = "FILE",
            description =
                    "A TI-ONE or PAI policy document. Default: TI-ONE's defaults, which are FIFO with preemption, or a group's own.")
    private @Nullable Path policy;

    @Option(
            names = "--checkpoint-interval",
            paramLabel = "DURATION",
            description =
                    "Jobs without a checkpointEvery save their work this often, as in 30m, and a preempted job goes on from there."
                            + " Default: it starts from the beginning.")
    private @Nullable String checkpointInterval;

    @Mixin
    private final RuleOptions rules = new RuleOptions();

    @Mixin
    final OutputOption output = new OutputOption();

    final Terminal terminal;
    private final Environment environment;

    TraceCommand(Environment environment) {
        this.environment = environment;
        this.terminal = environment.terminal();
    }

    /** The rules and the policy that the options give. */
    final VariantArgument base() {
        Input document = policy == null ? null : terminal.read(policy);
        if (!isOfAGroup()) {
            return VariantArgument.base(rules.files(), document);
        }
        RemoteGroup remote = group.connect();
        return VariantArgument.base(
                rules.filesOver(() -> remote.rules(RemoteGroup.LIVE)), document == null ? remote.policy() : document);
    }

    /** Whether a group's history is replayed, in place of files. */
    final boolean isOfAGroup() {
        boolean named = group.isGiven() || since != null;
        if (named && input.isGiven()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT,
                    "--group and --since take a group's history in place of files; leave out one or the other");
        }
        return named;
    }

    /** What is replayed, in a few words. */
    final String subject() {
        return isOfAGroup() ? "group " + group.name() : input.name();
    }

    /** Null without a path. Refuses one that these runs read. */
    final @Nullable OutputFile outputFile(
            @Nullable Path path, List<VariantArgument> contenders, @Nullable Path... alsoRead) {
        if (path == null) {
            return null;
        }
        List<Path> inputs = new ArrayList<>(input.paths());
        if (policy != null) {
            inputs.add(policy);
        }
        Stream.of(alsoRead).filter(Objects::nonNull).forEach(inputs::add);
        contenders.forEach(contender -> inputs.addAll(contender.paths()));
        return new OutputFile(path, inputs);
    }

    /** The rules compile while the trace is read, and every contender is checked before any runs. */
    final List<Summary> replay(List<VariantArgument> contenders, @Nullable Duration historyByDefault) {
        Duration interval = checkpointInterval();
        Map<RuleFiles, CompletableFuture<Scheduler>> schedulers = new HashMap<>();
        List<CompletableFuture<Scheduler>> compiling = contenders.stream()
                .map(contender -> schedulers.computeIfAbsent(contender.rules(), environment::startCompiling))
                .toList();
        Trace trace = isOfAGroup() ? history(since == null ? historyByDefault : since) : input.read(terminal);
        if (contenders.stream().anyMatch(VariantArgument::isActual) && !trace.saysWhatHappened()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT,
                    subject() + " does not say when its jobs started, so there is no " + Variant.ACTUAL
                            + " to compare with");
        }
        List<Variant> variants = IntStream.range(0, contenders.size())
                .mapToObj(run -> during(
                        run,
                        contenders,
                        () -> variant(
                                contenders.get(run),
                                contenders,
                                compiling.get(run).join())))
                .toList();

        var progress = new ReplayProgress(
                terminal, System::nanoTime, variants.size(), trace.jobs().size());
        return IntStream.range(0, variants.size())
                .parallel()
                .mapToObj(run -> during(
                        run,
                        contenders,
                        () -> new Summary(Replay.of(trace, variants.get(run), interval, progress.of(run)))))
                .toList();
    }

    private Trace history(@Nullable Duration length) {
        Trace trace = group.connect().history(length);
        if (trace.jobs().isEmpty()) {
            throw new CommandFailure(
                    ExitCode.BAD_INPUT, subject() + " has had no job in that time, so there is nothing to replay");
        }
        return input.adjusted(trace);
    }

    /** Zero for none. */
    final Duration checkpointInterval() {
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
        throw new CommandFailure(
                ExitCode.BAD_INPUT, "--checkpoint-interval: " + Printable.quoted(checkpointInterval) + " " + why);
    }

    /** Refuses a policy that the rules cannot serve. */
    private static Variant variant(VariantArgument contender, List<VariantArgument> all, Scheduler scheduler) {
        String name = contender.nameAmong(all);
        Input document = contender.policy();
        if (document == null) {
            scheduler.check(PolicyReader.defaults());
            return new Variant(name, scheduler, PolicyReader.defaults(), List.of(), contender.isActual());
        }
        List<String> warnings = PolicyCheck.of(document, scheduler::check);
        return new Variant(name, scheduler, PolicyReader.read(document), warnings, contender.isActual());
    }

    private static <T> T during(int run, List<VariantArgument> all, Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            VariantArgument failed = all.get(run);
            throw all.size() == 1
                    ? e
                    : failed.advise(CommandFailure.of(e).withHint("the variant that failed is " + failed.argument()));
        }
    }
}
