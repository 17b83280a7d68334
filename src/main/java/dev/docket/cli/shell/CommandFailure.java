package dev.docket.cli.shell;

import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Problem;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A command's unhappy end: what to tell the user, and the code to exit with. */
public final class CommandFailure extends RuntimeException {
    private static final int DEEPEST_CAUSE = 20;

    private final ExitCode code;
    private final List<String> lines;

    public CommandFailure(ExitCode code, String message) {
        this(code, List.of("docket: " + message));
    }

    public CommandFailure(ExitCode code, List<String> lines) {
        super(String.join("\n", lines));
        this.code = code;
        this.lines = lines;
    }

    /** Explains anything thrown, looking through the wrappers that threads and libraries add. */
    public static CommandFailure of(Throwable thrown) {
        Throwable cause = thrown;
        for (int depth = 0; depth < DEEPEST_CAUSE; depth++) {
            if (cause instanceof CommandFailure failure) {
                return failure;
            } else if (cause instanceof BadInput bad) {
                return new CommandFailure(
                        ExitCode.BAD_INPUT,
                        bad.problems().stream().map(Problem::toString).toList());
            } else if (cause instanceof BadRules) {
                return new CommandFailure(
                        ExitCode.BAD_RULES,
                        String.valueOf(cause.getMessage()).lines().toList());
            } else if (cause instanceof OutOfMemoryError) {
                long mebibytes = Runtime.getRuntime().maxMemory() >> 20;
                return new CommandFailure(
                        ExitCode.FAULT,
                        "out of memory in a heap of %d MiB; allow more, as in JAVA_OPTS=-Xmx%dm"
                                .formatted(mebibytes, Math.max(1024, 2 * mebibytes)));
            } else if (cause.getCause() == null) {
                break;
            }
            cause = cause.getCause();
        }
        String place = Stream.of(cause.getStackTrace())
                .findFirst()
                .map(frame -> " in " + frame)
                .orElse("");
        return new CommandFailure(ExitCode.FAULT, "internal fault: " + cause + place);
    }

    public static CommandFailure cannotWrite(Path file, IOException cause) {
        String why = cause.getMessage();
        if (cause instanceof AccessDeniedException) {
            why = "permission denied";
        } else if (cause instanceof FileAlreadyExistsException obstacle) {
            why = obstacle.getFile() + " is in the way";
        } else if (cause instanceof FileSystemException refusal && refusal.getReason() != null) {
            why = refusal.getReason();
        }
        return new CommandFailure(ExitCode.BAD_INPUT, "cannot write " + file + ": " + why);
    }

    public CommandFailure withHint(String hint) {
        return new CommandFailure(
                code,
                Stream.concat(lines.stream(), Stream.of("docket: " + hint)).toList());
    }

    public ExitCode code() {
        return code;
    }

    public List<String> lines() {
        return lines;
    }

    public ExitCode report(Terminal terminal) {
        lines.forEach(terminal::complain);
        return code;
    }
}
