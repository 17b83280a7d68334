package dev.docket.group.calls;

import dev.docket.api.AnswerBody;
import dev.docket.api.DecisionBody;
import dev.docket.api.DryRunBody;
import dev.docket.api.GroupDecision;
import dev.docket.api.LeftOut;
import dev.docket.document.Input;
import dev.docket.format.GroupBodies;
import dev.docket.format.NodeLists;
import dev.docket.group.state.Denial;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupTransaction;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The whole round of a group with other nodes, another policy or one more job, for the API's dry run. Since release 0.1.0 that
 * has decided jobs and policies which the real calls refuse, so it only warns of most refusals.
 */
public final class WhatIfRound {
    private final Rehearsal rehearsal;
    private final Scheduler scheduler;
    private final Snapshot snapshot;
    private final List<GroupDecision> displaced;
    private final List<String> warnings = new ArrayList<>();

    private WhatIfRound(Rehearsal rehearsal, GroupTransaction transaction, Input body, NodeLists.DryRun nodes) {
        this.rehearsal = rehearsal;
        scheduler = transaction.scheduler();
        Group group = transaction.group();
        Grant caller = rehearsal.caller;
        requireOnlyAJob(
                caller,
                !nodes.put().nodes().isEmpty() || !nodes.removal().names().isEmpty());
        var unused = NodeChanges.put(transaction, NodeChanges.checked(nodes.put()));
        unused = NodeChanges.edit(transaction, nodes.removal());
        displaced = rehearsal.logged(row -> true);

        GroupBodies.DryRun change = GroupBodies.dryRun(body, transaction.context());
        boolean otherPolicy = !change.policy().equals(group.policy());
        requireOnlyAJob(caller, otherPolicy);
        JobSpec job = change.job();
        if (job != null && caller.readsOnlyItsTenant()) {
            Permissions.requireOwn(caller, Permissions.withTenantOf(caller, job));
        }
        snapshot = Submissions.snapshotWith(transaction, caller, change);
        warnings.addAll(nodes.put().warnings());
        if (otherPolicy) {
            warnIfRefused("policy", group, () -> GroupChanges.check(transaction, change.policy()));
            group.settings = group.settings().deciding(change.policy());
        }
        if (job != null) {
            warnIfRefused("job", group, () -> {
                var sent = new GroupBodies.Submission(job, List.of(), "");
                if (!Submissions.submit(transaction, caller, List.of(sent))
                        .get(0)
                        .created()) {
                    warnings.add("job: was submitted before and has ended, so submitting it again would queue nothing");
                }
            });
        }
    }

    /** Blocks. Throws {@link BadInput} for a mistake in the body. */
    public static WhatIfRound of(Rehearsal rehearsal, Input body) {
        NodeLists.DryRun nodes = NodeLists.dryRun(body);
        return rehearsal.run(transaction -> new WhatIfRound(rehearsal, transaction, body, nodes));
    }

    /** Throws as {@link Scheduler#decide} does. */
    public DryRunBody decide() {
        Answer answer = scheduler.decide(snapshot);
        Set<String> unseen = snapshot.jobs().stream()
                .filter(job -> !rehearsal.maySee(job.tenant()))
                .map(JobSpec::id)
                .collect(Collectors.toSet());
        Map<Boolean, List<Decision>> hidden = answer.decisions().stream()
                .collect(Collectors.partitioningBy(decision -> unseen.contains(decision.job())));
        boolean limited = rehearsal.caller.readsOnlyItsTenant();
        // A round's warnings may name any tenant's jobs.
        List<String> ofTheRound = limited ? snapshot.warnings() : answer.warnings();
        return new DryRunBody(
                new AnswerBody(
                        answer.revision(),
                        DecisionBody.of(hidden.getOrDefault(false, List.of())),
                        Stream.concat(warnings.stream(), ofTheRound.stream()).toList()),
                LeftOut.ifEqual(displaced, List.of()),
                limited
                        ? (int) hidden.getOrDefault(true, List.of()).stream()
                                .map(Decision::job)
                                .distinct()
                                .count()
                        : null);
    }

    private void warnIfRefused(String part, Group group, Runnable realCall) {
        try {
            if (group.row.mirrorOf != null) {
                throw Denial.readOnly(group.name, group.row.mirrorOf);
            }
            realCall.run();
        } catch (Denial | BadRules | BadInput refusal) {
            warnings.add(part + ": would be refused. " + refusal.getMessage());
        }
    }

    private static void requireOnlyAJob(Grant caller, boolean triesMore) {
        if (triesMore && caller.readsOnlyItsTenant()) {
            throw new Denial(
                    Denial.Cause.FORBIDDEN,
                    "The token " + Printable.quoted(caller.name())
                            + " reads only its tenant's jobs, so it may try a job but no nodes and no policy.");
        }
    }
}
