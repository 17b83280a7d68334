package dev.docket.http.resource;

import dev.docket.api.AnswerBody;
import dev.docket.api.ExplanationBody;
import dev.docket.api.Json;
import dev.docket.api.SnapshotBody;
import dev.docket.document.Input;
import dev.docket.format.SnapshotDocument;
import dev.docket.format.SnapshotReader;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.LostLineBreaks;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBody;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Operation;
import dev.docket.live.LiveRules;
import dev.docket.live.ShadowRules;
import dev.docket.live.gate.RoundRequest;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.Explanation;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.time.Instant;
import java.util.function.Function;

/** A snapshot in, and an answer or an explanation out.  */
@Path("/v1")
@RolesAllowed("reader")
@TenantScoped
public class RoundsResource {
    record ExplainQuery(String job) {}

    private final LiveRules rules;
    private final ShadowRules shadow;
    private final RoundMetrics metrics;

    RoundsResource(LiveRules rules, ShadowRules shadow, RoundMetrics metrics) {
        this.rules = rules;
        this.shadow = shadow;
        this.metrics = metrics;
    }

    @POST
    @Path("decisions")
    @Operation(
            value = "Decide one round. It keeps no state: the same snapshot and rules give the same bytes.",
            body = SnapshotBody.class,
            answer = AnswerBody.class,
            responses = {
                "400 The snapshot has mistakes; `errors` lists them.",
                "408 The body took too long to arrive.",
                "413 The snapshot is over a limit.",
                "415 The body is compressed.",
                "422 The rules in force cannot decide this snapshot.",
                "500 A rule misbehaved, or the server has a fault.",
                "503 The server is overloaded."
            })
    public Response decide(RoutingContext http) {
        Answer answer = inTurn(http, request -> {
            Answer live = metrics.measure(() -> rules.decide(request));
            shadow.compareLater(request, live);
            return live;
        });
        return streamed(AnswerBody.of(answer));
    }

    @POST
    @Path("explanations")
    @Operation(
            value = "Explain how one job fares in a round",
            query = ExplainQuery.class,
            body = SnapshotBody.class,
            answer = ExplanationBody.class,
            responses = "422 There is no such job, or the rules cannot decide this snapshot.")
    public Response explain(RoutingContext http) {
        String job = http.queryParams().get("job");
        if (job == null) {
            throw new HttpProblem(ProblemType.BAD_REQUEST, "Name the job to explain, as in ?job=ID.");
        }
        Explanation explanation = inTurn(http, request -> rules.explain(request, job));
        return streamed(ExplanationBody.of(explanation));
    }

    private static <T> T inTurn(RoutingContext http, Function<RoundRequest, T> round) {
        return RequestBody.of(http).process(body -> {
            SnapshotDocument document = read(body);
            try {
                return round.apply(new RoundRequest(document.snapshot(), body.length));
            } catch (BadInput e) {
                throw HttpProblem.of(ProblemType.UNDECIDABLE, document.locate(e));
            }
        });
    }

    /** Streamed, so that a client that reads slowly keeps its place in the budget instead of filling buffers. */
    private static Response streamed(Record body) {
        return Response.ok((StreamingOutput) out -> Json.write(body, out), MediaType.APPLICATION_JSON)
                .build();
    }

    private static SnapshotDocument read(byte[] body) {
        LostLineBreaks.refuseComment(body);
        try {
            return SnapshotReader.read(new Input("body", body), null, Instant.now());
        } catch (BadInput e) {
            throw LostLineBreaks.advise(HttpProblem.of(e), body);
        }
    }
}
