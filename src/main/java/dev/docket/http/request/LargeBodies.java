package dev.docket.http.request;

import dev.docket.document.Input;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.LostLineBreaks;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBody;
import dev.docket.model.BadInput;
import io.vertx.ext.web.RoutingContext;
import java.util.function.Function;

/** Reads the bodies that may list every node of a group, on the request's own thread, so that the group does not wait for that. */
public final class LargeBodies {
    /** Room for all that a group may hold, with indentation and each node's jobs. */
    private static final int MOST_BYTES = 32 << 20;

    private LargeBodies() {}

    /** Blocks until the request has its turn. */
    public static <T> T read(RoutingContext http, Function<Input, T> reader) {
        return RequestBody.of(http).process(body -> locatingMistakes(checked(body), reader));
    }

    /** For work that waits for its turn elsewhere. */
    public static Input of(RoutingContext http) {
        return checked(RequestBody.of(http).bytes());
    }

    public static <T> T locatingMistakes(Input body, Function<Input, T> reader) {
        try {
            return reader.apply(body);
        } catch (BadInput bad) {
            throw LostLineBreaks.advise(HttpProblem.of(bad), body.bytes());
        }
    }

    private static Input checked(byte[] body) {
        if (body.length > MOST_BYTES) {
            throw new HttpProblem(
                    ProblemType.TOO_LARGE, "The body is over the limit of " + (MOST_BYTES >> 20) + " MiB.");
        }
        LostLineBreaks.refuseComment(body);
        return new Input("body", body);
    }
}
