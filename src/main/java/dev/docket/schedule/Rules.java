package dev.docket.schedule;

import dev.docket.engine.RuleSession;
import dev.docket.engine.Rulebook;
import dev.docket.facts.Admission;
import dev.docket.facts.Allowance;
import dev.docket.facts.Blocked;
import dev.docket.facts.Candidate;
import dev.docket.facts.DeviceRequest;
import dev.docket.facts.Domain;
import dev.docket.facts.Eviction;
import dev.docket.facts.Gang;
import dev.docket.facts.Growth;
import dev.docket.facts.Layout;
import dev.docket.facts.Membership;
import dev.docket.facts.Option;
import dev.docket.facts.Overtaking;
import dev.docket.facts.Precedence;
import dev.docket.facts.Priority;
import dev.docket.facts.Promotion;
import dev.docket.facts.QueueOrder;
import dev.docket.facts.Turn;
import dev.docket.facts.VictimCost;
import dev.docket.facts.Waste;
import dev.docket.inquiry.Inquiry;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Ruling;
import dev.docket.inquiry.Transcript;
import dev.docket.inquiry.Verdict;
import dev.docket.inquiry.WasteTable;
import dev.docket.model.BadInput;
import dev.docket.model.BadRules;
import dev.docket.model.PolicySpec;
import dev.docket.model.Problem;
import dev.docket.model.Spelling;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Every question that a round can put to the rules under one policy, with the verdicts so far. For one round at a time. */
final class Rules {
    private static final Duration MOST_TIME_A_ROUND = Duration.ofSeconds(60);
    private static final int MOST_KEPT_BRANCHES = 20_000;

    final PolicySpec policy;
    final Memo<Verdict.Layout> layout;
    final Memo<Verdict.Membership> membership;
    final Memo<Verdict.Priority> priority;
    final Memo<Remarks> admission;
    final Memo<Verdict.Gang> gang;
    final Memo<Verdict.DeviceRequest> deviceRequest;
    final Memo<Verdict.Promotion> promotion;
    final Memo<Ranking> queueOrder;
    final Memo<Ranking> precedence;
    final Memo<Verdict.Allowance> allowance;
    final Memo<Verdict.Turn> turn;
    final Memo<Ruling> blocked;
    final Memo<Ruling> overtaking;
    final Memo<Verdict.Candidate> candidate;
    final Memo<Ranking> option;
    final Memo<Ranking> domain;
    final Memo<WasteTable> waste;
    final Memo<Ruling> eviction;
    final Memo<Verdict.VictimCost> victimCost;
    final Memo<Ruling> growth;

    private final List<Memo<?>> memos = new ArrayList<>();
    private final RuleSession session;
    private final boolean remembers;
    private long nanosSpent;

    Rules(Rulebook rulebook, PolicySpec policy, boolean remembers) {
        this.policy = policy;
        this.remembers = remembers;
        this.session = rulebook.open(policy);
        requireDeclaredNames();
        layout = memo(Layout::new);
        membership = memo(Membership::new);
        priority = memo(Priority::new);
        admission = memo(Admission::new);
        gang = memo(Gang::new);
        deviceRequest = memo(DeviceRequest::new);
        promotion = memo(Promotion::new);
        queueOrder = memo(QueueOrder::new);
        precedence = memo(Precedence::new);
        allowance = memo(Allowance::new);
        turn = memo(Turn::new);
        blocked = memo(Blocked::new);
        overtaking = memo(Overtaking::new);
        candidate = memo(Candidate::new);
        option = memo(Option::new);
        domain = memo(Domain::new);
        waste = memo(Waste::new);
        eviction = memo(Eviction::new);
        victimCost = memo(VictimCost::new);
        growth = memo(Growth::new);
    }

    void startRound() {
        nanosSpent = 0;
        // Its verdicts are large, and rest on all of a snapshot's jobs.
        waste.forget();
    }

    /** Not once it has grown large: verdicts that rest on ids or names seldom serve another snapshot. */
    boolean worthKeeping() {
        return memos.stream().mapToInt(Memo::size).sum() <= MOST_KEPT_BRANCHES;
    }

    private <V> Memo<V> memo(Function<Transcript, Inquiry<V>> question) {
        Memo<V> memo = new Memo<>(question, this::fire, remembers);
        memos.add(memo);
        return memo;
    }

    private void fire(Inquiry<?> question, Transcript transcript) {
        long started = System.nanoTime();
        session.ask(question, transcript);
        nanosSpent += System.nanoTime() - started;
        if (nanosSpent > MOST_TIME_A_ROUND.toNanos()) {
            throw new BadRules("the rules took more than %d s in one round, and were stopped on a question of %s%s"
                    .formatted(
                            MOST_TIME_A_ROUND.toSeconds(),
                            question.getClass().getSimpleName(),
                            session.lastFired()
                                    .map(rule -> " after rule \"" + rule + "\"")
                                    .orElse("")));
        }
    }

    private void requireDeclaredNames() {
        List<Problem> problems = new ArrayList<>();
        undeclared("queue", "queue mode", policy.queue(), session.queueModes()).ifPresent(problems::add);
        undeclared("placement", "placement", policy.placement(), session.placements())
                .ifPresent(problems::add);
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
    }

    private static Optional<Problem> undeclared(String key, String what, String name, Set<String> declared) {
        String known = declared.isEmpty() ? "none" : String.join(", ", declared);
        return declared.contains(name)
                ? Optional.empty()
                : Optional.of(Problem.at(
                        "policy.Options." + key,
                        "no rule declares the %s \"%s\" (declared: %s)%s"
                                .formatted(what, name, known, Spelling.hint(name, declared))));
    }
}
