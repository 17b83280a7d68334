package dev.docket.group.calls;

import dev.docket.format.GroupSettings;
import dev.docket.group.state.Denial;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupLimits;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.HistoryRecorder;
import dev.docket.group.state.JobRecord;
import dev.docket.group.state.StoredForm;
import dev.docket.group.state.UnsavedChanges;
import dev.docket.live.daemon.Log;
import dev.docket.model.Answer;
import dev.docket.model.BadInput;
import dev.docket.model.Decision;
import dev.docket.model.JobSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.PriorityScale;
import dev.docket.model.Reason;
import dev.docket.model.Snapshot;
import dev.docket.model.Text;
import dev.docket.store.GroupRow;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Creates, changes and removes a group itself. Like all changes, each is checked in full before any of it is made. */
final class GroupChanges {
    private static final int MOST_NAMED = 5;

    private GroupChanges() {}

    /** True if the group is new. */
    static boolean put(GroupTransaction transaction, GroupSettings settings) {
        Group group = transaction.group();
        boolean created = group.settings == null;
        String stored = StoredForm.SETTINGS.writeChecked(settings);
        check(transaction, settings.policy()).forEach(warning -> Log.warning("Group " + group.name + ": " + warning));
        if (!stored.equals(group.row.settings)) {
            GroupSettings before = group.settings;
            group.settings = settings;
            group.row.settings = stored;
            group.unsaved.any = true;
            group.session.outdated();
            HistoryRecorder.settingsPut(transaction, before, stored);
        }
        return created;
    }

    /** Throws if the group may not have this policy. Otherwise it gives the warnings about options that no rule reads. */
    static List<String> check(GroupTransaction transaction, PolicySpec policy) {
        Group group = transaction.group();
        List<String> warnings;
        try {
            warnings = transaction.scheduler().check(policy);
        } catch (BadInput undeclared) {
            throw new Denial(Denial.Cause.UNDECIDABLE, String.valueOf(undeclared.getMessage()));
        }
        if (group.settings == null) {
            GroupLimits.requireRoom(transaction.tables().countGroups() + 1L, GroupLimits.GROUPS, "groups");
        } else {
            requireSameMeaning(group, policy);
            requireNoneLost(transaction, policy);
            SetAsideJobs.requireNoMore(transaction, policy);
        }
        return warnings;
    }

    static void delete(GroupTransaction transaction, boolean force) {
        Group group = transaction.group();
        group.requireExists();
        if (!force && !group.jobs.isEmpty()) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "Group %s has jobs that have not ended: %s. End them, or add ?force=true."
                            .formatted(group.name, Text.some(List.copyOf(group.jobs.keySet()), MOST_NAMED)));
        }
        transaction.tables().clear();
        group.clear();
        group.settings = null;
        group.lastRound = null;
        group.unsaved = new UnsavedChanges();
        group.unsaved.any = true;
        group.unsaved.removal = true;
        GroupRow row = group.row;
        row.settings = null;
        row.mirrorOf = null;

        row.dueAt = null;
        row.droppedSeq = row.lastSeq;
        row.droppedEnded = row.lastEnded;
    }

    /** A rejection is final. Running jobs count too, since they would be rejected once evicted. */
    private static void requireNoneLost(GroupTransaction transaction, PolicySpec next) {
        Group group = transaction.group();
        if (next.sharing().quotas().equals(group.policy().sharing().quotas())) {
            return;
        }
        Map<String, Reason> lost = rejections(transaction, next, group.jobs.keySet());
        lost.keySet()
                .removeAll(
                        rejections(transaction, group.policy(), lost.keySet()).keySet());
        if (!lost.isEmpty()) {
            List<String> causes =
                    lost.values().stream().map(Reason::message).distinct().toList();
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "Under these quotas the rules would reject %s, which the group still has (%s). Give those tenants a quota, or end those jobs first."
                            .formatted(
                                    Text.some(List.copyOf(lost.keySet()), MOST_NAMED), Text.some(causes, MOST_NAMED)));
        }
    }

    /** Which of these jobs the rules would reject if they were waiting, and why. */
    private static Map<String, Reason> rejections(GroupTransaction transaction, PolicySpec policy, Set<String> ids) {
        List<JobSpec> waiting = transaction.group().jobs.values().stream()
                .filter(job -> ids.contains(job.id()))
                .map(job -> job.spec.queuedAgain(transaction.now()).reserving(List.of()))
                .toList();
        Answer answer = transaction
                .scheduler()
                .decide(new Snapshot(
                        transaction.now(), policy, List.of(), waiting, transaction.pastOf(waiting), List.of()));
        Map<String, Reason> rejected = new LinkedHashMap<>();
        for (Decision decision : answer.decisions()) {
            if (decision.action() == Decision.Action.REJECT) {
                rejected.put(decision.job(), Objects.requireNonNull(decision.reason()));
            }
        }
        return rejected;
    }

    /** Throws {@link Denial} if the jobs' own priorities would mean something else under this policy. */
    static void requireSameMeaning(Group group, PolicySpec next) {
        PriorityScale scale = group.policy().scale();
        if (scale.equals(next.scale())) {
            return;
        }
        List<String> ranked = group.jobs.values().stream()
                .filter(job -> job.spec.priority() != null)
                .map(JobRecord::id)
                .toList();
        if (!ranked.isEmpty()) {
            throw new Denial(
                    Denial.Cause.CONFLICT,
                    "Priorities now run %s and would run %s, which would invert those of %s. Let those jobs end, or clear their priority first."
                            .formatted(scale.range(), next.scale().range(), Text.some(ranked, MOST_NAMED)));
        }
    }
}
