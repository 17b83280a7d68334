package dev.docket.format;

import dev.docket.document.Field;
import dev.docket.model.BadInput;
import dev.docket.model.Printable;
import dev.docket.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The fields that a snapshot was read from, which lead from a path back to a file and a line. */
record Origin(Field snapshot, @Nullable Field replacementPolicy) {
    private static final Pattern STEP = Pattern.compile("\\[(\\d{1,9})]|([^.\\[]+)");

    BadInput locate(BadInput refusal) {
        Map<String, List<Field>> lists = new HashMap<>();
        return new BadInput(refusal.problems().stream()
                .map(problem -> isPlaced(problem)
                        ? problem
                        : find(problem.path(), lists).problem(Printable.of(problem.message())))
                .toList());
    }

    private static boolean isPlaced(Problem problem) {
        return problem.file() != null || problem.line() > 0 || problem.path().isEmpty();
    }

    /** {@code lists} saves going through all the jobs again for each problem. */
    private Field find(String path, Map<String, List<Field>> lists) {
        Field field = snapshot;
        Matcher step = STEP.matcher(path);
        while (step.find()) {
            if (step.group(1) != null) {
                Field list = field;
                List<Field> items = lists.computeIfAbsent(list.path(), unused -> list.items());
                int index = Integer.parseInt(step.group(1));
                field = index < items.size() ? items.get(index) : list;
            } else if (step.start() == 0 && step.group().equals("policy")) {
                field = (replacementPolicy == null ? field.peek("policy") : replacementPolicy).embedded();
            } else {
                field = field.peek(step.group());
            }
        }
        return field;
    }
}
