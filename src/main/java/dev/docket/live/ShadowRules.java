package dev.docket.live;

import dev.docket.engine.RuleFiles;
import dev.docket.engine.Rulebook;
import dev.docket.live.daemon.Backlog;
import dev.docket.live.daemon.FileWatcher;
import dev.docket.live.daemon.Log;
import dev.docket.live.gate.Gate;
import dev.docket.live.gate.RecentRounds;
import dev.docket.live.gate.Refusal;
import dev.docket.live.gate.Refused;
import dev.docket.live.gate.RoundRequest;
import dev.docket.live.gate.RuleFolders;
import dev.docket.model.Answer;
import dev.docket.model.AnswerDiff;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.Snapshot;
import dev.docket.schedule.Scheduler;
import java.time.Clock;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A second rule set that decides the live requests again, on a thread of its own, only to be compared. */
public final class ShadowRules {
    /** What became of one live round. */
    public enum Outcome {
        SAME,
        DIFFERENT,
        FAILED,
        DROPPED;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private final RuleFolders folders;
    private final Gate gate;
    private final Backlog backlog;
    private final ShadowDifferences differences = new ShadowDifferences(Clock.tickMillis(ZoneOffset.UTC));
    private final ShadowCounts rounds = new ShadowCounts();
    private volatile @Nullable Scheduler scheduler;
    private volatile @Nullable Refusal failure;
    private String examined = "";

    /** With no folder at all, it does nothing. */
    public ShadowRules(RuleFolders folders, Function<RuleFiles, Rulebook> compiler) {
        this(folders, compiler, new Backlog());
    }

    ShadowRules(RuleFolders folders, Function<RuleFiles, Rulebook> compiler, Backlog backlog) {
        this.folders = folders;
        this.backlog = backlog;
        // No recent rounds: failing on live requests is what shadow rules are there to show.
        this.gate = new Gate(compiler, new RecentRounds(InstantSource.system()), Map::of);
    }

    /** Loads the rules in the background, so that broken ones cannot keep the server from starting. */
    public void start() {
        if (isOn()) {
            new FileWatcher<>(folders::fingerprint, this::foldersSettled).start("shadow-watcher");
            backlog.start("shadow");
        }
    }

    /** Returns at once. */
    public void compareLater(RoundRequest request, Answer live) {
        if (scheduler != null) {
            offer(null, request, () -> live);
        }
    }

    /** For a group's round, whose own answer leaves out most waits, so that the live rules must decide it again. */
    public void compareLater(String group, Supplier<RoundRequest> round, Scheduler live) {
        if (scheduler != null) {
            RoundRequest request = round.get();
            offer(group, request, () -> live.decide(request.snapshot()));
        }
    }

    public long rounds(Outcome outcome) {
        return rounds.of(outcome);
    }

    public boolean isRefused() {
        return failure != null;
    }

    public ShadowStatus status() {
        return status(differences.newestFirst());
    }

    /** With the jobs of one tenant alone. */
    ShadowStatus statusFor(String tenant) {
        return status(differences.newestFirst(tenant));
    }

    private ShadowStatus status(List<ShadowStatus.Difference> listed) {
        Scheduler rules = scheduler;
        return new ShadowStatus(
                isOn() ? folders.origin() : List.of(),
                rules == null ? null : rules.rulebook().revision(),
                failure,
                rounds.all(),
                rounds.latest(),
                listed);
    }

    void foldersSettled(String fingerprint) {
        if (fingerprint.equals(examined)) {
            return;
        }
        try {
            gate.admitUnlessChanged(folders, fingerprint).ifPresent(candidate -> {
                scheduler = candidate;
                failure = null;
                examined = fingerprint;
                Log.info("Shadowing with revision " + candidate.rulebook().revision());
            });
        } catch (Refused refused) {
            failure = refused.refusal();
            examined = fingerprint;
            Log.error("Not shadowing with the folder as it stands, because " + refused.getMessage());
        }
    }

    private void offer(@Nullable String group, RoundRequest request, Supplier<Answer> live) {
        Runnable comparison = () -> {
            try {
                // Read now, so that the backlog holds on to no revision.
                Scheduler rules = Objects.requireNonNull(scheduler);
                Answer answer = live.get();
                rounds.compared(
                        answer.revision(),
                        rules.rulebook().revision(),
                        compare(group, request.snapshot(), answer, rules));
            } catch (BadInput | BadRules liveRulesFail) {
                rounds.count(Outcome.DROPPED);
            }
        };
        if (!backlog.offer(request.weight(), comparison)) {
            rounds.count(Outcome.DROPPED);
        }
    }

    private boolean isOn() {
        return !folders.all().isEmpty();
    }

    private Outcome compare(@Nullable String group, Snapshot round, Answer live, Scheduler rules) {
        try {
            Answer shadow = (group == null ? rules : rules.settingJobsAside()).decide(round);
            shadow.setAside().forEach((job, fault) -> {
                if (!live.setAside().containsKey(job)) {
                    throw new BadRules(fault.about(job));
                }
            });
            AnswerDiff diff = AnswerDiff.between(live, shadow);
            if (diff.isEmpty()) {
                return Outcome.SAME;
            }
            differences.add(group, round, diff, null);
            return Outcome.DIFFERENT;
        } catch (BadInput | BadRules fault) {
            differences.add(
                    group,
                    round,
                    new AnswerDiff(live.revision(), rules.rulebook().revision(), List.of()),
                    String.valueOf(fault.getMessage()));
            return Outcome.FAILED;
        }
    }
}
