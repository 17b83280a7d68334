package dev.docket.group;

import dev.docket.group.calls.GroupCall;
import dev.docket.group.state.Group;
import dev.docket.group.state.GroupClock;
import dev.docket.group.state.GroupStorage;
import dev.docket.group.state.GroupTransaction;
import dev.docket.group.state.HistoryRecorder;
import dev.docket.live.LiveRules;
import dev.docket.live.OutOfStep;
import dev.docket.live.daemon.Log;
import dev.docket.model.BadInput;
import dev.docket.model.Instants;
import dev.docket.store.Database;
import dev.docket.store.GroupTables;
import dev.docket.store.RuleTables;
import dev.docket.store.Unavailable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves a group's calls: locks its row, catches up, makes the changes, runs one round, commits, and only then answers. */
final class GroupWorker {
    /** Rolls back a batch with which the rules begin to fail. */
    private static final class BreaksTheRound extends RuntimeException {
        final RuntimeException fault;

        BreaksTheRound(RuntimeException fault) {
            this.fault = fault;
        }
    }

    /** Rolls back a batch of which some calls are taken back. */
    private static final class TakesCallsBack extends RuntimeException {}

    private static final int MOST_ATTEMPTS = 3;

    /** Two servers whose clocks disagree would otherwise move a group's time to and fro without a pause. */
    private static final Duration BETWEEN_REWINDS = Duration.ofMinutes(1);

    final CommandQueue queue;

    private final String name;
    private final Database database;
    private final LiveRules rules;
    private final RoundRunner rounds;
    private final InstantSource clock;
    private final Consumer<Group> onCommit;

    /** Dropped whenever a transaction fails, as it may then be ahead of the database or behind it. */
    private Group group;

    /** Whether the last write failed, which is logged once. */
    private boolean unstored;

    /** That of this server's last round on the group. */
    private volatile String revision = "";

    /** Whether the group records an outside cluster, and so runs no rounds. */
    private volatile boolean mirrors;

    private volatile Instant rewoundAt = Instant.MIN;

    GroupWorker(
            String name,
            Database database,
            LiveRules rules,
            RoundRunner rounds,
            InstantSource clock,
            Executor threads,
            Consumer<Group> onCommit) {
        this.name = name;
        this.database = database;
        this.rules = rules;
        this.rounds = rounds;
        this.clock = clock;
        this.onCommit = onCommit;
        this.group = new Group(name);
        this.queue = new CommandQueue(threads, this::serve);
    }

    boolean owesARound(@Nullable Instant dueAt, Instant now) {
        return !mirrors
                && (!revision.equals(rules.scheduler().rulebook().revision())
                        || (dueAt != null && !now.isBefore(dueAt)));
    }

    /** Whether the group's time is to be brought back though no call has come. */
    boolean owesARewind(Instant changedAt, Instant now) {
        return GroupClock.isAhead(changedAt, now) && now.isAfter(rewoundAt.plus(BETWEEN_REWINDS));
    }

    private void serve(List<GroupCall<?>> batch) {
        List<GroupCall<?>> changes = batch.stream()
                .filter(call -> call.purpose != GroupCall.Purpose.READS)
                .toList();
        List<GroupCall<?>> reads = batch.stream()
                .filter(call -> call.purpose == GroupCall.Purpose.READS)
                .toList();
        if (changes.stream().anyMatch(call -> call.purpose == GroupCall.Purpose.SETS_POLICY)) {
            rules.withoutSwaps(() -> commitOrSplit(changes));
        } else if (!changes.isEmpty() || isBehind()) {
            commitOrSplit(changes);
        }
        if (!reads.isEmpty()) {
            database.read(sql -> {
                GroupTransaction transaction = transaction(group, new GroupTables(sql, name), reads);
                reads.forEach(call -> call.run(transaction));
                reads.forEach(GroupCall::prepareReply);
                return true;
            });
            reads.forEach(GroupCall::sendReply);
        }
    }

    private boolean isBehind() {
        Instant now = GroupClock.now(clock, group);
        return (group.settings != null && (owesARound(group.row.dueAt, now) || now.isBefore(group.row.changedAt)))
                || database.read(sql -> new GroupTables(sql, name).version()) != group.row.version;
    }

    /** Finds by halves the calls that break the round with no job to set aside, as a policy can, and refuses just those. */
    private void commitOrSplit(List<GroupCall<?>> calls) {
        try {
            commit(calls);
        } catch (TakesCallsBack undone) {
            calls.stream().filter(GroupCall::isTakenBack).forEach(GroupCall::sendReply);
            commitOrSplit(calls.stream().filter(call -> !call.isTakenBack()).toList());
        } catch (BreaksTheRound broken) {
            if (calls.size() > 1) {
                commitOrSplit(calls.subList(0, calls.size() / 2));
                commitOrSplit(calls.subList(calls.size() / 2, calls.size()));
                return;
            }
            revision = "";
            commit(List.of());
            if (group.isFailing()) {
                commitOrSplit(calls);
            } else {
                calls.get(0).answer.completeExceptionally(broken.fault);
            }
        }
    }

    /** Commits under the database's revision of the rules, which this server may first have to follow. */
    private void commit(List<GroupCall<?>> calls) {
        for (int attempt = 1; attempt < MOST_ATTEMPTS; attempt++) {
            try {
                commitIfInStep(calls);
                return;
            } catch (OutOfStep behind) {
                rules.followDatabase();
            }
        }
        commitIfInStep(calls);
    }

    private void commitIfInStep(List<GroupCall<?>> calls) {
        Group copy = group;
        String decidedBy = revision;
        group = new Group(name);
        boolean wrote;
        try {
            wrote = database.write(sql -> change(copy, new GroupTables(sql, name), new RuleTables(sql), calls));
        } catch (OutOfStep nothingChanged) {
            group = copy;
            throw nothingChanged;
        } catch (RuntimeException | Error failure) {
            revision = decidedBy;
            if (failure instanceof Unavailable && !unstored) {
                unstored = true;
                Log.error("Group " + name + " cannot be stored, and answers 503: " + failure.getMessage());
            }
            throw failure;
        }
        group = copy;
        unstored &= !wrote;
        onCommit.accept(copy);
        calls.forEach(GroupCall::sendReply);
    }

    private boolean change(Group copy, GroupTables tables, RuleTables shared, List<GroupCall<?>> calls) {
        try {
            GroupStorage.lockAndCatchUp(copy, tables);
        } catch (BadInput damaged) {
            throw new IllegalStateException("group " + name + " cannot be loaded: " + damaged.getMessage(), damaged);
        }
        mirrors = copy.row.mirrorOf != null;
        GroupTransaction transaction = transaction(copy, tables, calls);
        // Asked only once the lock is held, so that no round follows one that had a later revision.
        if (!shared.live().equals(Optional.of(transaction.scheduler().rulebook().revision()))) {
            throw new OutOfStep("this server's revision of the rules is not the database's");
        }
        if (copy.settings != null && transaction.now().isBefore(copy.row.changedAt)) {
            rewind(transaction);
        }
        HistoryRecorder.begin(transaction);
        calls.forEach(call -> call.run(transaction));
        mirrors = copy.row.mirrorOf != null;
        if (copy.settings != null && !mirrors && (copy.unsaved.any || owesARound(copy.row.dueAt, transaction.now()))) {
            boolean wasFailing = copy.isFailing();
            rounds.run(transaction).filter(fault -> !wasFailing).ifPresent(fault -> {
                if (calls.stream().anyMatch(call -> call.purpose.mayBeBlamed())) {
                    throw new BreaksTheRound(fault);
                }
                Log.error("Group " + name + " schedules nothing until its rounds stop failing: " + fault.getMessage());
            });
            revision = transaction.scheduler().rulebook().revision();
        }
        calls.forEach(GroupCall::prepareReply);
        if (calls.stream().anyMatch(GroupCall::isTakenBack)) {
            throw new TakesCallsBack();
        }
        return GroupStorage.save(copy, tables, transaction.now());
    }

    private void rewind(GroupTransaction transaction) {
        Instant ahead = transaction.group().row.changedAt;
        if (owesARewind(ahead, transaction.now())) {
            rewoundAt = transaction.now();
            Log.warning(
                    "Group %s last changed at %s by a clock that was fast, or else this server's is slow. Its time goes back to %s"
                            .formatted(name, ahead, transaction.now()));
        }
        GroupClock.rewind(transaction);
    }

    private GroupTransaction transaction(Group copy, GroupTables tables, List<GroupCall<?>> calls) {
        Instant now = GroupClock.now(clock, copy);
        for (GroupCall<?> call : calls) {
            if (call.at != null) {
                now = Instants.earlier(
                        now, Collections.max(List.of(call.at.truncatedTo(ChronoUnit.MILLIS), copy.row.changedAt)));
            }
        }
        return new GroupTransaction(copy, tables, rules.scheduler().settingJobsAside(), now);
    }
}
