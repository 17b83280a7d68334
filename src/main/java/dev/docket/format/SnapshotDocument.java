package dev.docket.format;

import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import dev.docket.model.Snapshot;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A snapshot, and the way back from its parts to the lines that they were read from. */
public final class SnapshotDocument {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|([^.\\[]+)");

    record Origin(Field snapshot, @Nullable Field replacementPolicy) {}

    private final Snapshot snapshot;
    private final Supplier<Origin> origin;

    SnapshotDocument(Snapshot snapshot, Supplier<Origin> origin) {
        this.snapshot = snapshot;
        this.origin = origin;
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    /** Adds file and line to problems that were found after reading, and so have only a path. */
    public BadInput locate(BadInput refusal) {
        Origin fields = origin.get();
        Map<String, List<Field>> lists = new HashMap<>();
        return new BadInput(refusal.problems().stream()
                .map(problem -> isPlaced(problem)
                        ? problem
                        : find(fields, problem.path(), lists).problem(Printable.of(problem.message())))
                .toList());
    }

    private static boolean isPlaced(Problem problem) {
        return problem.file() != null || problem.line() > 0 || problem.path().isEmpty();
    }

    /** {@code lists} saves going through all the jobs again for each problem. */
    private static Field find(Origin origin, String path, Map<String, List<Field>> lists) {
        Field field = origin.snapshot();
        Matcher step = STEP.matcher(path);
        while (step.find()) {
            if (step.group(1) != null) {
                Field list = field;
                List<Field> items = lists.computeIfAbsent(list.path(), unused -> list.items());
                int index = Integer.parseInt(step.group(1));
                field = index < items.size() ? items.get(index) : list;
            } else if (step.start() == 0 && step.group().equals("policy")) {
                Field replacement = origin.replacementPolicy();
                field = (replacement == null ? field.peek("policy") : replacement).embedded();
            } else {
                field = field.peek(step.group());
            }
        }
        return field;
    }
}
