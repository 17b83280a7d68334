package dev.docket.model;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A job as its owner describes it.
 *
 * @param priority the job's own, on the policy's scale; the rules decide the one that counts
 * @param roles never empty; a job of like replicas has one role without a name
 * @param mixTypes whether the replicas of one role may run on different device types
 * @param proportional whether its roles are to keep their ratio while it has fewer replicas than it asks for
 * @param timeLimit how long it will run at most, by its own word
 * @param after the jobs that must end before it starts
 * @param movable null if it does not say
 * @param pinned whether the client cannot take the job off its nodes now, so that the rules are not asked to supervise it
 * @param payload JSON that is the client's own
 * @param running null while the job waits
 * @param reserved the place that is kept for a waiting job while its victims stop, or for one that is being moved, with an entry for each replica; or empty
 */
@RecordBuilder
public record JobSpec(
        String id,
        Kind kind,
        @Nullable String tenant,
        @Nullable String user,
        Map<String, String> tags,
        @Nullable Integer priority,
        Instant submittedAt,
        Instant queuedAt,
        List<Role> roles,
        boolean onePerNode,
        boolean preemptible,
        Map<String, String> nodeSelector,
        List<Toleration> tolerations,
        Topology topology,
        boolean mixTypes,
        boolean proportional,
        Constraints constraints,
        @Nullable Duration timeLimit,
        List<Dependency> after,
        Hold hold,
        @Nullable Boolean movable,
        boolean pinned,
        @Nullable Duration checkpointEvery,
        History history,
        @Nullable String payload,
        @Nullable Running running,
        List<Placement> reserved) {

    /** Replicas that ask for the same. Those above {@code minReplicas} are surplus. Its selector and tolerations add to the job's. */
    public record Role(
            @Nullable String name,
            int replicas,
            int minReplicas,
            Resources resources,
            Map<String, String> nodeSelector,
            List<Toleration> tolerations,
            Topology topology,
            Constraints constraints) {
        public Role(
                @Nullable String name,
                int replicas,
                int minReplicas,
                Resources resources,
                Map<String, String> nodeSelector,
                List<Toleration> tolerations,
                Topology topology) {
            this(name, replicas, minReplicas, resources, nodeSelector, tolerations, topology, Constraints.NONE);
        }

        public Role(
                @Nullable String name,
                int replicas,
                int minReplicas,
                Resources resources,
                Map<String, String> nodeSelector,
                List<Toleration> tolerations) {
            this(name, replicas, minReplicas, resources, nodeSelector, tolerations, Topology.NONE);
        }

        public Role(@Nullable String name, int replicas, int minReplicas, Resources resources) {
            this(name, replicas, minReplicas, resources, Map.of(), List.of());
        }

        public Role(@Nullable String name, int replicas, Resources resources) {
            this(name, replicas, replicas, resources);
        }

        public Role with(Topology other) {
            return new Role(name, replicas, minReplicas, resources, nodeSelector, tolerations, other, constraints);
        }
    }

    /**
     * A job that must end first.
     *
     * @param outcome null for any
     * @param external whether the job may be one that the cluster does not have yet
     */
    public record Dependency(String job, @Nullable JobOutcome outcome, boolean external) {
        public static final String ANY = "any";

        /** How traces and the command line write one, as in {@code lint:any}. */
        public static final Pattern WITH_OUTCOME =
                Pattern.compile("(.+):\\s*+(succeeded|failed|any)", Pattern.CASE_INSENSITIVE);

        public Dependency(String job, @Nullable JobOutcome outcome) {
            this(job, outcome, false);
        }

        public String outcomeWord() {
            return outcome == null ? ANY : outcome.word();
        }
    }

    /** Whether a job is kept from starting until it is released, and who may release it. Each is firmer than those before it. */
    public enum Hold {
        NONE,
        USER,
        ADMIN
    }

    /** What becomes of a job that has been told to stop, with no preemptor. */
    public enum Fate {
        END,
        REQUEUE;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * Where a job runs, with one placement for each replica.
     *
     * @param stoppingFor the job that has evicted it, if it has not stopped yet; with {@code stoppingTo}, its own id
     */
    public record Running(
            Instant since,
            List<Placement> placements,
            @Nullable String stoppingFor,
            @Nullable Fate stoppingTo) {
        public Running(Instant since, List<Placement> placements) {
            this(since, placements, null);
        }

        public Running(Instant since, List<Placement> placements, @Nullable String stoppingFor) {
            this(since, placements, stoppingFor, null);
        }

        /** Whether the job or any of its replicas has been taken, and has not stopped yet. */
        public boolean anyStopping() {
            return stoppingFor != null || placements.stream().anyMatch(at -> at.stoppingFor() != null);
        }
    }

    /** What is not set is as a snapshot leaves it by default. */
    public static JobSpecBuilder builder(String id, Instant submittedAt) {
        return JobSpecBuilder.builder()
                .id(id)
                .kind(Kind.TASK)
                .tags(Map.of())
                .submittedAt(submittedAt)
                .queuedAt(submittedAt)
                .roles(List.of(new Role(null, 1, new Resources(0, 0, 0, List.of(), null))))
                .preemptible(true)
                .nodeSelector(Map.of())
                .tolerations(List.of())
                .topology(Topology.NONE)
                .constraints(Constraints.NONE)
                .after(List.of())
                .hold(Hold.NONE)
                .history(History.NONE)
                .reserved(List.of());
    }

    public JobSpecBuilder toBuilder() {
        return JobSpecBuilder.builder(this);
    }

    public boolean onHold() {
        return hold != Hold.NONE;
    }

    public JobSpec started(Instant now, List<Placement> placements) {
        List<Placement> kept = placements.stream().map(at -> at.kept(null)).toList();
        return toBuilder()
                .running(new Running(now, kept))
                .history(history.started())
                .reserved(List.of())
                .build();
    }

    /** For a job that is running. */
    public JobSpec grown(List<Placement> added) {
        return changing(placements -> added.forEach(at -> placements.add(at.kept(null))));
    }

    /** For a job that is running: these replicas are stopping for the preemptor, until it has {@link #stopped}. */
    public JobSpec shrinkingFor(String preemptor, List<Placement> taken) {
        List<Integer> positions = positionsOf(taken, Placement::isMeantBy);
        return changing(placements -> {
            for (int i = 0; i < taken.size(); i++) {
                placements.set(positions.get(i), taken.get(i).kept(preemptor));
            }
        });
    }

    /** Once what was stopping has stopped: the job is back in the queue, runs on without those replicas, or is null for ended. */
    public @Nullable JobSpec stopped(Instant now) {
        Running last = Objects.requireNonNull(running);
        if (last.stoppingFor() == null) {
            return changing(placements -> placements.removeIf(at -> at.stoppingFor() != null));
        }
        return last.stoppingTo() == Fate.END ? null : queuedAgain(now);
    }

    /** For a job that is running. */
    JobSpec without(List<Placement> lost) {
        return changing(placements -> positionsOf(lost, Placement::equals).stream()
                .sorted(Comparator.reverseOrder())
                .forEach(position -> placements.remove((int) position)));
    }

    /**
     * Where these stand among the running job's placements. Replicas on one node can look alike, and then the last is meant. In a job that
     * may have segments it is the longest run, since only a segment that goes in one piece leaves the others in step.
     */
    private List<Integer> positionsOf(List<Placement> named, BiPredicate<Placement, Placement> isMeant) {
        List<Placement> all = Objects.requireNonNull(running).placements();
        Set<Integer> found = new LinkedHashSet<>();
        while (found.size() < named.size()) {
            int most = hasTopology() ? named.size() - found.size() : 1;
            int from = 0;
            int longest = 0;
            for (int at = all.size() - 1; at >= 0 && longest < most; at--) {
                int run = 0;
                while (run < most
                        && at + run < all.size()
                        && !found.contains(at + run)
                        && isMeant.test(all.get(at + run), named.get(found.size() + run))) {
                    run++;
                }
                from = run > longest ? at : from;
                longest = Math.max(longest, run);
            }
            if (longest == 0) {
                throw new IllegalArgumentException("job " + id + " has no replica on "
                        + named.get(found.size()).node());
            }
            IntStream.range(from, from + longest).forEach(found::add);
        }
        return List.copyOf(found);
    }

    private JobSpec changing(Consumer<List<Placement>> change) {
        Running now = Objects.requireNonNull(running);
        List<Placement> placements = new ArrayList<>(now.placements());
        change.accept(placements);
        return toBuilder()
                .running(new Running(now.since(), List.copyOf(placements), now.stoppingFor(), now.stoppingTo()))
                .build();
    }

    public JobSpec reserving(List<Placement> placements) {
        return toBuilder().reserved(placements).build();
    }

    /** For a job that is running. */
    public JobSpec stoppingFor(@Nullable String preemptor) {
        Running now = Objects.requireNonNull(running);
        return toBuilder()
                .running(new Running(now.since(), now.placements(), preemptor))
                .build();
    }

    /** For a job that is running. */
    public JobSpec stoppingTo(Fate fate) {
        Running now = Objects.requireNonNull(running);
        return toBuilder()
                .running(new Running(now.since(), now.placements(), id, fate))
                .build();
    }

    /** For a job that is running: it is stopping for the preemptor, or with none to be queued again. */
    public JobSpec evictedFor(@Nullable String preemptor) {
        return (preemptor == null ? stoppingTo(Fate.REQUEUE) : stoppingFor(preemptor))
                .toBuilder().history(history.evicted()).build();
    }

    /** Off its nodes, and at the back of the queue. */
    public JobSpec queuedAgain(Instant now) {
        History past = running == null
                ? history
                : history.leaving(running.placements().stream().map(Placement::node));
        return toBuilder().running(null).queuedAt(now).history(past).build();
    }

    /** The first, if the placement names none of them. */
    public Role roleOf(Placement placement) {
        return role(placement.role());
    }

    /** The first, if none has this name. */
    public Role role(@Nullable String name) {
        for (Role role : roles) {
            if (Objects.equals(role.name(), name)) {
                return role;
            }
        }
        return roles.get(0);
    }

    /** Whether it or one of its roles asks anything of the network. */
    public boolean hasTopology() {
        boolean any = !topology.equals(Topology.NONE);
        for (int i = 0; i < roles.size() && !any; i++) {
            any = !roles.get(i).topology().equals(Topology.NONE);
        }
        return any;
    }

    /** Whether it or one of its roles has any. */
    public boolean hasConstraints() {
        boolean any = !constraints.equals(Constraints.NONE);
        for (int i = 0; !any && i < roles.size(); i++) {
            any = !roles.get(i).constraints().equals(Constraints.NONE);
        }
        return any;
    }

    public boolean hasPreferences() {
        boolean any = constraints.hasPreferences();
        for (int i = 0; !any && i < roles.size(); i++) {
            any = roles.get(i).constraints().hasPreferences();
        }
        return any;
    }

    /** What constraints see of a role's replicas. */
    public Map<String, String> tagsOf(Role role) {
        return Objects.requireNonNullElse(role.constraints().tags(), tags);
    }

    public int replicas() {
        int replicas = 0;
        for (Role role : roles) {
            replicas += role.replicas();
        }
        return replicas;
    }

    /** The replicas that run and are not stopping. */
    public int workingReplicas() {
        int working = 0;
        for (Placement at :
                running == null || running.stoppingFor() != null ? List.<Placement>of() : running.placements()) {
            working += at.stoppingFor() == null ? 1 : 0;
        }
        return working;
    }

    public int minReplicas() {
        int replicas = 0;
        for (Role role : roles) {
            replicas += role.minReplicas();
        }
        return replicas;
    }
}
