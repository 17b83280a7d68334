package dev.docket.schedule;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.SharedWork;
import dev.docket.kernel.Victim;
import dev.docket.schedule.Forecasts.Forecast;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts held jobs in room that their holders will not miss. For one pass. */
final class Backfill {
    private record Attempt(
            Plan plan, List<Forecast> outlasted, @Nullable Account account, int version) {}

    private final Placer placer;
    private final Books books;
    private final Holds holds;
    private final Forecasts forecasts;
    private final SharedWork<Set<Attempt>> failed;

    Backfill(Placer placer, Rules rules, Holds holds, Forecasts forecasts) {
        this.placer = placer;
        this.books = placer.books;
        this.holds = holds;
        this.forecasts = forecasts;
        this.failed = new SharedWork<>(HashSet::new, rules.candidate, rules.option);
    }

    /** Null if it does not start by any of these plans. */
    Placer.@Nullable Placed start(JobState job, List<Plan> plans, Headroom headroom) {
        List<Plan> brief = new ArrayList<>();
        List<Attempt> lasting = new ArrayList<>();
        for (Plan plan : plans) {
            List<Forecast> outlasted = placer.best(job, plan.first) == null ? null : outlasted(job, plan);
            if (outlasted != null && outlasted.isEmpty()) {
                brief.add(plan);
            } else if (outlasted != null) {
                lasting.add(new Attempt(plan, outlasted, job.account(), books.cluster.version()));
            }
        }
        Placer.Placed placed = placer.start(job, brief, List.of(), headroom);
        for (int i = 0; placed == null && i < lasting.size(); i++) {
            Attempt attempt = lasting.get(i);
            if (failed.of(books.about(job)).add(attempt)) {
                placed = startAside(job, attempt.plan(), attempt.outlasted());
            }
        }
        return placed;
    }

    /** The holders' starts at which the job may still be running. Null if it may not pass at all. */
    private @Nullable List<Forecast> outlasted(JobState job, Plan plan) {
        List<Holds.Holder> holders = holds.notToDelay(books.about(job), plan);
        if (holders == null) {
            return null;
        }
        Duration limit = job.spec().timeLimit();
        Instant end = limit == null ? Instant.MAX : books.cluster.time().now().plus(limit);
        Set<Forecast> outlasted = new LinkedHashSet<>();
        for (Holds.Holder holder : holders) {
            Forecast forecast = forecasts.of(holder).orElse(null);
            if (forecast == null) {
                return null;
            }
            if (end.isAfter(forecast.at)) {
                outlasted.add(forecast);
            }
        }
        return List.copyOf(outlasted);
    }

    /** In its best place if the holders can do without that, or else clear of the places that they would take. */
    private Placer.@Nullable Placed startAside(JobState job, Plan plan, List<Forecast> outlasted) {
        Placer.Placed placed = placer.tryOut(job, plan, List.of(), 0);
        if (placed != null && delays(job, placed, outlasted)) {
            placed = clearOf(outlasted, job, plan);
            placed = placed == null || delays(job, placed, outlasted) ? null : placed;
        }
        return placed != null && placer.startAt(job, placed, List.of()) ? placed : null;
    }

    private Placer.@Nullable Placed clearOf(List<Forecast> outlasted, JobState job, Plan plan) {
        Supplier<Optional<Placer.Placed>> trial = () -> Optional.ofNullable(placer.tryOut(job, plan, List.of(), 0));
        for (Forecast forecast : outlasted) {
            JobState holder = forecast.holder.job();
            List<Victim> gone = forecasts.goneBy(forecast.at);
            Placer.Placed its =
                    placer.tryOut(holder, forecast.headroom.admitted(forecast.holder.open(), gone), gone, any -> 0);
            if (its == null) {
                return null;
            }
            Supplier<Optional<Placer.Placed>> inner = trial;
            trial = () -> books.ledger.whileReserved(its.bookings(holder), gone, inner);
        }
        return trial.get().orElse(null);
    }

    private boolean delays(JobState job, Placer.Placed placed, List<Forecast> outlasted) {
        placed.bookings(job).forEach(books.ledger::adopt);
        try {
            return !outlasted.stream().allMatch(forecast -> {
                List<Victim> gone = forecasts.goneBy(forecast.at);
                return forecast.holder.open().stream()
                        .anyMatch(plan -> forecast.headroom.admitsBeside(plan, gone, job, placed.plan())
                                && placer.fits(forecast.holder.job(), plan, gone));
            });
        } finally {
            books.ledger.end(job.index());
        }
    }
}
