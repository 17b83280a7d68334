package dev.docket.format;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.GroupBody;
import dev.docket.api.Json;
import dev.docket.document.Durations;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Input;
import dev.docket.document.Keys;
import dev.docket.document.MergePatch;
import dev.docket.document.Numbers;
import dev.docket.document.ValueJson;
import dev.docket.model.BadInput;
import dev.docket.model.PolicySpec;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What an admin sets for a resource group.
 *
 * @param document the policy as it was given
 */
public record GroupSettings(
        PolicySpec policy, JsonNode document, int keptDecisions, int keptEndedJobs, Duration keptHistory) {
    private static final int KEPT_BY_DEFAULT = 100_000;
    private static final int MOST_KEPT = 10_000_000;
    private static final Duration HISTORY_BY_DEFAULT = Duration.ofDays(7);
    private static final Keys GROUP = Keys.of(GroupBody.class)
            .advising(
                    String.join("|", PolicyReader.DOCUMENT.names()), "this is part of a policy, so put it under policy")
            .advising("gracePeriod", "it goes in the policy, under Options")
            .advising("nodes|jobs", "send them to the group's /nodes and /jobs");
    private static final Keys KEEP = Keys.of(GroupBody.Keep.class);
    private static final MergePatch PATCH = new MergePatch("params"::equals);

    /** Settings with a new policy, and what the reader noticed in that. */
    public record WithPolicy(GroupSettings settings, List<String> warnings) {}

    /** Throws {@link BadInput}. */
    public static GroupSettings read(Input body) {
        return read(body, null);
    }

    /** From the JSON of a {@link #body}. */
    public static GroupSettings stored(String json) {
        return read(GroupBodies.stored(json));
    }

    /** What the body leaves out stays as it was {@code before}, so that a policy is never reset by accident. */
    public static GroupSettings read(Input body, @Nullable GroupSettings before) {
        return GroupBodies.read(body, root -> read(root, before));
    }

    /** For a body that is just a policy, so that an error names the line that was typed. */
    public static WithPolicy readPolicy(Input body, @Nullable GroupSettings before) {
        return GroupBodies.read(body, root -> {
            Field policy = root.embedded();
            return new WithPolicy(
                    of(PolicyReader.document(policy), ValueJson.of(policy), root.emptied(), before),
                    root.findings().takeWarnings());
        });
    }

    /** With a JSON merge patch applied. What the patch removes goes back to its default. */
    public GroupSettings patched(Input patch) {
        return GroupBodies.read(patch, root -> {
            Field policy = root.peek("policy");
            if (policy.isText() || policy.isList()) {
                policy.error("must be keys and values, for a patch to merge them; PUT replaces the whole policy");

            } else if (!root.isMapping()) {
                root.error("expected keys and values (policy, keep)");
            } else {
                Field before = GroupBodies.read(GroupBodies.stored(Json.text(body())), stored -> stored);
                // A null under a misspelt key would otherwise remove nothing, and nobody would be told.
                var unused = read(PATCH.mergeForChecking(root, before), null);
                root.findings().throwIfErrors();
                return read(PATCH.merge(root, before), null);
            }
            return this;
        });
    }

    private static GroupSettings read(Field root, @Nullable GroupSettings before) {
        Fields group = root.fields(GROUP);
        Field policy = group.get("policy").embedded();
        return before != null && group.get("policy").isAbsent()
                ? of(before.policy, before.document, group.get("keep"), before)
                : of(PolicyReader.document(policy), ValueJson.of(policy), group.get("keep"), before);
    }

    private static GroupSettings of(
            PolicySpec policy, JsonNode document, Field bounds, @Nullable GroupSettings before) {
        Fields keep = bounds.fields(KEEP);
        return new GroupSettings(
                policy,
                document,
                kept(keep.get("decisions"), 1, before == null ? KEPT_BY_DEFAULT : before.keptDecisions),
                kept(keep.get("endedJobs"), 0, before == null ? KEPT_BY_DEFAULT : before.keptEndedJobs),
                keep.get("history").as(Durations::parse, before == null ? HISTORY_BY_DEFAULT : before.keptHistory));
    }

    /** For trying a policy in settings that are never stored or shown, since the document stays as it was. */
    public GroupSettings deciding(PolicySpec other) {
        return new GroupSettings(other, document, keptDecisions, keptEndedJobs, keptHistory);
    }

    public String policyHash() {
        return GroupBody.hashOf(document);
    }

    public GroupBody.Settings body() {
        return new GroupBody.Settings(
                document, new GroupBody.Keep(keptDecisions, keptEndedJobs, Durations.text(keptHistory)));
    }

    private static int kept(Field field, int least, int otherwise) {
        int kept = field.as(Numbers::count, otherwise);
        if (kept < least || kept > MOST_KEPT) {
            field.error(String.format(Locale.ROOT, "must be from %d to %,d", least, MOST_KEPT));
        }
        return kept;
    }
}
