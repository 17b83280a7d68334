package dev.docket.property;

import static dev.docket.property.Trials.cover;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.Shipped;
import dev.docket.api.DecisionBody;
import dev.docket.api.Json;
import dev.docket.api.LogPage;
import dev.docket.api.SnapshotBody;
import dev.docket.format.SnapshotReader;
import dev.docket.group.Groups;
import dev.docket.group.Site;
import dev.docket.group.StoredHistory;
import dev.docket.group.calls.LogFilter;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Past;
import dev.docket.model.PolicySpec;
import dev.docket.model.Snapshot;
import dev.docket.replay.Replay;
import dev.docket.replay.Variant;
import dev.docket.replay.report.JobsCsv;
import dev.docket.replay.report.SummaryTable;
import dev.docket.replay.summary.Summary;
import dev.docket.trace.Trace;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.StatisticsReport;

/** What a group's history gives back, against what the group really did under random calls. */
@StatisticsReport(onFailureOnly = true)
class HistoryPropertiesTest {

    private Site site;
    private List<Groups> servers;
    private int groups;

    @BeforeProperty
    void open() throws IOException {
        site = new Site(Files.createTempDirectory(Path.of("target"), "history"), "");
        servers = List.of(site.server(), site.server());
    }

    @AfterProperty
    void close() {
        servers.forEach(Groups::close);
        site.close();
    }

    @Property(seed = "16", tries = 12, shrinking = ShrinkingMode.OFF)
    void everyRoundIsDecidedTheSameWayAgainAndAReplayGivesTheRealStarts(@ForAll Random random) throws IOException {
        Dice dice = new Dice(random);
        String name = "g" + groups++;
        RandomCalls calls = new RandomCalls(dice, site, servers, name);
        Map<Instant, Snapshot> exports = new TreeMap<>();
        for (int step = 0; step < 50; step++) {
            if (dice.percent(70)) {
                calls.call();
            } else {
                exports.put(site.now, calls.group().copy().join().snapshot());
                calls.passTime();
            }
        }
        List<LogPage.Entry> log =
                calls.group().log(0, LogFilter.NONE, 1000).join().decisions();
        StoredHistory history = servers.get(0).historyOf(name);

        exports.forEach(
                (time, then) -> assertThat(history.atTime(time).snapshot()).isEqualTo(withAwaitedOutcomesOnly(then)));
        decideEveryRoundAgain(log, history);
        replay(history, null, log);
        replay(history, Duration.between(dice.among(log).time(), site.now), log);

        for (String action : List.of("preempt", "requeue", "cancel", "grow")) {
            cover(
                    action,
                    8,
                    log.stream().anyMatch(entry -> entry.decision().action().equals(action)));
        }
        for (String code : List.of("on-hold", "requeued")) {
            cover(
                    code,
                    30,
                    log.stream()
                            .map(entry -> entry.decision().reason())
                            .anyMatch(reason -> reason != null && reason.code().equals(code)));
        }
    }

    private static Snapshot withAwaitedOutcomesOnly(Snapshot export) {
        Map<String, JobOutcome> ended = new HashMap<>(export.past().ended());
        ended.keySet()
                .retainAll(export.jobs().stream()
                        .flatMap(job -> job.after().stream())
                        .map(JobSpec.Dependency::job)
                        .toList());
        return export.toBuilder()
                .past(new Past(ended, export.past().usage(), true))
                .build();
    }

    /** Through the JSON that a client would get. The log has every move of a round, and some of its waits. */
    private static void decideEveryRoundAgain(List<LogPage.Entry> log, StoredHistory history) {
        Map<String, List<DecisionBody>> rounds = new LinkedHashMap<>();
        for (LogPage.Entry entry : log) {
            // An entry without a priority comes of a call, and not of a round.
            if (entry.decision().priority() != null) {
                StoredHistory.Moment then = history.atEntry(entry.seq());
                assertThat(then.revision()).isEqualTo(entry.revision());
                rounds.computeIfAbsent(
                                Json.text(SnapshotBody.of(then.snapshot(), then.policy())), json -> new ArrayList<>())
                        .add(entry.decision());
            }
        }
        rounds.forEach((json, logged) -> {
            Snapshot snapshot =
                    SnapshotReader.read(Site.body(json), null, Instant.EPOCH).snapshot();
            Trials.check(snapshot, answer -> {
                List<DecisionBody> again = DecisionBody.of(answer.decisions());
                assertThat(again).containsAll(logged);
                assertThat(moves(again)).isEqualTo(moves(logged));
            });
        });
    }

    private static List<DecisionBody> moves(List<DecisionBody> decisions) {
        return decisions.stream()
                .filter(decision -> !decision.action().equals("wait"))
                .toList();
    }

    /** Each job's last start must be the logged one, and all its times and losses those of the record. */
    private static void replay(StoredHistory history, Duration since, List<LogPage.Entry> log) throws IOException {
        Trace trace = history.trace(since).orElse(null);
        if (trace == null) {
            assertThat(since).isNotNull();
            return;
        }
        PolicySpec policy = trace.timeline().lastPolicy();
        Map<String, Map<String, String>> replayed =
                rows(trace, new Variant("own", Shipped.SCHEDULER, policy, List.of()));
        assertThat(replayed).isEqualTo(rows(trace, new Variant("actual", Shipped.SCHEDULER, policy, List.of(), true)));
        if (since == null) {
            // A job that is queued again after its end is a job of its own in a replay, under a longer id.
            Map<String, List<String>> starts = new HashMap<>();
            Map<String, String> idInReplay = new HashMap<>();
            Set<String> ended = new HashSet<>();
            for (LogPage.Entry entry : log) {
                String id = entry.decision().job();
                if (ended.remove(id)) {
                    idInReplay.put(
                            id,
                            trace.jobs().stream()
                                    .map(job -> job.spec().id())
                                    .filter(other -> other.startsWith(id + " (") && !starts.containsKey(other))
                                    .findFirst()
                                    .orElseThrow());
                }
                List<String> its = starts.computeIfAbsent(idInReplay.getOrDefault(id, id), unused -> new ArrayList<>());
                if (entry.decision().action().equals("start")) {
                    its.add(trace.timeScale().write(entry.time()));
                }
                if (entry.outcome() != null) {
                    ended.add(id);
                }
            }
            replayed.forEach((job, row) -> {
                List<String> its = starts.getOrDefault(job, List.of());
                assertThat(List.of(row.get("startedAt"), row.get("lastStartedAt")))
                        .isEqualTo(its.isEmpty() ? List.of("", "") : List.of(its.get(0), its.get(its.size() - 1)));
            });
        }
    }

    private static Map<String, Map<String, String>> rows(Trace trace, Variant variant) throws IOException {
        Replay replay = Replay.of(trace, variant, Duration.ZERO, done -> {});
        assertThat(SummaryTable.render(new Summary(replay))).doesNotContain("NaN");
        var csv = new StringWriter();
        JobsCsv.write(replay, csv);
        List<String> header =
                List.of(csv.toString().lines().findFirst().orElseThrow().split(","));
        Map<String, Map<String, String>> rows = new TreeMap<>();
        csv.toString()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .forEach(cells -> rows.put(
                        cells[0],
                        IntStream.rangeClosed(0, header.indexOf("nodes"))
                                .boxed()
                                .filter(column -> !header.get(column).equals("priority"))
                                .collect(Collectors.toMap(header::get, column -> cells[column]))));
        return rows;
    }
}
