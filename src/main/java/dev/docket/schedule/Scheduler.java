package dev.docket.schedule;

import dev.docket.engine.Rulebook;
import dev.docket.model.Answer;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;

/** Decides snapshots under one revision of the rules. Safe to call from many threads, and faster the more it is reused. */
public final class Scheduler {
    private static final int MOST_IDLE_SESSIONS = 32;

    private final Rulebook rulebook;
    private final boolean reusesVerdicts;
    private final Deque<Rules> idle = new ArrayDeque<>();

    public Scheduler(Rulebook rulebook) {
        this(rulebook, true);
    }

    private Scheduler(Rulebook rulebook, boolean reusesVerdicts) {
        this.rulebook = rulebook;
        this.reusesVerdicts = reusesVerdicts;
    }

    /** Puts every question to the rules afresh. Far slower, and the measure of what reuse must answer. */
    public static Scheduler withoutReuse(Rulebook rulebook) {
        return new Scheduler(rulebook, false);
    }

    public Rulebook rulebook() {
        return rulebook;
    }

    /** Throws {@link BadRules} if a rule misbehaves, and {@link BadInput} for what only the rules can find wrong. */
    public Answer decide(Snapshot snapshot) {
        Rules rules = borrow(snapshot.policy());
        Answer answer = new Round(snapshot, rules).decide(rulebook.revision());
        giveBack(rules);
        return answer;
    }

    private Rules borrow(PolicySpec policy) {
        synchronized (idle) {
            for (Iterator<Rules> each = idle.iterator(); each.hasNext(); ) {
                Rules rules = each.next();
                if (rules.policy.equals(policy)) {
                    each.remove();
                    return rules;
                }
            }
        }
        return new Rules(rulebook, policy, reusesVerdicts);
    }

    private void giveBack(Rules rules) {
        synchronized (idle) {
            if (rules.worthKeeping()) {
                idle.addFirst(rules);
            }
            if (idle.size() > MOST_IDLE_SESSIONS) {
                idle.removeLast();
            }
        }
    }
}
