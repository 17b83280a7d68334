package dev.docket.http.request;

import dev.docket.document.Input;
import dev.docket.group.Groups;
import dev.docket.group.Mirror;
import dev.docket.group.StoredHistory;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.state.GroupLimits;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.LostLineBreaks;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBody;
import dev.docket.model.BadInput;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jboss.resteasy.reactive.RestResponse;

/** What the resources of groups do alike. */
@Singleton
public class GroupRequests {
    private final Groups groups;

    GroupRequests(Groups groups) {
        this.groups = groups;
    }

    /** For a route that has read its query parameters. */
    public GroupCalls named(String name) {
        return groups.named(name);
    }

    /** For a route without query parameters. */
    public GroupCalls named(String name, RoutingContext http) {
        Query.requireOnly(http, List.of());
        return groups.named(name);
    }

    /** The id of the job that goes by this name now. */
    public String presentJob(String group, String name, Audience audience) {
        Mirror.Names names = groups.namesIn(group);
        // A pod that is left out has no tenant to be checked.
        names.whyLeftOut(name).filter(why -> !audience.isLimited()).ifPresent(why -> {
            throw new HttpProblem(ProblemType.CONFLICT, why);
        });
        return names.jobOf(name);
    }

    public String pastJob(String group, String name) {
        return groups.namesIn(group).jobOf(name);
    }

    public StoredHistory historyOf(String name) {
        return groups.historyOf(name);
    }

    /** Hands the body to a call that reads it. */
    public static <T> CompletableFuture<T> withBody(RoutingContext http, Function<Input, CompletableFuture<T>> call) {
        byte[] body = RequestBody.of(http).bytes();
        LostLineBreaks.refuseComment(body);
        GroupLimits.requireSmall(body.length);
        return locatingMistakes(body, call);
    }

    public static <T> CompletableFuture<T> locatingMistakes(byte[] body, Function<Input, CompletableFuture<T>> call) {
        return call.apply(new Input("body", body)).exceptionally(failure -> {
            throw failure instanceof BadInput bad
                    ? LostLineBreaks.advise(HttpProblem.of(bad), body)
                    : new CompletionException(failure);
        });
    }

    public static <T> CompletionStage<RestResponse<T>> createdOrOk(
            RoutingContext http, Function<Input, CompletableFuture<GroupCalls.Reply<T>>> call) {
        return withBody(http, call)
                .thenApply(reply -> RestResponse.status(
                        reply.created() ? RestResponse.Status.CREATED : RestResponse.Status.OK, reply.value()));
    }
}
