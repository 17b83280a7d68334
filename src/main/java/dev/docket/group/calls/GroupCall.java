package dev.docket.group.calls;

import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's call to a group, from when it joins the line to its answer. */
public final class GroupCall<T> {
    /** What a call may do. */
    public enum Purpose {
        READS,
        /** It reports what has happened, and so is kept even if the rules then fail. */
        REPORTS,
        /** It asks for something, and is refused if the rules fail on that. */
        PROPOSES,
        /** As that, and no reload may come between its check and its commit. */
        SETS_POLICY,
        /** It removes the group, as it may a mirror that nothing feeds. */
        REMOVES,
        /** It changes nothing itself, and has the group catch up with the time. */
        WAKES,
        /** It records a round that an outside cluster has run. */
        MIRRORS;

        /** Whether it is a client's change to what the group holds. */
        public boolean changesContent() {
            return this == REPORTS || this == PROPOSES || this == SETS_POLICY;
        }

        /** Whether it is refused if the rules begin to fail with it. */
        public boolean mayBeBlamed() {
            return this == PROPOSES || this == SETS_POLICY;
        }
    }

    /** Thrown in place of a reply, by a call that the round has shown to be unwanted. Its changes are undone. */
    static final class TakenBack extends RuntimeException {
        private final Denial refusal;

        TakenBack(Denial refusal) {
            super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
            this.refusal = refusal;
        }
    }

    public final Purpose purpose;
    public final CompletableFuture<T> answer;

    /** When it has happened, if that is before its turn comes. */
    public @Nullable Instant at;

    private final Function<GroupTransaction, Supplier<T>> work;
    private Supplier<T> reply = this::notRun;
    private boolean takenBack;

    /** {@code work} makes the change. What it returns is asked for the reply once the round has run. */
    public GroupCall(Purpose purpose, Function<GroupTransaction, Supplier<T>> work) {
        this(purpose, work, new CompletableFuture<>());
    }

    private GroupCall(Purpose purpose, Function<GroupTransaction, Supplier<T>> work, CompletableFuture<T> answer) {
        this.purpose = purpose;
        this.work = work;
        this.answer = answer;
    }

    /** The same read for another thread to serve. Whichever is first answers. */
    public GroupCall<T> twin() {
        return new GroupCall<>(purpose, work, answer);
    }

    public void run(GroupTransaction transaction) {
        reply = orRefusal(() -> {
            String mirrorOf = transaction.group().row.mirrorOf;
            if (mirrorOf != null && purpose.changesContent()) {
                throw Denial.readOnly(transaction.group().name, mirrorOf);
            }
            return work.apply(transaction);
        });
    }

    public void prepareReply() {
        Supplier<T> late = reply;
        reply = orRefusal(() -> {
            try {
                T value = late.get();
                return () -> value;
            } catch (TakenBack undone) {
                takenBack = true;
                throw undone.refusal;
            }
        });
    }

    /** If so, its batch must be rolled back, and its reply is a refusal. */
    public boolean isTakenBack() {
        return takenBack;
    }

    /** Only after the commit, refusals too: they may rest on another call of the batch. */
    public void sendReply() {
        try {
            answer.complete(reply.get());
        } catch (RuntimeException refusal) {
            answer.completeExceptionally(refusal);
        }
    }

    private Supplier<T> orRefusal(Supplier<Supplier<T>> step) {
        try {
            return step.get();
        } catch (Denial | BadInput | BadRules refusal) {
            return () -> {
                throw refusal;
            };
        }
    }

    private T notRun() {
        throw new IllegalStateException("the call has not run");
    }
}
