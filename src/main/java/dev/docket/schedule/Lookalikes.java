package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.Memo;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.SharedWork;
import dev.docket.model.Instants;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The waiting jobs that the rules cannot tell apart when their turns come. Once one of them has waited, so will the others,
 * until something starts or holds. That spares a long queue nearly all of its turns.
 */
final class Lookalikes {
    /** Some jobs that are alike. */
    final class Alike {
        private long waitedAt = -1;

        private @Nullable Wait wait;

        /** True if one of them has just waited, in which case this job now does so in the same way. */
        boolean answerFor(Queued queued) {
            if (waitedAt == change) {
                queued.wait = wait;
            }
            return waitedAt == change;
        }
    }

    /** What the scheduler itself goes by. Jobs of one shape share one list of plans, whose parts compare by identity. */
    private record Likeness(
            List<Plan> plans,
            @Nullable CitedReason obstacle,
            @Nullable Account account,
            @Nullable Duration timeLimit) {}

    private final Books books;
    private final RoundTime time;
    private final Memo<?>[] memos;
    private final SharedWork<Map<Likeness, Alike>> alike;
    private final JobQueue queue;
    private int readings;
    private Instant alikeUntil = Instant.MAX;
    private long change;

    Lookalikes(Books books, Rules rules, JobQueue queue) {
        this.queue = queue;
        this.books = books;
        this.time = books.cluster.time();
        this.memos = new Memo<?>[] {
            rules.overtaking,
            rules.turn,
            rules.blocked,
            rules.candidate,
            rules.option,
            rules.eviction,
            rules.victimCost,
            rules.precedence,
            rules.allowance,
            rules.domain
        };
        this.alike = new SharedWork<>(HashMap::new, memos);
    }

    /** For one pass: the same turns, with a note of who has waited. */
    JobQueue.Turns sparing(JobQueue.Turns turns, Holds holds) {
        change++;
        forgetIfStale();
        return (queued, ahead) -> {
            Alike its = queued.lookalikes != null || queued.inHandover ? queued.lookalikes : find(queued);
            if (its != null && its.answerFor(queued)) {
                return JobQueue.Outcome.WAITS;
            }
            int holders = holds.holders();
            int version = books.cluster.version();
            JobQueue.Outcome outcome = turns.take(queued, ahead);
            if (forgetIfStale()
                    || its == null
                    || queued.inHandover
                    || holds.holders() != holders
                    || books.cluster.version() != version) {
                change++;
            } else {
                its.waitedAt = change;
                its.wait = queued.wait;
            }
            queued.lookalikes = queued.inHandover ? null : queued.lookalikes;
            return outcome;
        };
    }

    /** Jobs may differ after all once the rules have read something new, or what they have read has changed. */
    private boolean forgetIfStale() {
        int known = SharedWork.readingsOf(memos);
        if (known == readings && time.now().isBefore(alikeUntil)) {
            return false;
        }
        readings = known;
        alikeUntil = Instant.MAX;
        queue.forEach(queued -> queued.lookalikes = null);
        return true;
    }

    /** A job of which the rules read something fleeting is looked up anew at each turn. */
    private Alike find(Queued queued) {
        time.takeTrueUntil();
        Alike its = alike.of(books.about(queued.job))
                .computeIfAbsent(
                        new Likeness(
                                queued.prospects.plans(),
                                queued.prospects.obstacle(),
                                queued.job.account(),
                                queued.job.spec().timeLimit()),
                        unused -> new Alike());
        Instant until = time.takeTrueUntil();
        if (time.now().isBefore(until)) {
            queued.lookalikes = its;
            alikeUntil = Instants.earlier(alikeUntil, until);
        }
        return its;
    }
}
