package dev.docket.live;

import dev.docket.api.DecisionBody;
import dev.docket.api.Json;
import dev.docket.model.AnswerDiff;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where the shadow rules have disagreed, bounded in number and by the size of their JSON. A job is listed under the first
 * round in which it differed between two revisions, so that one that waits for hours cannot push out the others.
 */
final class ShadowDifferences {
    static final int MOST_KEPT = 100;

    private static final int MOST_CHARACTERS = 4 << 20;
    private static final int MOST_JOBS_REMEMBERED = 200_000;

    /** How often the jobs of one entry, or its failure, have come up. */
    private static final class Recurrence {
        long rounds;
        Instant lastAt = Instant.EPOCH;
    }

    /** {@code jobsByTenant} counts the jobs that are not kept too. It is empty for a request, which is no tenant's to see. */
    private record Kept(
            ShadowStatus.Difference first, Recurrence recurrence, Map<String, Integer> jobsByTenant, int characters) {

        Kept(ShadowStatus.Difference first, Recurrence recurrence, Map<String, Integer> jobsByTenant) {
            this(first, recurrence, jobsByTenant, Json.text(first).length());
        }

        ShadowStatus.Difference now() {
            return first.seenIn(recurrence.rounds, recurrence.lastAt);
        }
    }

    private final InstantSource clock;
    private final List<Kept> kept = new ArrayList<>();
    private long characters;

    /** By a hash, since a job's id may be long. The one that has been quiet for longest comes first. */
    private final Map<UUID, Recurrence> listed = new LinkedHashMap<>(16, 0.75f, /* accessOrder= */ true);

    ShadowDifferences(InstantSource clock) {
        this.clock = clock;
    }

    /** {@code group} is null for a request, and {@code error} is null unless the shadow rules have failed. */
    synchronized void add(@Nullable String group, Snapshot round, AnswerDiff diff, @Nullable String error) {
        String scope = String.join("\0", Objects.toString(group, ""), diff.revisionBefore(), diff.revisionAfter());
        Recurrence fresh = new Recurrence();
        Set<Recurrence> recurring = new HashSet<>();
        if (error != null) {
            recurring.add(listed.computeIfAbsent(key(scope, "error", error), unlisted -> fresh));
        }
        List<AnswerDiff.Change> news = new ArrayList<>();
        for (AnswerDiff.Change change : diff.changes()) {
            Recurrence recurrence = listed.computeIfAbsent(key(scope, "job", change.job()), unlisted -> fresh);
            recurring.add(recurrence);
            if (recurrence.equals(fresh)) {
                news.add(change);
            }
        }
        Instant now = clock.instant();
        for (Recurrence recurrence : recurring) {
            recurrence.rounds++;
            recurrence.lastAt = now;
        }
        if (recurring.contains(fresh)) {
            Map<String, String> tenants = tenantsOf(news, round);
            Map<String, Integer> jobsByTenant = new HashMap<>();
            if (group != null) {
                tenants.values().forEach(tenant -> jobsByTenant.merge(tenant, 1, Integer::sum));
            }
            var difference = new ShadowStatus.Difference(
                    now,
                    group,
                    diff.revisionBefore(),
                    diff.revisionAfter(),
                    round.policy().scale(),
                    error,
                    news.size(),
                    shown(news, tenants),
                    1,
                    now);
            keep(new Kept(difference, fresh, jobsByTenant));
        }
        while (listed.size() > MOST_JOBS_REMEMBERED) {
            listed.remove(listed.keySet().iterator().next());
        }
    }

    synchronized List<ShadowStatus.Difference> newestFirst() {
        return kept.stream().map(Kept::now).toList();
    }

    /** Only the jobs of one tenant, and the rounds of groups in which there were some. */
    synchronized List<ShadowStatus.Difference> newestFirst(String tenant) {
        return kept.stream()
                .filter(entry -> entry.jobsByTenant().containsKey(tenant))
                .map(entry -> entry.now()
                        .listing(
                                entry.jobsByTenant().getOrDefault(tenant, 0),
                                entry.first().changes().stream()
                                        .filter(job -> tenant.equals(job.tenant()))
                                        .toList()))
                .toList();
    }

    /** Older entries give up their further jobs before any entry goes. */
    private void keep(Kept entry) {
        if (shortened(entry).characters() > MOST_CHARACTERS) {
            return;
        }
        kept.add(0, entry);
        characters += entry.characters();
        for (int i = kept.size() - 1; i >= 0 && characters > MOST_CHARACTERS; i--) {
            Kept shorter = shortened(kept.get(i));
            characters += shorter.characters() - kept.set(i, shorter).characters();
        }
        while (kept.size() > MOST_KEPT || characters > MOST_CHARACTERS) {
            characters -= kept.remove(kept.size() - 1).characters();
        }
    }

    private static Kept shortened(Kept entry) {
        return entry.first().changes().size() <= ShadowStatus.USUAL_JOBS
                ? entry
                : new Kept(entry.first().cutTo(ShadowStatus.USUAL_JOBS), entry.recurrence(), entry.jobsByTenant());
    }

    /** By the ids of those changed jobs that have a tenant. */
    private static Map<String, String> tenantsOf(List<AnswerDiff.Change> changes, Snapshot round) {
        Set<String> changed = changes.stream().map(AnswerDiff.Change::job).collect(Collectors.toSet());
        Map<String, String> tenants = new HashMap<>();
        for (JobSpec job : round.jobs()) {
            if (job.tenant() != null && changed.contains(job.id())) {
                tenants.put(job.id(), job.tenant());
            }
        }
        return tenants;
    }

    private static List<ShadowStatus.ChangedJob> shown(List<AnswerDiff.Change> changes, Map<String, String> tenants) {
        return changes.stream()
                .limit(ShadowStatus.MOST_JOBS)
                .map(change -> new ShadowStatus.ChangedJob(
                        change.job(),
                        tenants.get(change.job()),
                        DecisionBody.of(change.before()),
                        DecisionBody.of(change.after())))
                .toList();
    }

    private static UUID key(String... parts) {
        return UUID.nameUUIDFromBytes(String.join("\0", parts).getBytes(StandardCharsets.UTF_8));
    }
}
