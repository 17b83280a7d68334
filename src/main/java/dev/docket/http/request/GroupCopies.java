package dev.docket.http.request;

import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.intake.RequestBudget;
import dev.docket.model.BadInput;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Works on copies of resource groups, a few at a time, while the groups go on. */
@Singleton
public class GroupCopies {
    private static final int MOST_IN_FLIGHT = 32;

    private final RequestBudget budget = new RequestBudget(
            MOST_IN_FLIGHT, 0, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));

    /** Blocks. */
    public <C, T> T answer(Supplier<CompletableFuture<C>> copying, Function<C, T> work) {
        return admitted(() -> {
            C copy = copying.get().join();
            return budget.inTurn(() -> work.apply(copy));
        });
    }

    /** Blocks. For work on a group's history, which needs no copy from the group itself. */
    public <T> T answer(Supplier<T> work) {
        return admitted(() -> budget.inTurn(work));
    }

    private <T> T admitted(Supplier<T> work) {
        if (!budget.take(1, 0)) {
            throw new HttpProblem(
                    ProblemType.OVERLOADED,
                    "Too many snapshots, dry runs and explanations are in flight. Send it again shortly.");
        }
        try {
            return work.get();
        } catch (BadInput unsuited) {
            throw HttpProblem.of(ProblemType.UNDECIDABLE, unsuited);
        } finally {
            budget.leave(0);
        }
    }
}
