package dev.docket.http;

import dev.docket.group.GroupCalls.Copy;
import dev.docket.model.BadInput;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/** Works on copies of resource groups, a few at a time, while the groups go on. */
@Singleton
class Copies {
    private static final int MOST_IN_FLIGHT = 32;

    private final Budget budget =
            new Budget(MOST_IN_FLIGHT, 0, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));

    /** Blocks. {@code work} writes JSON. */
    Response answer(Supplier<CompletableFuture<Copy>> copying, BiConsumer<Copy, OutputStream> work) {
        if (!budget.take(1, 0)) {
            throw new HttpProblem(
                    ProblemType.OVERLOADED,
                    "Too many snapshots, dry runs and explanations are in flight. Send it again shortly.");
        }
        try {
            Copy copy = copying.get().join();
            return budget.inTurn(() -> {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                work.accept(copy, out);
                return Response.ok(out.toByteArray(), MediaType.APPLICATION_JSON)
                        .build();
            });
        } catch (BadInput unsuited) {
            throw HttpProblem.of(ProblemType.UNDECIDABLE, unsuited);
        } finally {
            budget.leave(0);
        }
    }
}
