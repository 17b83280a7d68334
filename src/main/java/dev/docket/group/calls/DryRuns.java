package dev.docket.group.calls;

import dev.docket.api.DecisionBody;
import dev.docket.api.GroupDecision;
import dev.docket.api.GroupJob;
import dev.docket.api.console.EffectsBody;
import dev.docket.document.Input;
import dev.docket.format.GroupSettings;
import dev.docket.format.NodeLists;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.IdempotencyKey;
import dev.docket.group.state.JobTransitions;
import dev.docket.group.state.StoredForm;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.Transition;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a change would do. It makes the real call to a fork of the group, runs the round, and reads the fork's log, so
 * it refuses what the real call would refuse, in the same words. Its methods block, and only one of them may be called.
 */
public final class DryRuns {
    private static final int MOST_LISTED_JOBS = 500;
    private static final String WAIT = Decision.Action.WAIT.word();

    private final Rehearsal rehearsal;
    private final Set<String> warnings = new LinkedHashSet<>();
    private String priorityPrefix = "";

    public DryRuns(Rehearsal rehearsal) {
        this.rehearsal = rehearsal;
    }

    public EffectsBody putNodes(NodeLists.Batch batch) {
        List<NodeChanges.Checked> nodes = NodeChanges.checked(batch);
        warnings.addAll(batch.warnings());
        return effects(
                answerTo(group -> group.call(GroupCall.Purpose.REPORTS, transaction -> {
                    EffectsBody.Nodes done = NodeChanges.put(transaction, nodes);
                    return () -> done;
                })),
                List.of());
    }

    public EffectsBody editNodes(NodeLists.Edit edit) {
        return effects(answerTo(group -> new NodeCalls(group).edit(edit)), List.of());
    }

    /** The body is just the policy. {@code ifPolicy} is as for {@link SettingsCalls}. */
    public EffectsBody putPolicy(Input body, @Nullable String ifPolicy) {
        GroupLimits.requireSmall(body.bytes().length);
        List<String> noticed = answerTo(calls -> calls.call(GroupCall.Purpose.SETS_POLICY, transaction -> {
            Group group = transaction.group();
            GroupSettings.WithPolicy read = GroupSettings.readPolicy(body, group.settings);
            SettingsCalls.requireSeen(group.name, ifPolicy, group.settings, read.settings());
            StoredForm.SETTINGS.writeChecked(read.settings());
            warnings.addAll(GroupChanges.check(transaction, read.settings().policy()));
            // The rest of the real change only writes the history and the server's log.
            group.settings = read.settings();
            group.unsaved.any = true;
            SetAsideJobs.makeUpDefaults(transaction);
            return read::warnings;
        }));
        warnings.addAll(noticed);
        return effects(null, List.of());
    }

    public EffectsBody submit(@Nullable IdempotencyKey key, Input body) {
        Record answer = answerTo(group -> new SubmissionCalls(group).submit(rehearsal.caller, key, body))
                .value();
        List<GroupJob> jobs = answer instanceof GroupJob.Listing list ? list.jobs() : List.of((GroupJob) answer);
        jobs.forEach(job -> warnings.addAll(Objects.requireNonNullElse(job.warnings(), List.of())));
        return effects(null, jobs.stream().map(this::submitted).toList());
    }

    private EffectsBody.Job submitted(GroupJob job) {
        String id = Objects.requireNonNull(job.job().id());
        boolean added = rehearsal.hasAdded(id);
        return new EffectsBody.Job(id, !added, job.state(), added ? job.decision() : null);
    }

    private <T> T answerTo(Function<GroupCalls, CompletableFuture<T>> call) {
        try {
            return rehearsal.run(transaction -> call.apply(new GroupCalls(
                            transaction.group().name, queued -> serve(queued, transaction), new LogFollowers()))
                    .join());
        } catch (CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException refusal ? refusal : failed;
        }
    }

    /** As a group's worker would, but without saving anything. */
    private void serve(GroupCall<?> call, GroupTransaction transaction) {
        Group group = transaction.group();
        call.run(transaction);
        if (group.unsaved.any) {
            runRound(transaction, call.purpose);
            priorityPrefix = group.policy().scale().prefix();
        }
        // The reply then shows each job's decision from the log, and needs no second round.
        group.session.askNoRules();
        call.prepareReply();
        call.sendReply();
    }

    private void runRound(GroupTransaction transaction, GroupCall.Purpose purpose) {
        Group group = transaction.group();
        // The words of a round's warnings and failures may name any tenant's jobs.
        boolean seesAll = !rehearsal.caller.readsOnlyItsTenant();
        Answer answer;
        try {
            answer = transaction.scheduler().decide(transaction.snapshot());
        } catch (BadRules | BadInput fault) {
            if (purpose.mayBeBlamed() && !group.isFailing()) {
                throw fault;
            }
            warnings.add("the group's rounds would fail, so nothing would be scheduled"
                    + (seesAll ? ": " + fault.getMessage() : ""));
            return;
        }
        JobTransitions transitions = new JobTransitions(transaction);
        for (Decision decision : answer.decisions()) {
            JobSpec job = transaction.job(decision.job()).spec;
            transitions.carryOut(Transition.of(job, decision, group.policy().gracePeriod(), transaction.now()));
        }
        List<String> known = group.lastRound == null ? List.of() : group.lastRound.warnings();
        answer.warnings().stream()
                .filter(warning -> seesAll && !known.contains(warning))
                .forEach(warnings::add);
    }

    private EffectsBody effects(EffectsBody.@Nullable Nodes nodes, List<EffectsBody.Job> jobs) {
        Set<String> own = jobs.stream().map(EffectsBody.Job::id).collect(Collectors.toSet());
        List<GroupDecision> others =
                rehearsal.logged(row -> !own.contains(row.job()) && rehearsal.maySee(row.tenant()));
        long hidden = rehearsal.logged(row -> !own.contains(row.job()) && !rehearsal.maySee(row.tenant())).stream()
                .map(entry -> entry.decision().job())
                .distinct()
                .count();
        List<String> affected =
                others.stream().map(entry -> entry.decision().job()).distinct().toList();
        Set<String> listed = affected.stream().limit(MOST_LISTED_JOBS).collect(Collectors.toSet());
        return new EffectsBody(
                priorityPrefix,
                nodes,
                jobs,
                others.stream()
                        .filter(entry -> listed.contains(entry.decision().job()))
                        .toList(),
                affected.size(),
                jobsByAction(others),
                (int) hidden,
                List.copyOf(warnings));
    }

    /** A job that loses its place and then waits is counted only for the loss. */
    private static Map<String, Integer> jobsByAction(List<GroupDecision> entries) {
        Map<String, Set<String>> jobs = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        for (GroupDecision entry : entries) {
            DecisionBody decision = entry.decision();
            if (seen.add(decision.job()) || !decision.action().equals(WAIT)) {
                jobs.computeIfAbsent(decision.action(), action -> new HashSet<>())
                        .add(decision.job());
            }
        }
        Map<String, Integer> counts = new LinkedHashMap<>();
        jobs.forEach((action, ids) -> counts.put(action, ids.size()));
        return counts;
    }
}
