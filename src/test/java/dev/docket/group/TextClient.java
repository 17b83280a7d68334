package dev.docket.group;

import dev.docket.api.GroupJob;
import dev.docket.api.Json;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.GroupSettings;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.SubmissionCalls;
import dev.docket.group.state.IdempotencyKey;
import dev.docket.model.Grant;
import java.util.concurrent.CompletableFuture;

/** Calls a group with the text that a REST client would send, and gives back the JSON that it would get. */
public final class TextClient {
    public record Reply(String json, boolean created) {}

    public final GroupCalls calls;

    public TextClient(GroupCalls calls) {
        this.calls = calls;
    }

    public CompletableFuture<Reply> put(Input body) {
        return reply(calls.put(before -> GroupSettings.read(body, before)));
    }

    public CompletableFuture<Reply> putNode(String name, Input body) {
        return reply(calls.putNode(() -> GroupBodies.node(body, name)));
    }

    public CompletableFuture<Reply> patchNode(String name, Input body) {
        return reply(calls.patchNode(name, node -> GroupBodies.patched(body, node)));
    }

    public CompletableFuture<Reply> submit(Grant caller, Input body) {
        return submit(caller, null, body);
    }

    public CompletableFuture<Reply> submit(Grant caller, String key, Input body) {
        return reply(
                new SubmissionCalls(calls).submit(caller, key == null ? null : IdempotencyKey.of(caller, key), body));
    }

    public CompletableFuture<GroupJob> patch(Grant caller, String id, Input body) {
        return calls.patch(caller, id, job -> GroupBodies.patched(body, job));
    }

    private static <T> CompletableFuture<Reply> reply(CompletableFuture<GroupCalls.Reply<T>> call) {
        return call.thenApply(reply -> new Reply(Json.text(reply.value()), reply.created()));
    }
}
