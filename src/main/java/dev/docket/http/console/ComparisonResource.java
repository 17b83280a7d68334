package dev.docket.http.console;

import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.RequestBody;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.Operation;
import dev.docket.live.LiveRules;
import dev.docket.model.BadInput;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;

/** The console's what-if page. It works on what the request holds, and on nothing that the server stores. */
@Path("/console/data")
@RolesAllowed("reader")
@TenantScoped
public class ComparisonResource {

    private final LiveRules rules;

    ComparisonResource(LiveRules rules) {
        this.rules = rules;
    }

    @POST
    @Path("what-if")
    @Operation(
            value = "Compare a case with an edit of it, or explain a job of the case",
            body = WhatIfRequest.class,
            answer = Comparison.class)
    public Record whatIf(RoutingContext http) {
        try {
            return RequestBody.of(http)
                    .process(body ->
                            WhatIfRequest.read(body).run(rules.scheduler().settingJobsAside(), Instant.now()));
        } catch (BadInput mistakes) {
            throw HttpProblem.withSources(mistakes);
        }
    }
}
