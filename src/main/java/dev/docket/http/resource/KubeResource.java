package dev.docket.http.resource;

import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.kube.KubeStatus;
import dev.docket.kube.Spells;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Optional;

/** What the server of {@code docket kube} knows beyond its group. */
@Path("/v1/kubernetes")
@RolesAllowed("reader")
public class KubeResource {
    private final Optional<Spells> kube;

    KubeResource(Optional<Spells> kube) {
        this.kube = kube;
    }

    @GET
    @Operation(
            value =
                    "How this process of docket kube stands, and where it disagrees with the scheduler that it observes",
            responses = "404 The server is not that of docket kube.")
    public KubeStatus kubeStatus(RoutingContext http) {
        Query.requireOnly(http, List.of());
        return kube.map(Spells::status)
                .orElseThrow(() -> new HttpProblem(
                        ProblemType.NOT_FOUND,
                        "This server follows no Kubernetes cluster; that of docket kube --port does."));
    }
}
