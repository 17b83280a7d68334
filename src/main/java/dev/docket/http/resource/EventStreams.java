package dev.docket.http.resource;

import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.LogFilter;
import dev.docket.http.intake.HttpProblem;
import dev.docket.http.intake.ProblemType;
import dev.docket.http.request.Audience;
import dev.docket.store.JobSearch;
import io.vertx.core.Context;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.core.MediaType;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** Sends groups' logs as server-sent events. The next page is read when the last has been written, so a slow client costs no memory. */
final class EventStreams {
    private static final int MOST_STREAMS = 256;
    private static final int PAGE = 500;

    private final Semaphore places = new Semaphore(MOST_STREAMS);

    /** Fails as a page of the log would, if that is before the first byte. Later faults end the stream, and the client resumes. */
    CompletionStage<Void> follow(GroupCalls group, long after, RoutingContext http) {
        if (!places.tryAcquire()) {
            throw new HttpProblem(
                    ProblemType.OVERLOADED,
                    "The server has " + MOST_STREAMS + " streams of events open, which is its limit.");
        }
        Feed feed = new Feed(group, http);
        feed.send(after);
        return feed.ended.whenComplete((nothing, failure) -> places.release());
    }

    private static final class Feed {
        final CompletableFuture<Void> ended = new CompletableFuture<>();

        private final GroupCalls group;
        private final Audience audience;
        private final HttpServerResponse response;
        private final Executor eventLoop;

        Feed(GroupCalls group, RoutingContext http) {
            this.group = group;
            this.audience = Audience.of(http);
            this.response = http.response();
            Context context = http.vertx().getOrCreateContext();
            this.eventLoop = step -> context.runOnContext(nothing -> step.run());
            http.addEndHandler(closed -> ended.complete(null));
        }

        void send(long after) {
            LogFilter filter = LogFilter.of(
                    JobSearch.builder().tenant(audience.tenantFilter(null)).build());
            var unused = CompletableFuture.completedFuture(after)
                    .thenCompose(seen -> group.log(seen, filter, PAGE))
                    .thenApply(audience::withOwnPayloads)
                    .thenComposeAsync(this::writeAndWait, eventLoop)
                    .whenCompleteAsync(
                            (next, failure) -> {
                                if (failure == null && next.isPresent() && !ended.isDone()) {
                                    send(next.get());
                                } else {
                                    end(failure);
                                }
                            },
                            eventLoop);
        }

        /** Where to go on from, or empty if the server is stopping. */
        private CompletionStage<Optional<Long>> writeAndWait(LogPage page) {
            if (!response.headWritten()) {
                response.setChunked(true)
                        .putHeader(HttpHeaders.CONTENT_TYPE, MediaType.SERVER_SENT_EVENTS)
                        .putHeader(HttpHeaders.CACHE_CONTROL, "no-store");
            }
            StringBuilder events = new StringBuilder(page.decisions().isEmpty() ? ":\n\n" : "");
            page.decisions()
                    .forEach(entry -> events.append("id: " + entry.seq() + "\ndata: " + Json.text(entry) + "\n\n"));
            long upTo = Objects.requireNonNullElse(page.next(), page.last());
            return response.write(events.toString())
                    .toCompletionStage()
                    .thenCompose(written ->
                            upTo < page.last() ? CompletableFuture.completedFuture(true) : group.awaitLog(upTo))
                    .thenApply(goOn -> goOn ? Optional.of(upTo) : Optional.empty());
        }

        private void end(@Nullable Throwable failure) {
            if (failure != null && !response.headWritten()) {
                ended.completeExceptionally(failure);
                return;
            }
            if (!response.ended() && !response.closed()) {
                response.end();
            }
            ended.complete(null);
        }
    }
}
