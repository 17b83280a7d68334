package dev.docket.cli.client;

import dev.docket.cli.shell.CommandFailure;
import dev.docket.cli.shell.ExitCode;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Points the server's complaints about a body to the file or the option that the body came from. */
final class Mistakes {
    /** How {@link ApiClient} words a mistake in a body, whose source it does not know. */
    private static final Pattern MISTAKE = Pattern.compile("docket: line (?<line>\\d+): (?<rest>.*)");

    private static final Pattern AT_PATH = Pattern.compile("^(docket: line \\d+: )?(?<path>[^ :]+): ");

    private Mistakes() {}

    /** A refusal for any other cause stays as it is. */
    static CommandFailure located(CommandFailure refusal, UnaryOperator<String> locate) {
        return refusal.lines().stream().noneMatch(MISTAKE.asMatchPredicate())
                ? refusal
                : new CommandFailure(
                        ExitCode.BAD_INPUT, refusal.lines().stream().map(locate).toList());
    }

    static String inFile(String name, String complaint) {
        Matcher mistake = MISTAKE.matcher(complaint);
        return mistake.matches() ? name + ":" + mistake.group("line") + ": " + mistake.group("rest") : complaint;
    }

    static String inOptions(String complaint) {
        Matcher at = AT_PATH.matcher(complaint);
        return at.find() ? JobOptions.optionAt(at.group("path")) + ": " + complaint.substring(at.end()) : complaint;
    }
}
