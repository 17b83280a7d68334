package dev.docket.cli;

import dev.docket.cli.client.CancelCommand;
import dev.docket.cli.client.HoldCommand;
import dev.docket.cli.client.LogCommand;
import dev.docket.cli.client.NodesCommand;
import dev.docket.cli.client.QueueCommand;
import dev.docket.cli.client.ReleaseCommand;
import dev.docket.cli.client.RequeueCommand;
import dev.docket.cli.client.RulesCommand;
import dev.docket.cli.client.SubmitCommand;
import dev.docket.cli.client.UpdateCommand;
import dev.docket.cli.offline.CheckCommand;
import dev.docket.cli.offline.CompareCommand;
import dev.docket.cli.offline.DecideCommand;
import dev.docket.cli.offline.DiffCommand;
import dev.docket.cli.offline.ExplainCommand;
import dev.docket.cli.offline.InitCommand;
import dev.docket.cli.offline.ReplayCommand;
import dev.docket.cli.offline.SchemaCommand;
import dev.docket.cli.offline.TestCommand;
import dev.docket.cli.server.KubeCommand;
import dev.docket.cli.server.ServeCommand;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.cli.shell.RuleOptions;
import dev.docket.cli.shell.Terminal;
import dev.docket.model.Spelling;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Parses the arguments, runs the command that they name, and turns every failure into a message and an exit code. */
@Command(
        name = "docket",
        description = "Decides which jobs start, wait or are evicted on a GPU or NPU cluster, by rules you can edit.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        versionProvider = DocketCommand.Version.class,
        sortOptions = false,
        scope = ScopeType.INHERIT)
final class DocketCommand {
    private DocketCommand() {}

    static int run(Environment environment, String... args) {
        try {
            return execute(parse(environment, args), environment.terminal()).number;
        } catch (Exception | Error thrown) {
            return CommandFailure.of(thrown).report(environment.terminal()).number;
        }
    }

    static CommandLine commands(Environment environment) {
        CommandLine docket = new CommandLine(new DocketCommand())
                .addSubcommand(new DecideCommand(environment))
                .addSubcommand(new ExplainCommand(environment))
                .addSubcommand(new DiffCommand(environment))
                .addSubcommand(new ReplayCommand(environment))
                .addSubcommand(new CompareCommand(environment))
                .addSubcommand(new InitCommand(environment))
                .addSubcommand(new CheckCommand(environment))
                .addSubcommand(new TestCommand(environment))
                .addSubcommand(new SchemaCommand(environment))
                .addSubcommand(new ServeCommand(environment))
                .addSubcommand(new KubeCommand(environment))
                .addSubcommand(new SubmitCommand(environment))
                .addSubcommand(new QueueCommand(environment))
                .addSubcommand(new NodesCommand(environment))
                .addSubcommand(new LogCommand(environment))
                .addSubcommand(new CancelCommand(environment))
                .addSubcommand(new HoldCommand(environment))
                .addSubcommand(new ReleaseCommand(environment))
                .addSubcommand(new RequeueCommand(environment))
                .addSubcommand(new UpdateCommand(environment))
                .addSubcommand(RulesCommand.withSubcommands(environment))
                .addSubcommand(new CompletionCommand(environment))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
        docket.getCommandSpec()
                .usageMessage()
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(exitCodes());
        return docket;
    }

    private static ParseResult parse(Environment environment, String[] args) {
        try {
            return commands(environment).parseArgs(args);
        } catch (ParameterException e) {
            throw badUsage(e);
        }
    }

    private static ExitCode execute(ParseResult parsed, Terminal terminal) throws Exception {
        CommandLine docket = parsed.commandSpec().commandLine();
        var help = new StringWriter();
        docket.setOut(new PrintWriter(help));
        if (CommandLine.printHelpIfRequested(parsed)) {
            terminal.print(help.toString());
            return ExitCode.DONE;
        }
        List<CommandLine> named = parsed.asCommandLineList();
        CommandLine last = named.get(named.size() - 1);
        if (last.getCommand() instanceof Callable<?> command) {
            return call(command, last.getCommandSpec());
        }
        throw new CommandFailure(
                ExitCode.BAD_INPUT,
                last.getUsageMessage(CommandLine.Help.Ansi.OFF).lines().toList());
    }

    private static ExitCode call(Callable<?> command, CommandSpec spec) throws Exception {
        try {
            return (ExitCode) command.call();
        } catch (RuntimeException e) {
            for (CommandSpec mixin : spec.mixins().values()) {
                if (mixin.userObject() instanceof RuleOptions rules) {
                    throw rules.advise(CommandFailure.of(e));
                }
            }
            throw e;
        }
    }

    private static CommandFailure badUsage(ParameterException e) {
        CommandSpec command = e.getCommandLine().getCommandSpec();
        String hint = "";
        if (e instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            List<String> known = new ArrayList<>(command.subcommands().keySet());
            command.options().forEach(option -> known.add(option.longestName()));
            hint = Spelling.hint(unmatched.getUnmatched().get(0), known);
        }
        String name = command.qualifiedName();
        return new CommandFailure(
                ExitCode.BAD_INPUT, List.of(name + ": " + e.getMessage() + hint, "See '" + name + " --help'."));
    }

    private static Map<String, String> exitCodes() {
        Map<String, String> meanings = new LinkedHashMap<>();
        for (ExitCode code : ExitCode.values()) {
            meanings.put(Integer.toString(code.number), code.meaning);
        }
        return meanings;
    }

    /** The version in the jar's manifest. */
    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = DocketCommand.class.getPackage().getImplementationVersion();
            return new String[] {"docket " + Objects.requireNonNullElse(version, "(unpackaged)")};
        }
    }
}
