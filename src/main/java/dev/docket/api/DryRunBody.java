package dev.docket.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc(value = "What a round would decide after a change.", name = "DryRunAnswer")
public record DryRunBody(
        @JsonUnwrapped AnswerBody answer,

        @Doc("What becomes of the jobs that would lose a node or a device, before the round.") @Nullable List<GroupDecision> displaced,

        @Doc("For a caller who may read only one tenant's jobs, how many other jobs the round would decide.") @Nullable Integer hidden) {}
