package dev.docket.group;

import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** One client's call to a group, from when it joins the line to its answer. */
final class Call<T> {
    /** What a call may do. */
    enum Purpose {
        READS,
        /** It reports what has happened, and so is kept even if the rules then fail. */
        REPORTS,
        /** It asks for something, and is refused if the rules fail on that. */
        PROPOSES,
        /** As that, and no reload may come between its check and its commit. */
        SETS_POLICY
    }

    final Purpose purpose;
    final CompletableFuture<T> answer = new CompletableFuture<>();

    private final Function<Visit, Supplier<T>> work;
    private Supplier<T> reply = this::notRun;

    /** {@code work} makes the change. What it returns is asked for the reply once the round has run. */
    Call(Purpose purpose, Function<Visit, Supplier<T>> work) {
        this.purpose = purpose;
        this.work = work;
    }

    void run(Visit visit) {
        reply = orRefusal(() -> work.apply(visit));
    }

    void prepareReply() {
        Supplier<T> late = reply;
        reply = orRefusal(() -> {
            T value = late.get();
            return () -> value;
        });
    }

    /** Only after the commit, refusals too: they may rest on another call of the batch. */
    void sendReply() {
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
