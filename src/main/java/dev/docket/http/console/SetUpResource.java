package dev.docket.http.console;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupNode;
import dev.docket.api.JobBody;
import dev.docket.api.Json;
import dev.docket.api.LeftOut;
import dev.docket.api.PolicyBody;
import dev.docket.api.console.EffectsBody;
import dev.docket.document.Input;
import dev.docket.format.NodeLists;
import dev.docket.group.Groups;
import dev.docket.group.calls.DryRuns;
import dev.docket.group.calls.NodeCalls;
import dev.docket.group.state.IdempotencyKey;
import dev.docket.http.access.Callers;
import dev.docket.http.intake.TenantScoped;
import dev.docket.http.request.GroupCopies;
import dev.docket.http.request.LargeBodies;
import dev.docket.http.request.Operation;
import dev.docket.http.request.Query;
import dev.docket.http.resource.SettingsResource;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/**
 * What the console needs for changing a group. Each dry run takes its text just as it was typed, so that an error names the
 * right line, and refuses what the real call would refuse.
 */
@Path("/console/data")
@RolesAllowed("admin")
public class SetUpResource {
    /** A group's policy in YAML, and its {@code policyHash}. */
    public record PolicyText(String text, String hash) {}

    private final Groups groups;
    private final GroupCopies copies;

    SetUpResource(Groups groups, GroupCopies copies) {
        this.groups = groups;
        this.copies = copies;
    }

    @POST
    @Path("groups/{group}/dry-run")
    @RolesAllowed("reader")
    @TenantScoped
    @Operation(value = "What submitting jobs would do", body = JobBody.class)
    public EffectsBody tryJobs(
            String group, @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey, RoutingContext http) {
        IdempotencyKey key = LeftOut.ifNull(idempotencyKey, text -> IdempotencyKey.of(Callers.grantOf(http), text));
        return dryRun(group, http, (trial, body) -> trial.submit(key, body));
    }

    @POST
    @Path("groups/{group}/dry-run/nodes")
    @Operation(value = "What putting nodes would do", body = GroupNode.Batch.class)
    public EffectsBody tryNodes(String group, RoutingContext http) {
        return dryRun(group, http, (trial, body) -> trial.putNodes(NodeLists.batch(body)));
    }

    @POST
    @Path("groups/{group}/dry-run/node-edit")
    @Operation("What patching or removing nodes would do")
    public EffectsBody tryNodeEdit(String group, RoutingContext http) {
        return dryRun(group, http, (trial, body) -> trial.editNodes(NodeLists.edit(body)));
    }

    @POST
    @Path("groups/{group}/dry-run/policy")
    @Operation(
            value = "What a policy, or a new group with it, would do",
            body = PolicyBody.class,
            query = SettingsResource.ChangeQuery.class)
    public EffectsBody tryPolicy(String group, RoutingContext http) {
        String ifPolicy = Query.read(http, SettingsResource.ChangeQuery.class).ifPolicy();
        return dryRun(group, http, (trial, body) -> trial.putPolicy(body, ifPolicy));
    }

    @POST
    @Path("groups/{group}/node-edit")
    @Operation("Patch or remove several nodes, all or none")
    public EffectsBody.Nodes editNodes(String group, RoutingContext http) {
        return new NodeCalls(groups.named(group))
                .edit(LargeBodies.read(http, NodeLists::edit))
                .join();
    }

    @GET
    @Path("groups/{group}/policy")
    @RolesAllowed("reader")
    @TenantScoped
    @Operation("The policy, for editing")
    public CompletionStage<PolicyText> policyText(String group) {
        return groups.named(group)
                .get()
                .thenApply(body -> new PolicyText(inYaml(body.settings().policy()), body.policyHash()));
    }

    private EffectsBody dryRun(String group, RoutingContext http, BiFunction<DryRuns, Input, EffectsBody> change) {
        Input body = LargeBodies.of(http);
        return copies.answer(
                () -> groups.rehearsalOn(group, Callers.grantOf(http)),
                rehearsal -> LargeBodies.locatingMistakes(body, read -> change.apply(new DryRuns(rehearsal), read)));
    }

    private static String inYaml(@Nullable JsonNode policy) {
        DumperOptions style = new DumperOptions();
        style.setSplitLines(false);
        style.setIndicatorIndent(2);
        style.setIndentWithIndicator(true);
        style.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        style.setDefaultFlowStyle(DumperOptions.FlowStyle.BLOCK);
        return new Yaml(style).dump(Json.read(Json.text(Objects.requireNonNull(policy)), Object.class));
    }
}
