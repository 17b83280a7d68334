package dev.docket.document;

import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the errors and warnings of one reading, so that all are reported at once. */
public final class Findings {
    private static final int MOST_LISTED = 100;
    private static final Comparator<Problem> BY_PLACE = Comparator.<Problem, @Nullable String>comparing(
                    Problem::file, Comparator.nullsFirst(Comparator.<String>naturalOrder()))
            .thenComparingInt(Problem::line);

    private final List<Problem> errors = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private int errorCount;
    private int warningCount;

    /** Throws {@link BadInput} with the errors in the order of their lines, if there are any. */
    public void throwIfErrors() {
        if (errorCount > 0) {
            throw new BadInput(listed());
        }
    }

    /** The errors so far and then the fault that ends the reading, which no cap hides. */
    public BadInput endingWith(Problem fault) {
        List<Problem> problems = listed();
        problems.add(fault);
        return new BadInput(problems);
    }

    private List<Problem> listed() {
        List<Problem> problems = new ArrayList<>(errors);
        problems.sort(BY_PLACE);
        if (errorCount > MOST_LISTED) {
            problems.add(Problem.at("", "and " + (errorCount - MOST_LISTED) + " more errors"));
        }
        return problems;
    }

    /** Past the cap an error is only counted, so its message is not worked out. */
    public void error(Supplier<Problem> problem) {
        if (++errorCount <= MOST_LISTED) {
            errors.add(problem.get());
        }
    }

    public void warn(Supplier<String> warning) {
        if (++warningCount <= MOST_LISTED) {
            warnings.add(warning.get());
        }
    }

    public int errorCount() {
        return errorCount;
    }

    /** The warnings since the last call. */
    public List<String> takeWarnings() {
        if (warningCount > MOST_LISTED) {
            warnings.add("and " + (warningCount - MOST_LISTED) + " more warnings");
        }
        List<String> taken = List.copyOf(warnings);
        warnings.clear();
        warningCount = 0;
        return taken;
    }
}
