package dev.docket.kube;

import dev.docket.live.Log;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Evicts pods, and remembers for a while which jobs could not be. */
final class Evictor {
    private static final Duration AFTER_A_REFUSAL = Duration.ofSeconds(10);

    private record Refusal(String why, Instant until) {}

    private final Api api;
    private final Expectations expectations;
    private final Reporter reporter;
    private final Map<String, Refusal> refusals = new LinkedHashMap<>();

    Evictor(Api api, Expectations expectations, Reporter reporter) {
        this.api = api;
        this.expectations = expectations;
        this.reporter = reporter;
    }

    /** By job, why it is no victim for now. */
    Map<String, String> refused(Instant now) {
        refusals.values().removeIf(refusal -> !now.isBefore(refusal.until()));
        Map<String, String> why = new LinkedHashMap<>();
        refusals.forEach((job, refusal) -> why.put(job, refusal.why()));
        return why;
    }

    /** Whether all these victims can go, so that none goes in vain. It evicts nobody. */
    boolean wouldEvict(Map<String, List<PodView>> byJob, ClusterView cluster, Instant now) {
        List<PodView> together = new ArrayList<>();
        for (Map.Entry<String, List<PodView>> victim : byJob.entrySet()) {
            together.addAll(victim.getValue());
            Optional<String> objection = cluster.budgetAgainst(together)
                    .map(budget -> "disruption budget " + budget.name() + " does not let it go as well")
                    .or(() -> victim.getValue().stream()
                            .map(pod -> api.evict(pod, /* onlyAsk= */ true))
                            .filter(Evictor::isRefusal)
                            .map(Api.Reply::message)
                            .findFirst());
            if (objection.isPresent()) {
                refuse(victim.getKey(), objection.get(), now);
                return false;
            }
        }
        return true;
    }

    /** False if one of them was refused, and then the rest stay. */
    boolean evict(String job, List<PodView> pods, String reason, String message, Instant now) {
        for (PodView pod : pods) {
            Api.Reply reply = api.evict(pod, /* onlyAsk= */ false);
            if (isRefusal(reply)) {
                refuse(job, reply.message(), now);
                return false;
            }
            expectations.evicted(pod);
            reporter.warn(pod, reason, message);
            Log.info("Evicted " + pod.id() + ": " + message);
        }
        return true;
    }

    private void refuse(String job, String why, Instant now) {
        refusals.put(job, new Refusal(why, now.plus(AFTER_A_REFUSAL)));
    }

    private static boolean isRefusal(Api.Reply reply) {
        return !reply.succeeded() && !reply.podIsGone() && !reply.conflicts();
    }
}
