package dev.docket.live;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.live.daemon.Backlog;
import dev.docket.live.daemon.DataFolder;
import dev.docket.live.gate.Gate;
import dev.docket.live.gate.GateStatus;
import dev.docket.live.gate.Histories;
import dev.docket.live.gate.RecentRounds;
import dev.docket.live.gate.Refused;
import dev.docket.live.gate.RoundRequest;
import dev.docket.live.gate.RuleFolders;
import dev.docket.live.revision.RevisionArchive;
import dev.docket.live.revision.RevisionStore;
import dev.docket.live.revision.Revisions;
import dev.docket.live.revision.RuleIndex;
import dev.docket.live.revision.SharedRevisions;
import dev.docket.live.revision.Sources;
import dev.docket.model.Answer;
import dev.docket.model.Explanation;
import dev.docket.model.PolicySpec;
import dev.docket.schedule.Scheduler;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rules in force. A round reads them once and takes no lock, so it has one revision from start to end and never
 * waits for a change. {@link FolderLoader} and {@link Rollbacks} make the changes, through one {@link RevisionSwitch}.
 */
public final class LiveRules {
    private final SharedRevisions shared;
    private final RevisionArchive archive;
    private final RecentRounds recent;
    private final PastRevisions past;
    private final RevisionSwitch live;
    private final ChangeReport report;
    private final HistoryStage stage;
    private final FolderLoader folderLoader;
    private final Rollbacks rollbacks;
    private final ProbationJudge judge;

    /**
     * Throws {@link BadRules} or {@link BadInput} if there is no revision to serve.
     *
     * @param groups the policy of each resource group, which every revision must be able to serve
     * @param histories their pasts, which gate files ask a revision to be replayed on
     */
    public LiveRules(
            RuleFolders folders,
            DataFolder data,
            SharedRevisions shared,
            Function<RuleFiles, Rulebook> compiler,
            Supplier<Map<String, PolicySpec>> groups,
            Histories histories) {
        this(folders, data, shared, compiler, groups, histories, Clock.tickMillis(ZoneOffset.UTC), new Backlog());
    }

    LiveRules(
            RuleFolders folders,
            DataFolder data,
            SharedRevisions shared,
            Function<RuleFiles, Rulebook> compiler,
            Supplier<Map<String, PolicySpec>> groups,
            Histories histories,
            InstantSource clock,
            Backlog failedRounds) {

        this.shared = shared;

        archive = new RevisionArchive(new RevisionStore(data), shared);
        recent = new RecentRounds(clock);
        var gate = new Gate(compiler, recent, groups);
        past = new PastRevisions(archive, gate);

        var loader = new RevisionLoader(gate, archive, past, clock);
        Startup.Outcome first = new Startup(folders, loader, past, shared, clock)
                .run(gate, archive.atStart(folders.origin()).orElse(null));

        live = new RevisionSwitch(first.live(), archive, loader, past);
        report = new ChangeReport(folders, live, this::status);
        stage = new HistoryStage(groups, histories);
        folderLoader = new FolderLoader(folders, first.folders(), gate, stage, live, report, clock);
        rollbacks = new Rollbacks(live, past, folderLoader, stage, report, clock);
        judge = new ProbationJudge(failedRounds, live, rollbacks);
        DatabaseWatcher.attempt(this::reportRunning);
    }

    /** Says what is being served, and from now on follows the folders and the database, and watches for failures. */
    public void start() {
        report.started();
        folderLoader.start();
        DatabaseWatcher.start(this::followDatabase, this::reportRunning);
        judge.start();
    }

    /** Tells the other servers, so that the next one to start need not wait to see that this one is gone. */
    public void stop() {
        DatabaseWatcher.attempt(shared::reportStopped);
    }

    /** Throws as {@link Scheduler#decide} does. */
    public Answer decide(RoundRequest request) {
        return remembered(request, used -> used.use().count(used.scheduler().decide(request.snapshot())));
    }

    /** Throws as {@link Scheduler#explain} does. */
    public Explanation explain(RoundRequest request, String job) {
        return remembered(request, used -> used.scheduler().explain(request.snapshot(), job));
    }

    public Scheduler scheduler() {
        return live.inForce().scheduler();
    }

    /** Throws {@link NoSuchRevision}, or {@link Refused} if it cannot be read or this release cannot compile it. */
    public Scheduler schedulerOf(String revision) {
        Scheduler now = scheduler();
        return now.rulebook().revision().equals(revision) ? now : past.cached(revision);
    }

    /**
     * Counts a group's round by what {@link #scheduler} gave towards that revision's probation. Unlike a request's, a
     * group's policy binds later revisions only while the group has it.
     */
    public Answer onProbation(Scheduler scheduler, Supplier<RoundRequest> request, Supplier<Answer> round) {
        LiveRevision now = live.inForce();
        return now.scheduler().like(scheduler) == scheduler
                ? now.use().count(judge.roundOfACluster(now.probation(), scheduler, request, round))
                : round.get();
    }

    /** For storing a group's policy: a revision comes into force before it is checked, or is checked against it. */
    public void withoutSwaps(Runnable work) {
        live.withoutSwaps(work);
    }

    public RulesStatus status() {
        return RulesStatus.of(live.inForce().history(), folderLoader.state(), live.outOfStep(), stage.status());
    }

    public Revisions revisions() {
        return Revisions.of(live.inForce().history());
    }

    /** Also of the gate's last candidate, and of an unlisted revision that a group's history names. Throws as {@link RevisionArchive#sources} does. */
    public Sources sources(String revision) {
        return stage.sourcesOfCandidate(revision).orElseGet(() -> archive.sources(revision));
    }

    /** Throws as {@link #sources} does. */
    public RuleIndex index(String revision) {
        LiveRevision now = live.inForce();
        return revision.equals(now.history().live())
                ? now.use().index()
                : RuleIndex.of(sources(revision).ruleFiles());
    }

    /** How often this has happened since the start. */
    public long timesOf(ReloadOutcome change) {
        return report.timesOf(change);
    }

    /** How often a replay of the groups' history has ended so since the start. */
    public long timesOf(GateStatus.State outcome) {
        return stage.timesOf(outcome);
    }

    /** Puts in force the revision that the gate has refused. Throws {@link NothingToOverrule} and {@link Refused}. */
    public RulesStatus overrule(String revision, String admin) {
        folderLoader.overrule(revision, admin);
        return status();
    }

    /** Loads the folders as they stand, which ends a rollback. It waits for the gate. Throws {@link Refused}. */
    public RulesStatus reload() {
        folderLoader.reload();
        return status();
    }

    /**
     * Returns to a listed revision, and stays there until the folders hold new rules.
     *
     * @param revision null for the one before the live one
     * @throws NoSuchRevision if it is not listed
     * @throws Refused if it is damaged, or the change cannot be stored
     */
    public RulesStatus rollBack(@Nullable String revision) {
        return rollbacks.byAnAdministrator(revision)
                ? status()
                : status().withWarning("this revision is live already, so nothing has changed");
    }

    /** Brings this server and the database into step. Throws {@link Unavailable} and {@link OutOfStep}. */
    public void followDatabase() {
        if (live.follow()) {
            // A candidate that has gone live there needs no more than its own verdict here.
            stage.running()
                    .filter(attempt -> !attempt.revision().equals(status().revision()))
                    .ifPresent(attempt -> stage.abandon(attempt, "another server has changed the rules"));
            report.changed(ReloadOutcome.FOLLOWED);
        }
    }

    void reportRunning() {
        shared.reportRunning(Objects.requireNonNullElse(
                folderLoader.state().passed(), scheduler().rulebook().revision()));
    }

    void foldersSettled(String fingerprint) {
        folderLoader.settled(fingerprint);
    }

    private <T> T remembered(RoundRequest request, Function<LiveRevision, T> work) {
        LiveRevision used = live.inForce();
        T result = judge.round(used.probation(), used.scheduler(), () -> request, () -> work.apply(used));
        recent.add(request);
        return result;
    }
}
