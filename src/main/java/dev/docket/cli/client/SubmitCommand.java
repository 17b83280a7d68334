package dev.docket.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.Environment;
import dev.docket.cli.shell.ExitCode;
import dev.docket.document.Field;
import dev.docket.document.Findings;
import dev.docket.document.Input;
import dev.docket.model.Printable;
import java.io.File;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "submit",
        description = "Submit a job or a list of jobs to a resource group, and show their decisions.",
        customSynopsis = {"docket submit [OPTIONS] FILE", "       docket submit [OPTIONS] [-- COMMAND...]"})
public final class SubmitCommand extends GroupCommand {
    private static final Pattern KEY = Pattern.compile("[!-~]+");

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "FILE | -- COMMAND",
            description = {
                "FILE has one job as in a snapshot, or a list of jobs to submit all or not at all. It is JSON or YAML, or - for standard input.",
                "COMMAND becomes the job's payload, for an executor to run."
            })
    private List<String> words = new ArrayList<>();

    @Mixin
    private final JobOptions options = new JobOptions();

    @Option(names = "--hold", description = "Submit on hold, until docket release.")
    private boolean hold;

    @Option(names = "--parsable", description = "Print only the ids, one a line.")
    private boolean parsable;

    @Option(
            names = "--idempotency-key",
            paramLabel = "KEY",
            description = "Makes it safe to repeat the command for jobs without ids. Default: a new key.")
    private @Nullable String key;

    public SubmitCommand(Environment environment) {
        super(environment);
    }

    @Override
    public ExitCode call() {
        if (key != null && !KEY.matcher(key).matches()) {
            throw new CommandFailure(ExitCode.BAD_INPUT, "--idempotency-key takes ASCII characters without spaces");
        }
        List<String> command = command();
        List<String> files = words.subList(0, words.size() - command.size());
        if (files.isEmpty()) {
            return submit(options.body(command), options.hasId(), Mistakes::inOptions);
        }
        if (files.size() > 1 || options.areGiven() || !command.isEmpty()) {
            throw new CommandFailure(
                            ExitCode.BAD_INPUT,
                            files.size() > 1
                                    ? "give one FILE, which may list several jobs"
                                    : "give the job as a FILE or by options such as --id, not both")
                    .withHint("a COMMAND to run goes after --, as in docket submit --devices 1 -- python train.py");
        }
        Input input = terminal.read(Path.of(files.get(0)));
        if (new String(input.bytes(), UTF_8).startsWith("#!")
                && !Field.root(input, new Findings()).isMapping()) {
            throw new CommandFailure(
                            ExitCode.BAD_INPUT, input.name() + " is a script, and FILE takes jobs as JSON or YAML")
                    .withHint(
                            "a COMMAND to run goes after --, as in docket submit --devices 1 --chdir . -- sh train.sh");
        }
        return submit(input.bytes(), hasIds(input), complaint -> Mistakes.inFile(input.name(), complaint));
    }

    /** The words after two dashes, unless they only name a job's file, which two dashes may precede too. */
    private List<String> command() {
        List<String> typed = Objects.requireNonNull(spec)
                .root()
                .commandLine()
                .getParseResult()
                .originalArgs();
        List<String> rest =
                typed.stream().dropWhile(word -> !word.equals("--")).skip(1).toList();
        return words.size() == 1 && !options.areGiven() && isDocument(words.get(0)) ? List.of() : rest;
    }

    private static boolean isDocument(String word) {
        File file = new File(word);
        return word.matches("-|/dev/.*|(?i).*\\.(json|ya?ml)") || (file.isFile() && !file.canExecute());
    }

    /** It also refuses a file that is empty or in another encoding, as the server's word on that would have no line. */
    private static boolean hasIds(Input input) {
        var findings = new Findings();
        Field root = Field.root(input, findings);
        findings.throwIfErrors();
        Field jobs = root.peek("jobs").isAbsent() ? root : root.peek("jobs");
        return jobs.items().stream().noneMatch(job -> job.peek("id").isAbsent());
    }

    private ExitCode submit(byte[] body, boolean hasIds, UnaryOperator<String> locate) {
        group.requireExists();
        JsonNode answer =
                post(body, key != null || hasIds ? key : UUID.randomUUID().toString(), locate);
        List<JsonNode> jobs =
                answer.has("jobs") ? answer.path("jobs").valueStream().toList() : List.of(answer);
        print(() -> parsable ? JobsTable.ids(jobs) : JobsTable.render(jobs, Instant.now()), answer);
        Stream.concat(Stream.of(answer), jobs.stream())
                .flatMap(part -> part.path("warnings").valueStream())
                .map(JsonNode::asText)
                .distinct()
                .forEach(warning -> remark("warning: " + locate.apply(warning)));
        if (jobs.stream().anyMatch(job -> !job.has("decision"))) {
            remarkIfRoundsFail();
        }
        List<JsonNode> ended =
                jobs.stream().filter(job -> job.hasNonNull("endedAt")).toList();
        for (JsonNode job : ended) {
            String subject = jobs.size() == 1
                    ? "the job"
                    : "job " + Printable.quoted(job.path("id").asText());
            remark("%s is %s and will not run; submit it under a new id"
                    .formatted(subject, job.path("state").asText()));
        }
        return ended.isEmpty() ? ExitCode.DONE : ExitCode.BAD_INPUT;
    }

    private JsonNode post(byte[] body, @Nullable String sentKey, UnaryOperator<String> locate) {
        try {
            return group.post(
                    hold ? "/jobs?hold=true" : "/jobs",
                    body,
                    sentKey == null ? Map.of() : Map.of("Idempotency-Key", sentKey));
        } catch (CommandFailure refusal) {
            throw sentKey != null && refusal.code() == ExitCode.FAULT
                    ? refusal.withHint(
                            "the submission may have been stored; to repeat it safely, give --idempotency-key "
                                    + sentKey)
                    : Mistakes.located(refusal, locate);
        }
    }
}
