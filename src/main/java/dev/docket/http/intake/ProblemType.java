package dev.docket.http.intake;

/** Every way in which a request can fail. Clients depend on the codes. */
public enum ProblemType {
    BAD_REQUEST(400, "bad-request", "The request is malformed"),
    BAD_INPUT(400, "bad-input", "The body has mistakes"),
    UNAUTHORIZED(401, "unauthorized", "The token is missing or wrong"),
    FORBIDDEN(403, "forbidden", "The caller may not do this"),
    NOT_FOUND(404, "not-found", "No such resource"),
    WRONG_METHOD(405, "wrong-method", "The resource does not take this method"),
    TIMEOUT(408, "timeout", "The request was not completed"),
    CONFLICT(409, "conflict", "The request conflicts with what is there"),
    FULL(409, "full", "A limit is reached"),
    GONE(410, "gone", "That part of the log is no longer kept"),
    TOO_LARGE(413, "too-large", "The body is too large"),
    ENCODED(415, "encoded", "The body is encoded"),
    UNDECIDABLE(422, "undecidable", "The rules cannot decide this"),
    RULES_REFUSED(422, "rules-refused", "The rules were refused"),
    BAD_RULES(500, "bad-rules", "A rule misbehaved"),
    FAULT(500, "internal-fault", "Internal fault"),
    OVERLOADED(503, "overloaded", "The server is overloaded"),
    UNAVAILABLE(503, "unavailable", "The database is unavailable"),
    PROVIDER_UNAVAILABLE(503, "provider-unavailable", "The sign-on provider is unavailable");

    final int status;
    final String code;
    final String title;

    ProblemType(int status, String code, String title) {
        this.status = status;
        this.code = code;
        this.title = title;
    }

    String uri() {
        return "urn:docket:problem:" + code;
    }
}
