package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

@Doc("A resource group: a cluster that the server keeps, with its queue.")
public record GroupBody(
        String name,
        @JsonUnwrapped Settings settings,

        @Doc("Changes with the policy. Give it as `ifPolicy`, so that an edit cannot overwrite a newer one.")
        String policyHash,

        Status status) {
    private static final int HASH_DIGITS = 16;

    public GroupBody(String name, Settings settings, Status status) {
        this(name, settings, hashOf(Objects.requireNonNull(settings.policy())), status);
    }

    public static String hashOf(JsonNode policy) {
        return DigestUtils.sha256Hex(Json.text(policy)).substring(0, HASH_DIGITS);
    }

    @Doc("What an admin sets. A part that is left out stays as it was.")
    public record Settings(
            @Doc(value = "A policy document, or its text.", as = PolicyBody.class, orText = true) @Nullable JsonNode policy,

            @Nullable Keep keep) {}

    /** Only describes a body. */
    @Doc("The parts of `policy` and `keep` that change. Null removes one, and a list is replaced whole.")
    public record Patch() {}

    @Doc("Bounds on the log, the ended jobs and the history. The oldest go first.")
    public record Keep(
            @Doc(schema = "default: 100000") int decisions,
            @Doc(schema = "default: 100000") int endedJobs,

            @Doc(
                    value = "How far back the group can be rebuilt and replayed. With 0 it keeps no history.",
                    schema = "default: 7d")
            String history) {}

    public record Status(
            int nodes,
            int waiting,
            int running,
            int stopping,
            long lastSeq,
            @Nullable Round round,

            @Doc("Present if the group is a read-only record of an outside cluster, which this names.") @Nullable String mirrorOf) {}

    @Doc("The group's last round.")
    public record Round(
            @Doc("Why rounds fail. Nothing is scheduled meanwhile.") @Nullable String failure,

            Instant time,
            String revision,
            List<String> warnings,

            @Doc("The first 100 jobs about which a rule has failed.") @Nullable List<SetAside> setAside) {}

    @Doc("A job about which a rule has failed. If it waits it does not start, and if it runs it is not evicted.")
    public record SetAside(String job, @Nullable String rule, String message) {}

    @Doc(name = "Groups")
    public record Listing(List<Name> groups) {}

    public record Name(String name) {}

    public record Quotas(
            @Doc("Each parent stands before its children.") List<QuotaUseBody> quotas) {}

    @Doc(name = "DryRun")
    public record DryRun(
            @Nullable JobBody job,

            @Doc(value = "A policy to try in place of the group's.", orText = true) @Nullable PolicyBody policy,

            @Doc("Nodes to add or replace.") @Nullable List<NodeBody> nodes,
            @Doc("The names of nodes to remove.") @Nullable List<String> removeNodes) {}
}
