package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.inquiry.SharedWork;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Victim;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;

/** When holders will fit, if the running jobs keep to their time limits and nothing else starts. For one pass. */
final class Forecasts {
    /** A holder's earliest start. Holders that the rules cannot tell apart share one. */
    static final class Forecast {
        final Holds.Holder holder;
        final Headroom headroom;
        final Instant at;

        private Forecast(Holds.Holder holder, Headroom headroom, Instant at) {
            this.holder = holder;
            this.headroom = headroom;
            this.at = at;
        }
    }

    private record Exit(Instant at, Victim job) {}

    private record Wish(List<Plan> plans, Headroom headroom) {}

    private final Placer placer;
    private final Books books;
    private final Rules rules;
    private final SharedWork<Map<Wish, Optional<Forecast>>> byWish;
    private final IdentityHashMap<Holds.Holder, Optional<Forecast>> byHolder = new IdentityHashMap<>();
    private final List<Instant> exits = new ArrayList<>();
    private final List<Victim> leaving = new ArrayList<>();
    private int exitsVersion = -1;

    Forecasts(Placer placer, Rules rules) {
        this.placer = placer;
        this.books = placer.books;
        this.rules = rules;
        this.byWish = new SharedWork<>(HashMap::new, rules.candidate, rules.option);
    }

    /** Empty if the limits show no start. Later starts in the pass can only make the true time later. */
    Optional<Forecast> of(Holds.Holder holder) {
        return byHolder.computeIfAbsent(holder, unused -> {
            Situation about = books.about(holder.job());
            Headroom headroom = Headroom.of(about, rules);
            return holder.job().reserved()
                    ? Optional.empty()
                    : byWish.of(about)
                            .computeIfAbsent(new Wish(holder.open(), headroom), wish -> earliest(holder, headroom));
        });
    }

    /** Spares sorting all jobs again, if this start is all that has changed. */
    void started(JobState job) {
        if (exitsVersion >= 0 && exitsVersion + 1 == books.cluster.version()) {
            exitsVersion++;
            Instant end = job.endsBy();
            if (end != null) {
                int position = countBy(end);
                exits.add(position, end);
                leaving.add(position, Victim.leaving(job.index(), Victim.WHOLE));
            }
        }
    }

    /** What will have left by then, as the books stand now. */
    List<Victim> goneBy(Instant time) {
        keepUp();
        return leaving.subList(0, countBy(time));
    }

    private Optional<Forecast> earliest(Holds.Holder holder, Headroom headroom) {
        keepUp();
        IntPredicate enough = last -> {
            List<Victim> gone = leaving.subList(0, last + 1);
            return placer.fitsAny(holder.job(), headroom.admitted(holder.open(), gone), gone);
        };
        // From the front, as a trial costs as much as it takes off the nodes.
        int reach = 1;
        while (reach < exits.size() && !enough.test(reach - 1)) {
            reach *= 2;
        }
        int last = firstOf(Math.min(reach, exits.size()), enough);
        return last < exits.size() ? Optional.of(new Forecast(holder, headroom, exits.get(last))) : Optional.empty();
    }

    private void keepUp() {
        if (exitsVersion == books.cluster.version()) {
            return;
        }
        exitsVersion = books.cluster.version();
        Instant now = books.cluster.time().now();
        Instant stopped = now.plus(rules.policy.gracePeriod());
        List<Exit> all = new ArrayList<>();
        books.cluster.bookedJobs().forEach(job -> {
            Instant end = job.stoppingFor() == null ? job.endsBy() : stopped;
            if (end != null) {
                all.add(new Exit(end.isBefore(now) ? now : end, Victim.leaving(job.index(), Victim.WHOLE)));
            }
            if (job.stoppingFor() == null && job.shrinking()) {
                job.bookings().stream()
                        .filter(replica -> replica.phase() == Booking.Phase.LEAVING)
                        .forEach(replica -> all.add(new Exit(stopped, Victim.leaving(job.index(), replica.replica()))));
            }
        });
        all.sort(Comparator.comparing(Exit::at));
        exits.clear();
        leaving.clear();
        for (Exit exit : all) {
            exits.add(exit.at());
            leaving.add(exit.job());
        }
    }

    private int countBy(Instant time) {
        return firstOf(exits.size(), position -> exits.get(position).isAfter(time));
    }

    /** The first position of which it holds, if it holds of all after that; else the size. */
    private static int firstOf(int size, IntPredicate holds) {
        int low = 0;
        int high = size;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (holds.test(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
