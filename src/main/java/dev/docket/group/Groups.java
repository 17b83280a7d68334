package dev.docket.group;

import dev.docket.api.GroupBody;
import dev.docket.api.Json;
import dev.docket.group.calls.GroupCall;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.LogFollowers;
import dev.docket.group.calls.Rehearsal;
import dev.docket.group.state.Denial;
import dev.docket.live.LiveRules;
import dev.docket.live.ShadowRules;
import dev.docket.live.daemon.Background;
import dev.docket.live.daemon.Log;
import dev.docket.model.Grant;
import dev.docket.model.Printable;
import dev.docket.store.Database;
import dev.docket.store.Directory;
import dev.docket.store.Sql;
import dev.docket.store.Unavailable;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The groups of one database, as one server keeps them. */
public final class Groups implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}._-]{0,62}");
    private static final Duration TICK = Duration.ofMillis(200);
    private static final int TICKS_TO_A_HEARTBEAT = 75;
    static final int TICKS_TO_A_SECOND = 5;

    // Two connections are left for watching and upkeep.
    private static final int THREADS = Database.CONNECTIONS - 2;

    private final Database database;
    private final StoredPolicies policies;
    private final LiveRules rules;
    private final InstantSource clock;
    private final Stopwatch roundTimes = new Stopwatch();
    private final RoundRunner rounds;
    private final LogFollowers followers = new LogFollowers();
    private final ConcurrentHashMap<String, GroupWorker> workers = new ConcurrentHashMap<>();

    private final Map<String, Mirror> mirrors = new ConcurrentHashMap<>();
    private final ShadowRules shadow;
    private final StandbyReader standby;
    private final ExecutorService threads = Executors.newFixedThreadPool(THREADS, Background.threads("group"));

    private volatile List<Directory.Entry> directory = List.of();
    private volatile Map<String, List<GroupBody.SetAside>> setAside = Map.of();
    private volatile boolean databaseUp = true;
    private volatile boolean closed;
    private long ticks;

    public Groups(
            Database database, StoredPolicies policies, LiveRules rules, ShadowRules shadow, InstantSource clock) {
        this.database = database;
        this.policies = policies;
        this.rules = rules;
        this.shadow = shadow;
        this.clock = clock;
        this.standby = new StandbyReader(database, rules, clock);
        this.rounds = new RoundRunner(rules, shadow, roundTimes);
    }

    /** From now on runs the rounds that fall due, and notices what other servers do. */
    public void start() {
        Log.info("Keeping groups in " + database.name());
        everyTick("groups-watcher", this::tick);
        everyTick("groups-standby", this::relieveStalled);
    }

    /** Whether or not there is such a group. Throws {@link Denial} if there could be none. */
    public GroupCalls named(String name) {
        requireName(name);
        Mirror mirror = mirrors.get(name);
        return new GroupCalls(
                name,
                call -> {
                    if (mirror != null && call.purpose != GroupCall.Purpose.READS) {
                        throw Denial.readOnly(name, mirror.mirrorOf);
                    }
                    join(name, call);
                },
                followers);
    }

    /** A fork of the group for a dry run, whether or not there is such a group. Throws as {@link #named} does. */
    public CompletableFuture<Rehearsal> rehearsalOn(String name, Grant caller) {
        return Rehearsal.of(named(name), caller, database);
    }

    /** Makes the group a read-only record of an outside cluster, which {@code mirrorOf} names in words. */
    public Mirror mirror(String name, String mirrorOf, Duration keptHistory) {
        var mirror = new Mirror(name, mirrorOf, keptHistory, call -> join(name, call), shadow, database.isShared());
        mirrors.put(name, mirror);
        return mirror;
    }

    /** An ordinary group's jobs go by their ids alone. */
    public Mirror.Names namesIn(String group) {
        Mirror mirror = mirrors.get(group);
        return mirror == null ? Mirror.Names.NONE : mirror.names();
    }

    /** Throws {@link Denial} if there could be no such group. */
    public StoredHistory historyOf(String name) {
        requireName(name);
        return new StoredHistory(database, name, clock.instant());
    }

    /** Throws {@link Denial} if there could be no such group. */
    public EndedJobs endedJobsOf(String name) {
        requireName(name);
        return new EndedJobs(database, name);
    }

    private static void requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new Denial(
                    Denial.Cause.MALFORMED,
                    "A group's name is up to 63 letters, digits, dots, dashes and underscores, and begins with a letter or digit; "
                            + Printable.quoted(name) + " is not.");
        }
    }

    /** Throws {@link Unavailable}. */
    public List<String> names() {
        return database.read(Directory::groups).stream()
                .map(Directory.Entry::name)
                .toList();
    }

    /** As of a moment ago. */
    public List<Directory.Entry> directory() {
        return directory;
    }

    /** By the group's name, as of a second ago. */
    public Map<String, List<GroupBody.SetAside>> setAside() {
        return setAside;
    }

    public boolean isDatabaseUp() {
        return databaseUp;
    }

    public Stopwatch roundTimes() {
        return roundTimes;
    }

    /** Ends the streams of events, for which a server that is stopping would wait in vain. */
    public void dismissFollowers() {
        followers.dismiss();
    }

    @Override
    public void close() {
        mirrors.values().forEach(Mirror::close);
        closed = true;
        dismissFollowers();
        threads.shutdown();
        database.close();
    }

    void tick() {
        try {
            directory = database.read(Directory::groups);
            if (ticks % TICKS_TO_A_SECOND == 0) {
                setAside = database.read(Groups::readSetAside);
            }
        } catch (Unavailable away) {
            noteDatabase(away);
            followers.wakeAll();
            return;
        }
        noteDatabase(null);
        Instant now = clock.instant();
        Map<String, Long> lastSeqs = new HashMap<>();
        for (Directory.Entry group : directory) {
            lastSeqs.put(group.name(), group.lastSeq());
            GroupWorker worker = workers.get(group.name());
            if (worker == null
                    || (worker.queue.isIdle()
                            && (worker.owesARound(group.dueAt(), now) || worker.owesARewind(group.changedAt(), now)))) {
                // Any call runs a round that is owed.
                join(group.name(), new GroupCall<>(GroupCall.Purpose.WAKES, transaction -> () -> true));
            }
        }
        followers.wakeThoseBehind(lastSeqs);
        for (String name : workers.keySet()) {
            workers.computeIfPresent(
                    name, (unused, worker) -> lastSeqs.containsKey(name) || !worker.queue.isIdle() ? worker : null);
        }
        if (ticks++ % TICKS_TO_A_HEARTBEAT == 0) {
            followers.wakeAll();
            policies.refresh();
        }
    }

    void relieveStalled() {
        try {
            standby.relieve(workers, THREADS);
        } catch (Unavailable away) {
            // The watcher reports it, and the reads are still in their queues.
        }
    }

    private void everyTick(String thread, Runnable work) {
        Background.repeat(thread, () -> {
            if (closed) {
                throw new InterruptedException();
            }
            work.run();
            Thread.sleep(TICK.toMillis());
        });
    }

    private static Map<String, List<GroupBody.SetAside>> readSetAside(Sql sql) {
        Map<String, List<GroupBody.SetAside>> byGroup = new HashMap<>();
        Directory.lastRoundsWith(sql, "setAside")
                .forEach((name, round) -> byGroup.put(
                        name,
                        Objects.requireNonNullElse(
                                Json.read(round, GroupBody.Round.class).setAside(), List.of())));
        return byGroup;
    }

    private void join(String name, GroupCall<?> call) {
        workers.compute(name, (unused, known) -> {
            GroupWorker worker = known != null
                    ? known
                    : new GroupWorker(
                            name,
                            database,
                            rules,
                            rounds,
                            clock,
                            threads,
                            group -> followers.wakeIfBehind(name, group.row.lastSeq));
            worker.queue.join(call);
            return worker;
        });
    }

    private void noteDatabase(@Nullable Unavailable away) {
        if (away != null && databaseUp && !closed) {
            Log.error(database.name() + " is unavailable, so groups answer 503: " + away.getMessage());
        } else if (away == null && !databaseUp) {
            Log.info(database.name() + " is back");
        }
        databaseUp = away == null;
    }
}
