package dev.docket.http.intake;

import dev.docket.api.Doc;
import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.document.Limits;
import dev.docket.group.state.Denial;
import dev.docket.live.gate.Refusal;
import dev.docket.model.BadInput;
import dev.docket.model.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A failed request, as an RFC 9457 problem document. Throw it from a resource or a route. */
public final class HttpProblem extends RuntimeException {
    public static final String MEDIA_TYPE = "application/problem+json";

    @Doc(name = "Problem")
    public record Body(
            @Doc(schema = "format: uri, examples: ['urn:docket:problem:bad-input']")
            String type,

            String title,
            int status,
            String detail,
            @Nullable List<Mistake> errors,
            @Nullable Refusal failure) {}

    @Doc(name = "ProblemError")
    record Mistake(
            @Doc("The text that it is in, for a request that holds several.") @Nullable String source,

            @Doc(value = "Empty for the whole document.", schema = "examples: ['jobs[0].resources.cpu']")
            String path,

            @Doc(schema = "minimum: 1") @Nullable Integer line,
            String message) {}

    private final ProblemType type;
    private final @Nullable List<Mistake> errors;
    private final @Nullable Refusal failure;

    public HttpProblem(ProblemType type, String detail) {
        this(type, detail, null, null);
    }

    private HttpProblem(ProblemType type, String detail, @Nullable List<Mistake> errors, @Nullable Refusal failure) {
        // No stack trace: under overload these are made by the thousand, and none is ever shown.
        super(detail, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.type = type;
        this.errors = errors;
        this.failure = failure;
    }

    public static HttpProblem of(ProblemType type, BadInput bad) {
        return of(type, bad, /* namesSources= */ false);
    }

    /** For a request that holds several texts. */
    public static HttpProblem withSources(BadInput bad) {
        return of(typeOf(bad), bad, /* namesSources= */ true);
    }

    private static HttpProblem of(ProblemType type, BadInput bad, boolean namesSources) {
        List<Problem> errors = bad.problems();
        String more = errors.size() > 1 ? " (and " + (errors.size() - 1) + " more)" : "";
        List<Mistake> mistakes = errors.stream()
                .map(error -> new Mistake(
                        namesSources ? error.file() : null,
                        error.path(),
                        LeftOut.ifEqual(error.line(), 0),
                        error.message()))
                .toList();
        return new HttpProblem(type, errors.get(0) + more, mistakes, null);
    }

    /** For what the reader of a body found. */
    public static HttpProblem of(BadInput bad) {
        return of(typeOf(bad), bad);
    }

    private static ProblemType typeOf(BadInput bad) {
        return Limits.exceededBy(bad) ? ProblemType.TOO_LARGE : ProblemType.BAD_INPUT;
    }

    public static HttpProblem of(Denial denial) {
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

    public static HttpProblem of(Refusal refusal) {
        return new HttpProblem(ProblemType.RULES_REFUSED, refusal.describe(), null, refusal);
    }

    /** For a refusal by the gate that still stands. */
    public static HttpProblem overrulable(Refusal refusal) {
        String advice = "\nTo put these rules in force all the same: docket rules overrule " + refusal.revision();
        return new HttpProblem(ProblemType.RULES_REFUSED, refusal.describe() + advice, null, refusal);
    }

    HttpProblem advising(String advice) {
        return new HttpProblem(type, getMessage() + ". " + advice, errors, failure);
    }

    ProblemType type() {
        return type;
    }

    String toJson() {
        return Json.text(new Body(type.uri(), type.title, type.status, String.valueOf(getMessage()), errors, failure));
    }
}
