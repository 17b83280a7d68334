package dev.docket.group.calls;

import dev.docket.api.GroupDecision;
import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.group.state.GroupFork;
import dev.docket.group.state.GroupTransaction;
import dev.docket.model.Grant;
import dev.docket.store.Database;
import dev.docket.store.LogRow;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A fork of a group on which one caller tries one change, while the group goes on. Its methods block. */
public final class Rehearsal {
    /** Rehearsals take one connection between them, so that the groups always have theirs. */
    private static final Object CONNECTION = new Object();

    final Grant caller;
    private final GroupFork fork;
    private final Database database;

    private Rehearsal(Grant caller, GroupFork fork, Database database) {
        this.caller = caller;
        this.fork = fork;
        this.database = database;
    }

    public static CompletableFuture<Rehearsal> of(GroupCalls group, Grant caller, Database database) {
        return group.read(transaction -> new Rehearsal(caller, new GroupFork(transaction), database));
    }

    /** Call it once. Should the work write to the database, that is undone. */
    <T> T run(Function<GroupTransaction, T> work) {
        fork.setUp();
        AtomicReference<T> result = new AtomicReference<>();
        synchronized (CONNECTION) {
            var unused = database.write(sql -> {
                result.set(work.apply(fork.transaction(sql)));
                return false;
            });
        }
        return Objects.requireNonNull(result.get());
    }

    /** The entries that the work has logged so far, of the rows that pass the test. */
    List<GroupDecision> logged(Predicate<LogRow> wanted) {
        return fork.log().stream()
                .filter(wanted)
                .map(row -> new GroupDecision(
                        Json.read(row.entry(), LogPage.Entry.class).decision(), null))
                .toList();
    }

    boolean hasAdded(String job) {
        return fork.hasAdded(job);
    }

    boolean maySee(@Nullable String tenant) {
        return !caller.readsOnlyItsTenant() || Objects.equals(tenant, caller.tenant());
    }
}
