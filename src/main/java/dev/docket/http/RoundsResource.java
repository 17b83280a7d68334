package dev.docket.http;

import dev.docket.document.Input;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.live.Request;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.Explanation;
import dev.docket.output.AnswerJson;
import dev.docket.output.ExplanationJson;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.function.Function;

/** A snapshot in, and an answer or an explanation out. {@code META-INF/openapi.yaml} describes them. */
@Path("/v1")
public class RoundsResource {
    private final Service service;
    private final RoundMetrics metrics;

    RoundsResource(Service service, RoundMetrics metrics) {
        this.service = service;
        this.metrics = metrics;
    }

    @POST
    @RolesAllowed("reader")
    @Path("decisions")
    public Response decide(RoutingContext http) {
        Answer answer = inTurn(http, request -> {
            Answer live = metrics.measure(() -> service.rules().decide(request));
            service.shadow().compareLater(request, live);
            return live;
        });
        return json(out -> AnswerJson.write(answer, out, /* pretty= */ false));
    }

    @POST
    @RolesAllowed("reader")
    @Path("explanations")
    public Response explain(RoutingContext http) {
        String job = http.queryParams().get("job");
        if (job == null) {
            throw new HttpProblem(ProblemType.BAD_REQUEST, "Name the job to explain, as in ?job=ID.");
        }
        Explanation explanation = inTurn(http, request -> service.rules().explain(request, job));
        return json(out -> ExplanationJson.write(explanation, out, /* pretty= */ false));
    }

    private static <T> T inTurn(RoutingContext http, Function<Request, T> round) {
        return Upload.of(http).process(body -> {
            SnapshotDocument document = read(body);
            try {
                return round.apply(new Request(document.snapshot(), body.length));
            } catch (BadInput e) {
                throw HttpProblem.of(ProblemType.UNDECIDABLE, document.locate(e));
            }
        });
    }

    /** Streamed, so that a client that reads slowly keeps its place in the budget instead of filling buffers. */
    private static Response json(StreamingOutput writer) {
        StreamingOutput unflushed = out -> writer.write(new Unflushed(out));
        return Response.ok(unflushed, MediaType.APPLICATION_JSON).build();
    }

    private static SnapshotDocument read(byte[] body) {
        LostLineBreaks.refuseComment(body);
        try {
            return SnapshotReader.read(new Input("body", body), null, Instant.now());
        } catch (BadInput e) {
            throw LostLineBreaks.advise(HttpProblem.of(e), body);
        }
    }

    /** Without a flush, an answer that fits Quarkus's buffer leaves in one write and with its length. */
    private static final class Unflushed extends FilterOutputStream {
        Unflushed(OutputStream out) {
            super(out);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            out.write(bytes, offset, length);
        }

        @Override
        public void flush() {}
    }
}
