package dev.docket.group.calls;

import dev.docket.api.GroupBody;
import dev.docket.document.Input;
import dev.docket.format.GroupSettings;
import dev.docket.group.state.Denial;
import dev.docket.model.Printable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Changes to a group's settings, which can be made to depend on the policy that the client last saw. */
public final class SettingsCalls {
    /** In place of a policy's hash, this says that the group must be new. */
    public static final String NO_GROUP = "none";

    private final String name;
    private final GroupCalls group;
    private final @Nullable String ifPolicy;

    /** {@code ifPolicy} is the hash that the group's policy must still have, or null for any. */
    public SettingsCalls(String name, GroupCalls group, @Nullable String ifPolicy) {
        this.name = name;
        this.group = group;
        this.ifPolicy = ifPolicy;
    }

    public CompletableFuture<GroupCalls.Reply<GroupBody>> put(Input body) {
        return change(before -> GroupSettings.read(body, before));
    }

    public CompletableFuture<GroupCalls.Reply<GroupBody>> patch(Input body) {
        return change(before -> {
            if (before == null) {
                throw Denial.noGroup(name);
            }
            return before.patched(body);
        });
    }

    /** A repeat of a change that was made passes, since it overwrites nothing. */
    static void requireSeen(
            String name, @Nullable String ifPolicy, @Nullable GroupSettings before, GroupSettings next) {
        if (ifPolicy == null || ifPolicy.equals(before == null ? NO_GROUP : before.policyHash())) {
            return;
        }
        if (before == null) {
            throw Denial.noGroup(name);
        }
        if (ifPolicy.equals(NO_GROUP)) {
            throw new Denial(Denial.Cause.CONFLICT, "There is a group " + Printable.quoted(name) + " already.");
        }
        if (!next.body().equals(before.body())) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "The policy of group " + name
                            + " has changed since it was read. Read it again, and make the edit to that.");
        }
    }

    private CompletableFuture<GroupCalls.Reply<GroupBody>> change(
            Function<@Nullable GroupSettings, GroupSettings> change) {
        return group.put(before -> {
            GroupSettings next = change.apply(before);
            requireSeen(name, ifPolicy, before, next);
            return next;
        });
    }
}
