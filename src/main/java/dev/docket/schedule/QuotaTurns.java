package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Rank;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Gives turns to the quotas as the rules rank them, level by level, and within a quota in the order of the queue. */
final class QuotaTurns {
    /**
     * A quota's next job, as its siblings meet it.
     *
     * @param below null for a job of this quota's own
     */
    private record Entry(Rank rank, Queued head, @Nullable Level below) {
        static final Comparator<Entry> ORDER = (a, b) -> {
            int order = a.rank.compareTo(b.rank);
            return order != 0 ? order : Queued.ORDER.compare(a.head, b.head);
        };
    }

    /** One quota, or the cluster. */
    private static final class Level {
        final @Nullable Account account;
        final Deque<Queued> own = new ArrayDeque<>();
        final List<Level> below = new ArrayList<>(0);
        final Queue<Entry> entries = new PriorityQueue<>(1, Entry.ORDER);

        Level(@Nullable Account account) {
            this.account = account;
        }
    }

    private final Books books;
    private final Rules rules;
    private final Level top = new Level(null);
    private final @Nullable Level[] levels;

    QuotaTurns(Books books, Rules rules, List<Queued> inQueueOrder) {
        this.books = books;
        this.rules = rules;
        this.levels = new Level[books.cluster.accounts().all().size()];
        inQueueOrder.forEach(queued -> level(queued.job.account()).own.add(queued));
        fill(top);
    }

    /** Null once all have had their turns. */
    @Nullable
    Queued next() {
        Entry first = top.entries.peek();
        return first == null ? null : first.head();
    }

    /** After the turn of the {@link #next}, which keeps its place in its quota if it is to have another. */
    void moveOn(boolean another) {
        moveOn(top, another);
    }

    private void moveOn(Level level, boolean another) {
        Level below = level.entries.remove().below();
        if (below != null) {
            moveOn(below, another);
            enter(level, below);
            return;
        }
        if (!another) {
            level.own.remove();
        }
        enterOwn(level);
    }

    private Level level(@Nullable Account account) {
        if (account == null) {
            return top;
        }
        Level level = levels[account.index()];
        if (level == null) {
            level = new Level(account);
            levels[account.index()] = level;
            level(account.parent()).below.add(level);
        }
        return level;
    }

    private void fill(Level level) {
        enterOwn(level);
        for (Level below : level.below) {
            fill(below);
            enter(level, below);
        }
    }

    private void enterOwn(Level level) {
        Queued head = level.own.peek();
        if (head != null) {
            level.entries.add(new Entry(level.below.isEmpty() ? Rank.ZERO : rank(head, level), head, null));
        }
    }

    private void enter(Level level, Level below) {
        Entry first = below.entries.peek();
        if (first != null) {
            level.entries.add(new Entry(rank(first.head(), below), first.head(), below));
        }
    }

    private Rank rank(Queued head, Level level) {
        if (level.account == null) {
            return Rank.ZERO;
        }
        Situation contest = books.about(head.job).contendingFor(level.account);
        Ranking ranking = rules.precedence.ask(contest);
        head.precedence = ranking.rules();
        return ranking.in(contest);
    }
}
