package dev.docket.schedule;

import dev.docket.inquiry.Memo;
import dev.docket.inquiry.RoundTime;
import dev.docket.inquiry.SharedWork;
import java.util.IdentityHashMap;
import java.util.Map;

/**
 * The waiting jobs that the rules cannot tell apart when their turns come. Once one of them has waited, so will the others,
 * until something starts or holds. That spares a long queue nearly all of its turns, where nobody wants the reasons.
 */
final class Peers {
    /** Some jobs that are alike. */
    static final class Alike {
        private final int readings;
        private long waitedAt = -1;

        private Alike(int readings) {
            this.readings = readings;
        }
    }

    private final Books books;
    private final RoundTime time;
    private final Memo<?>[] memos;
    private final SharedWork<Map<Prospects, Alike>> alike;
    private int readings;
    private long change;

    Peers(Books books, Rules rules) {
        this.books = books;
        this.time = books.cluster.time();
        this.memos = new Memo<?>[] {
            rules.overtaking, rules.turn, rules.blocked, rules.candidate, rules.option, rules.eviction, rules.victimCost
        };
        this.alike = new SharedWork<>(IdentityHashMap::new, memos);
    }

    /** For one pass: the same turns, less those whose outcome is known. */
    JobQueue.Turns sparing(JobQueue.Turns turns, Holds holds) {
        change++;
        return (queued, ahead) -> {
            Alike its = queued.peers;
            if (its == null || its.readings != readings || !time.now().isBefore(queued.peersUntil)) {
                its = find(queued);
            }
            return !queued.inHandover && its.waitedAt == change
                    ? JobQueue.Outcome.WAITS
                    : take(turns, queued, ahead, holds, its);
        };
    }

    private JobQueue.Outcome take(JobQueue.Turns turns, Queued queued, int ahead, Holds holds, Alike its) {
        int holders = holds.holders();
        int version = books.cluster.version();
        JobQueue.Outcome outcome = turns.take(queued, ahead);
        // If the rules have read something new, its peers may differ from it after all.
        int known = SharedWork.readingsOf(memos);
        if (!queued.inHandover
                && holds.holders() == holders
                && books.cluster.version() == version
                && known == readings) {
            its.waitedAt = change;
        } else {
            change++;
        }
        readings = known;
        return outcome;
    }

    private Alike find(Queued queued) {
        readings = SharedWork.readingsOf(memos);
        time.takeTrueUntil();
        Alike its = alike.of(books.about(queued.job)).computeIfAbsent(queued.prospects, unused -> new Alike(readings));
        queued.peers = its;
        queued.peersUntil = time.takeTrueUntil();
        return its;
    }
}
