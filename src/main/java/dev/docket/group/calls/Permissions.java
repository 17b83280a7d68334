package dev.docket.group.calls;

import dev.docket.document.Durations;
import dev.docket.format.GroupBodies;
import dev.docket.group.state.Denial;
import dev.docket.group.state.GroupTransaction;
import dev.docket.model.Decision;
import dev.docket.model.Grant;
import dev.docket.model.History;
import dev.docket.model.JobSpec;
import dev.docket.model.PolicySpec;
import dev.docket.model.Printable;
import dev.docket.model.PriorityScale;
import dev.docket.model.Snapshot;
import dev.docket.model.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a caller to the limits of their {@link Grant}. Every method throws {@link Denial}. */
final class Permissions {
    private Permissions() {}

    /** The job as repeats are compared: with the caller's tenant if it names none, and a user only if an admin names another. */
    static JobSpec asSubmittedBy(Grant caller, JobSpec job) {
        boolean placesItself = !job.submittedAt().equals(GroupBodies.NO_TIME)
                || !job.queuedAt().equals(GroupBodies.NO_TIME)
                || job.running() != null
                || !job.reserved().isEmpty();
        if (placesItself && caller.role() != Grant.Role.ADMIN) {
            throw forbidden(
                    caller,
                    "may not set submittedAt, queuedAt, running or reserved, as they would let a job jump the queue");
        }
        JobSpec owned = withTenantOf(caller, job);
        requireOwn(caller, owned);
        return Objects.equals(userOf(caller, job), caller.user())
                ? owned.toBuilder().user(null).build()
                : owned;
    }

    static JobSpec withTenantOf(Grant caller, JobSpec job) {
        return job.tenant() == null ? job.toBuilder().tenant(caller.tenant()).build() : job;
    }

    /** The token decides, but an admin may name another. */
    static @Nullable String userOf(Grant caller, JobSpec job) {
        return caller.role() == Grant.Role.ADMIN && job.user() != null ? job.user() : caller.user();
    }

    /** Rules trust a job's history and its protected tags, so those are not a submitter's to give. */
    static void requireNothingTrusted(Grant caller, PolicySpec policy, JobSpec job) {
        if (caller.role() != Grant.Role.ADMIN && !job.history().equals(History.NONE)) {
            throw forbidden(caller, "may not set history, which the group keeps itself");
        }
        if (caller.role() != Grant.Role.ADMIN && job.pinned()) {
            throw forbidden(caller, "may not set pinned, which would keep the rules from stopping the job");
        }
        if (caller.role() != Grant.Role.ADMIN && job.hold() == JobSpec.Hold.ADMIN) {
            throw forbidden(caller, "may not set adminHold; set onHold");
        }
        requireSameProtectedTags(caller, policy, Map.of(), job.tags());
    }

    /** Backfill may have started the job for its limit's sake. Null is no limit. */
    static void requireNoMoreTime(Grant caller, @Nullable Duration before, @Nullable Duration after) {
        if (caller.role() != Grant.Role.ADMIN && before != null && (after == null || after.compareTo(before) > 0)) {
            throw forbidden(
                    caller, "may only shorten the timeLimit of " + Durations.text(before) + "; an admin may extend it");
        }
    }

    static void requireSameProtectedTags(
            Grant caller, PolicySpec policy, Map<String, String> before, Map<String, String> after) {
        if (caller.role() == Grant.Role.ADMIN) {
            return;
        }
        Map<String, String> had = byFoldedKey(before);
        Map<String, String> has = byFoldedKey(after);
        List<String> touched = policy.sharing().protectedTags().stream()
                .filter(key -> !Objects.equals(had.get(key), has.get(key)))
                .sorted()
                .map(Printable::quoted)
                .toList();
        if (!touched.isEmpty()) {
            throw forbidden(
                    caller,
                    "may not set, change or remove the protected " + (touched.size() == 1 ? "tag " : "tags ")
                            + Text.list(touched, "and") + "; an admin may");
        }
    }

    static void requireOwn(Grant caller, JobSpec job) {
        if (caller.tenant() != null && !caller.tenant().equals(job.tenant())) {
            throw forbidden(caller, "is for the jobs of tenant " + Printable.quoted(caller.tenant()) + " only");
        }
        if (!caller.kinds().contains(job.kind())) {
            throw forbidden(caller, "is not for jobs of kind " + job.kind().word());
        }
    }

    static void requirePriority(Grant caller, GroupTransaction transaction, JobSpec job) {
        priorityCheck(caller, transaction, List.of(job)).accept(job);
    }

    /** The same check for each of these jobs, about which the rules are asked together. */
    static Consumer<JobSpec> priorityCheck(Grant caller, GroupTransaction transaction, List<JobSpec> jobs) {
        if (caller.highestPriority().isEmpty()) {
            return job -> {};
        }
        Map<String, Decision> decisions =
                alone(transaction, jobs).stream().collect(Collectors.toMap(Decision::job, decision -> decision));
        return job -> requirePriority(
                caller, transaction.group().policy(), job, Objects.requireNonNull(decisions.get(job.id())));
    }

    /** The limit is on the priority that the rules give, or a tag or the default would be a way round it. */
    private static void requirePriority(Grant caller, PolicySpec policy, JobSpec job, Decision alone) {
        if (!job.preemptible()) {
            throw forbidden(caller, "is limited in priority, and so may not set preemptible: false");
        }

        // A token's limit is on the vendor's scale, and says nothing about that of PriorityClasses.
        Integer highest = policy.kubernetes().priorityClasses()
                ? null
                : caller.highestPriority().get(policy.vendor());
        if (highest == null) {
            throw forbidden(
                    caller,
                    "has no highestPriority for a "
                            + (policy.kubernetes().priorityClasses() ? "PriorityClass" : policy.vendor())
                            + " policy, which this group has");
        }

        PriorityScale scale = policy.scale();
        if (scale.urgency(alone.priority()) > scale.urgency(highest)) {
            throw forbidden(
                    caller,
                    "allows a priority of %s at most, and this job would have %s (%s)"
                            .formatted(scale.label(highest), scale.label(alone.priority()), alone.prioritySource()));
        }
    }

    /** What the rules say of the job by itself: its priority, and whether they reject it. */
    static Decision alone(GroupTransaction transaction, JobSpec job) {
        return alone(transaction, List.of(job)).get(0);
    }

    static List<Decision> alone(GroupTransaction transaction, List<JobSpec> jobs) {
        List<JobSpec> waiting = jobs.stream()
                .map(job -> job.queuedAgain(transaction.now()).reserving(List.of()))
                .toList();
        return transaction
                .scheduler()
                .decide(new Snapshot(
                        transaction.now(),
                        transaction.group().policy(),
                        List.of(),
                        waiting,
                        transaction.pastOf(waiting),
                        List.of()))
                .decisions();
    }

    /** As rules match tags. */
    private static Map<String, String> byFoldedKey(Map<String, String> tags) {
        Map<String, String> folded = new HashMap<>();
        tags.forEach((key, value) -> folded.put(Text.fold(key), value));
        return folded;
    }

    static Denial forbidden(Grant caller, String limit) {
        return new Denial(Denial.Cause.FORBIDDEN, "The token " + Printable.quoted(caller.name()) + " " + limit + ".");
    }
}
