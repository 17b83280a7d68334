package dev.docket.http.request;

import dev.docket.api.Json;
import dev.docket.api.JsonSchemas;
import dev.docket.document.BadValue;
import dev.docket.document.Keys;
import dev.docket.document.TimeReader;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.model.Printable;
import dev.docket.model.Spelling;
import io.vertx.ext.web.RoutingContext;
import java.lang.reflect.ParameterizedType;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the parameters of a request. One that is misspelt or repeated is refused, as ignoring it would answer another question. */
public final class Query {
    public static final String LIMIT = "minimum: 1, maximum: 1000, default: 100";
    private static final int USUAL_PAGE = 100;
    private static final int LARGEST_PAGE = 1_000;

    private static final Pattern LOST_PLUS = Pattern.compile("(:[\\d.]+) (?=\\d\\d:?\\d\\d$)");

    private Query() {}

    /** Each component is a parameter. One that is not given is null. */
    public static <T extends Record> T read(RoutingContext request, Class<T> parameters) {
        requireOnly(request, Keys.of(parameters).names());
        Map<String, Object> values = new HashMap<>();
        JsonSchemas.componentsOf(parameters).forEach(parameter -> {
            String name = parameter.getName();
            List<String> given = request.queryParams().getAll(name);
            if (parameter.getGenericType() instanceof ParameterizedType list) {
                Class<?> type = (Class<?>) list.getActualTypeArguments()[0];
                Stream<String> items =
                        given.stream().flatMap(text -> type.isEnum() ? Stream.of(text.split(",")) : Stream.of(text));
                values.put(name, items.map(text -> value(name, text, type)).toList());
            } else if (given.size() > 1) {
                throw bad(name + " is given more than once");
            } else if (given.size() == 1) {
                values.put(name, value(name, given.get(0), parameter.getType()));
            }
        });
        return Json.convert(values, parameters);
    }

    public static void requireOnly(RoutingContext request, List<String> known) {
        for (String name : request.queryParams().names()) {
            if (!known.contains(name)) {
                throw bad("There is no parameter " + Printable.quoted(name) + Spelling.hint(name, known));
            }
        }
    }

    public static long number(String name, String text) {
        if (!text.matches("[0-9]{1,18}")) {
            throw bad(name + " takes a whole number, not " + Printable.quoted(text));
        }
        return Long.parseLong(text);
    }

    public static int pageSize(@Nullable Long limit) {
        if (limit != null && (limit < 1 || limit > LARGEST_PAGE)) {
            throw bad("limit must be from 1 to " + LARGEST_PAGE);
        }
        return limit == null ? USUAL_PAGE : limit.intValue();
    }

    private static Object value(String name, String text, Class<?> type) {
        if (type == String.class) {
            return text;
        } else if (type == long.class || type == Long.class) {
            return number(name, text);
        }
        if (type == Instant.class) {
            // In a query, the plus sign of an offset stands for a space unless it is escaped.
            return parsed(
                    name,
                    text,
                    written -> TimeReader.instant(LOST_PLUS.matcher(written).replaceFirst("$1+")));
        }
        return word(
                name,
                text,
                List.of(Json.convert(type.isEnum() ? type.getEnumConstants() : List.of(true, false), String[].class)));
    }

    /** Each of those that are given may be several, with commas between them. */
    public static Set<String> words(String name, List<String> given, List<String> known) {
        return given.stream()
                .flatMap(text -> Stream.of(text.split(",")))
                .map(text -> word(name, text, known))
                .collect(Collectors.toSet());
    }

    public static <T> T parsed(String name, String text, Function<String, T> parser) {
        try {
            return parser.apply(text.strip());
        } catch (BadValue wrong) {
            throw bad(name + ": " + Printable.quoted(text) + " " + wrong.getMessage());
        }
    }

    private static String word(String name, String text, List<String> words) {
        return words.stream()
                .filter(text.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> bad(
                        "%s is one of %s, not %s".formatted(name, String.join(", ", words), Printable.quoted(text))));
    }

    public static HttpProblem bad(String detail) {
        return new HttpProblem(ProblemType.BAD_REQUEST, detail.endsWith("?") ? detail : detail + ".");
    }
}
