package dev.docket.http;

import dev.docket.model.Printable;
import dev.docket.model.Spelling;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. One that is misspelt or repeated is refused, as ignoring it would answer another question. */
final class Query {
    private static final int USUAL_PAGE = 100;
    private static final int LARGEST_PAGE = 1_000;

    private final RoutingContext request;

    Query(RoutingContext request, String... known) {
        this.request = request;
        for (String name : request.queryParams().names()) {
            if (!List.of(known).contains(name)) {
                throw bad("There is no parameter " + Printable.quoted(name) + Spelling.hint(name, List.of(known)));
            }
        }
    }

    List<String> all(String name) {
        return request.queryParams().getAll(name);
    }

    @Nullable
    String text(String name) {
        List<String> values = all(name);
        if (values.size() > 1) {
            throw bad(name + " is given more than once");
        }
        return values.isEmpty() ? null : values.get(0);
    }

    @Nullable
    Long number(String name) {
        String text = text(name);
        return text == null ? null : number(name, text);
    }

    static long number(String name, String text) {
        if (!text.matches("[0-9]{1,18}")) {
            throw bad(name + " takes a whole number, not " + Printable.quoted(text));
        }
        return Long.parseLong(text);
    }

    long after() {
        return Objects.requireNonNullElse(number("after"), 0L);
    }

    int limit() {
        long limit = Objects.requireNonNullElse(number("limit"), (long) USUAL_PAGE);
        if (limit < 1 || limit > LARGEST_PAGE) {
            throw bad("limit must be from 1 to " + LARGEST_PAGE);
        }
        return (int) limit;
    }

    boolean flag(String name) {
        String text = text(name);
        return text != null && oneOf(name, text, new Boolean[] {true, false}, String::valueOf);
    }

    static <T> T oneOf(String name, String text, T[] values, Function<T, String> word) {
        return Stream.of(values)
                .filter(value -> word.apply(value).equalsIgnoreCase(text.strip()))
                .findFirst()
                .orElseThrow(() -> bad("%s is one of %s, not %s"
                        .formatted(
                                name,
                                Stream.of(values).map(word).collect(Collectors.joining(", ")),
                                Printable.quoted(text))));
    }

    private static HttpProblem bad(String detail) {
        return new HttpProblem(ProblemType.BAD_REQUEST, detail.endsWith("?") ? detail : detail + ".");
    }
}
