package dev.docket.http;

import dev.docket.group.GroupCalls.Copy;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Overview;
import dev.docket.output.AnswerJson;
import dev.docket.output.Json;
import dev.docket.output.OverviewJson;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.time.Instant;

/** What only the console asks for. These routes change with it, and are no part of the API. */
@Path("/console/data")
public class ConsoleResource {
    private final Service service;
    private final Copies copies;

    ConsoleResource(Service service, Copies copies) {
        this.service = service;
        this.copies = copies;
    }

    @GET
    @Path("caller")
    @RolesAllowed("reader")
    public Response caller(RoutingContext http) {
        String json = Json.text(Callers.grantOf(http), (grant, fields) -> {
            fields.writeBooleanField("open", service.access().tokens() == null);
            fields.writeStringField("name", grant.name());
            fields.writeStringField("role", grant.role().word());
            Json.textIfPresent("tenant", grant.tenant(), fields);
        });
        return Response.ok(json, MediaType.APPLICATION_JSON).build();
    }

    @GET
    @Path("groups/{group}")
    @RolesAllowed("reader")
    public Response overview(String group, RoutingContext http) {
        return copies.answer(
                new GroupRequest(service, http, group).group::copy,
                (copy, out) ->
                        OverviewJson.write(overview(copy), copy.snapshot().policy(), out));
    }

    /** Takes the job by itself, so that an error names the line that was typed. */
    @POST
    @Path("groups/{group}/dry-run")
    @RolesAllowed("reader")
    public Response dryRun(String group, RoutingContext http) {
        var request = new GroupRequest(service, http, group);
        return copies.answer(
                () -> request.withBody(body -> request.group.copyWithJob(request.caller(), body)),
                (copy, out) -> AnswerJson.write(copy.scheduler().decide(copy.snapshot()), out, /* pretty= */ false));
    }

    @POST
    @Path("what-if")
    @RolesAllowed("reader")
    public Response whatIf(RoutingContext http) {
        try {
            String json = Upload.of(http)
                    .process(body -> Trial.read(body).run(service.rules().scheduler(), Instant.now()));
            return Response.ok(json, MediaType.APPLICATION_JSON).build();
        } catch (BadInput mistakes) {
            // Unlike a list of errors, this says which of the two texts each is in.
            throw new HttpProblem(ProblemType.BAD_INPUT, String.valueOf(mistakes.getMessage()));
        }
    }

    /** The group's status tells of failing rules. Its operators must still see it, and reach the job that is to blame. */
    private static Overview overview(Copy copy) {
        try {
            return copy.scheduler().overview(copy.snapshot());
        } catch (BadRules | BadInput fault) {
            return Overview.withoutRules(
                    copy.snapshot(), copy.scheduler().rulebook().revision());
        }
    }
}
