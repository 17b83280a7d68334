package dev.docket.http;

import dev.docket.format.AnswerJson;
import dev.docket.format.Input;
import dev.docket.format.Limits;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Instant;
import java.util.stream.IntStream;

/** A snapshot in, an answer out, and nothing kept. {@code META-INF/openapi.yaml} describes it. */
@Path(DecisionsResource.PATH)
public class DecisionsResource {
    static final String PATH = "/v1/decisions";
    private static final String LOST_LINE_BREAKS =
            "The body has no line breaks; curl -d drops them, and --data-binary keeps them.";

    private final LiveRules rules;
    private final RoundMetrics metrics;

    DecisionsResource(LiveRules rules, RoundMetrics metrics) {
        this.rules = rules;
        this.metrics = metrics;
    }

    @POST
    public Response post(RoutingContext request) {
        Answer answer = Upload.of(request).process(body -> decide(read(body)));
        // Streamed, so that a client that reads slowly keeps its place in the lane instead of filling buffers.
        StreamingOutput json = out -> AnswerJson.write(answer, new Unflushed(out), /* pretty= */ false);
        return Response.ok(json, MediaType.APPLICATION_JSON).build();
    }

    private static SnapshotDocument read(byte[] body) {
        try {
            return SnapshotReader.read(new Input("body", body), null, Instant.now());
        } catch (BadInput e) {
            HttpProblem problem =
                    HttpProblem.of(Limits.exceededBy(e) ? ProblemType.TOO_LARGE : ProblemType.BAD_INPUT, e);
            throw isYamlOnOneLine(body) ? problem.advising(LOST_LINE_BREAKS) : problem;
        }
    }

    private static boolean isYamlOnOneLine(byte[] body) {
        return body.length > 0
                && body[0] != '{'
                && IntStream.range(0, body.length).noneMatch(i -> body[i] == '\n');
    }

    private Answer decide(SnapshotDocument document) {
        try {
            return metrics.measure(() -> rules.scheduler().decide(document.snapshot()));
        } catch (BadInput e) {
            throw HttpProblem.of(ProblemType.UNDECIDABLE, document.locate(e));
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
