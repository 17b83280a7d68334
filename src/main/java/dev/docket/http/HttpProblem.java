package dev.docket.http;

import dev.docket.document.Limits;
import dev.docket.group.Denial;
import dev.docket.live.Refusal;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Map;

/** A failed request, as an RFC 9457 problem document. Throw it from a resource or a route. */
final class HttpProblem extends RuntimeException {
    static final String MEDIA_TYPE = "application/problem+json";

    private final ProblemType type;
    private final Map<String, Object> members;

    HttpProblem(ProblemType type, String detail) {
        this(type, detail, Map.of());
    }

    private HttpProblem(ProblemType type, String detail, Map<String, Object> members) {
        // No stack trace: under overload these are made by the thousand, and none is ever shown.
        super(detail, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.type = type;
        this.members = members;
    }

    static HttpProblem of(ProblemType type, BadInput bad) {
        List<Problem> errors = bad.problems();
        String more = errors.size() > 1 ? " (and " + (errors.size() - 1) + " more)" : "";
        return new HttpProblem(
                type,
                errors.get(0) + more,
                Map.of(
                        "errors",
                        new JsonArray(errors.stream().map(HttpProblem::toJson).toList())));
    }

    /** For what the reader of a body found. */
    static HttpProblem of(BadInput bad) {
        return of(Limits.exceededBy(bad) ? ProblemType.TOO_LARGE : ProblemType.BAD_INPUT, bad);
    }

    static HttpProblem of(Denial denial) {
        ProblemType type =
                switch (denial.kind()) {
                    case MALFORMED -> ProblemType.BAD_REQUEST;
                    case FORBIDDEN -> ProblemType.FORBIDDEN;
                    case NOT_FOUND -> ProblemType.NOT_FOUND;
                    case CONFLICT -> ProblemType.CONFLICT;
                    case GONE -> ProblemType.GONE;
                    case TOO_LARGE -> ProblemType.TOO_LARGE;
                    case FULL -> ProblemType.FULL;
                    case UNDECIDABLE -> ProblemType.UNDECIDABLE;
                    case OVERLOADED -> ProblemType.OVERLOADED;
                };
        return new HttpProblem(type, String.valueOf(denial.getMessage()));
    }

    static HttpProblem of(Refusal refusal) {
        return new HttpProblem(ProblemType.RULES_REFUSED, refusal.describe(), Map.of("failure", refusal));
    }

    HttpProblem advising(String advice) {
        return new HttpProblem(type, getMessage() + ". " + advice, members);
    }

    ProblemType type() {
        return type;
    }

    String toJson() {
        JsonObject document =
                JsonObject.of("type", type.uri(), "title", type.title, "status", type.status, "detail", getMessage());
        members.forEach(document::put);
        return document.encode();
    }

    private static JsonObject toJson(Problem error) {
        JsonObject entry = JsonObject.of("path", error.path());
        if (error.line() > 0) {
            entry.put("line", error.line());
        }
        return entry.put("message", error.message());
    }
}
