package dev.docket.group;

import static dev.docket.group.Site.body;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.docket.api.console.PastBody.Round;
import dev.docket.api.console.PastBody.Rounds;
import dev.docket.api.console.TrendsBody;
import dev.docket.api.console.TrendsBody.Start;
import dev.docket.api.console.TrendsBody.Starts;
import dev.docket.api.console.TrendsBody.Team;
import dev.docket.model.Dimension;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The figures of the console's plots, against small histories. A span of 200 minutes has intervals of one minute. */
class TrendsTest extends OneGroupEach {
    private static final Duration SPAN = Duration.ofMinutes(200);

    private Instant began;

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @BeforeEach
    void noteTheTime() {
        began = site.now;
    }

    /** Team a holds 3 of 4 devices for 90 s. Team b asks for 2 after 30 s, and so waits for 60 s. */
    private void twoTeams() {
        options(
                "quotas: [{name: lab, max: {devices: 4}}, {name: a, parent: lab, guaranteed: {A100: 3}}, {name: b, parent: lab, weight: 3}]");
        submit("{id: a1, tenant: a, resources: {devices: 3, cpu: 2}}");
        at(30);
        submit("{id: b1, tenant: b, resources: {devices: 2}}");
        at(90);
        finish("a1", "{}").join();
        at(150);
        client.patchNode("n1", body("{devices: {unhealthy: [3]}}")).join();
        at(SPAN.toSeconds());
    }

    @Test
    void allocationIsTheMeanOfEachInterval() {
        twoTeams();
        TrendsBody trends = trends(null, null);

        assertThat(trends.stepSeconds()).isEqualTo(60);
        assertThat(trends.edges()).hasSize(201).startsWith(began.toEpochMilli()).endsWith(site.now.toEpochMilli());
        assertThat(trends.resources()).containsExactly("devices", "A100", "cpu", "memory");
        assertThat(trends.allocation().held()).startsWith(3.0, 2.5, 2.0).endsWith(2.0);
        assertThat(trends.allocation().usable()).startsWith(4.0, 4.0, 3.5, 3.0);
        assertThat(trends.allocation().total()).containsOnly(4.0);

        TrendsBody.Allocation cpu = trends(Dimension.CPU, null).allocation();
        assertThat(cpu.held()).startsWith(2.0, 1.0, 0.0);
        assertThat(cpu.total()).as("the node states no CPU").containsOnlyNulls();
    }

    @Test
    void aWaitShowsWhileItLastsAndWhenItEnds() {
        twoTeams();
        TrendsBody.Waits waits = trends(null, null).waits();

        assertThat(waits.waiting()).startsWith(0.5, 0.5, 0.0);
        assertThat(waits.mostWaiting()).as("a1 never waited").startsWith(1.0, 1.0, 0.0);
        assertThat(waits.longestWaiting()).startsWith(30.0, 60.0, 0.0);
        assertThat(waits.starts())
                .startsWith(
                        new Starts(1, 0.0, 0.0, 0.0), new Starts(1, 60.0, 60.0, 60.0), new Starts(0, null, null, null));
        assertThat(waits.allStarts()).isEqualTo(new Starts(2, 0.0, 60.0, 60.0));
    }

    @Test
    void aTeamCountsTheQuotasBelowItAndHasItsShare() {
        twoTeams();
        List<Team> teams = trends(null, null).teams();

        assertThat(teams)
                .map(team -> tuple(
                        team.name(),
                        team.held().get(1),
                        team.guaranteed().get(1),
                        team.byWeight().get(1),
                        team.max().get(1)))
                .containsExactly(
                        tuple("a", 1.5, 3.0, 1.0, null),
                        tuple("b", 1.0, null, 3.0, null),
                        tuple("lab", 2.5, null, 4.0, 4.0));
    }

    @Test
    void aTenantsSeriesHoldNothingOfOthers() {
        twoTeams();
        TrendsBody trends = trends(null, "a");

        assertThat(trends.allocation().held()).startsWith(3.0, 1.5, 0.0);
        assertThat(trends.waits().mostWaiting()).containsOnly(0.0);
        assertThat(trends.waits().allStarts().count()).isEqualTo(1);
        assertThat(trends.teams()).map(Team::name).containsExactly("a");
        assertThat(trends.moreTeams()).isZero();
        assertThat(trends(null, "lab").teams().get(0).held()).containsOnly(0.0);
    }

    @Test
    void aGuaranteeIsThatOfItsTimeAndAVictimWaitsFromItsEviction() {
        submit("{id: low, tenant: a, priority: 9, resources: {devices: 4}}");
        at(60);
        options("quotas: [{name: a, guaranteed: {devices: 2}}]");
        submit("{id: high, tenant: a, kind: service, priority: 0, resources: {devices: 1}}");
        at(180);
        finish("high", "{}").join();
        at(SPAN.toSeconds());
        TrendsBody trends = trends(null, null);

        assertThat(trends.teams().get(0).guaranteed()).startsWith(null, 2.0);
        assertThat(trends.allocation().held()).startsWith(4.0, 1.0, 1.0, 4.0);
        assertThat(trends.waits().starts().get(3)).isEqualTo(new Starts(1, 120.0, 120.0, 120.0));
    }

    @Test
    void sharesAndVirtualDevicesCountAsTheirPartOfADevice() {
        client.putNode("npu", body("{devices: {type: Ascend910, count: 8}}")).join();
        submit("{id: slice, resources: {virtual: vir08}}");
        submit("{id: half, resources: {devices: 0.5, deviceTypes: [A100]}}");
        at(SPAN.toSeconds());

        assertThat(trends(null, null).allocation().held()).containsOnly(0.75);
        assertThat(trends(Dimension.named("ascend-910"), null).allocation().held())
                .containsOnly(0.25);
        assertThat(trends(null, null).teams()).map(Team::name, Team::quota).containsExactly(tuple("", null));
    }

    @Test
    void aLongHistoryIsReadOverSeveralRequestsAndComesOutTheSame() {
        // A segment lasts an eighth of what is kept.
        client.put(body("{keep: {history: 200m}}")).join();
        for (int i = 0; i < 6; i++) {
            submit("{id: j%d, resources: {devices: 1}}".formatted(i));
            at(1800L * (i + 1));
        }
        at(SPAN.toSeconds());
        var request = new GroupTrends.Request(SPAN, null, null, null);
        var slow = new GroupTrends(1, Long.MAX_VALUE);

        assertThat(ask(slow, request).coverage().start()).isEqualTo(Start.STILL_READING);
        TrendsBody last =
                IntStream.range(0, 4).mapToObj(i -> ask(slow, request)).toList().get(3);
        assertThat(last).isEqualTo(trends(null, null));
        assertThat(last.coverage().start()).isEqualTo(Start.AS_ASKED);
        assertThat(IntStream.of(29, 30, 60, 90, 199).mapToObj(last.allocation().held()::get))
                .containsExactly(1.0, 2.0, 3.0, 4.0, 4.0);
        assertThat(last.waits().longestWaiting())
                .as("j4 has waited since minute 120")
                .endsWith(4800.0);
        assertThat(ask(new GroupTrends(1, 1), request).coverage().start()).isEqualTo(Start.MEMORY);

        assertThat(rounds().around(began.plusSeconds(3700)))
                .isEqualTo(new Rounds(round(1800, 1, 2), round(3600, 1, 3), round(5400, 1, 4)));
        assertThat(rounds().around(3)).isEqualTo(new Rounds(round(1800, 1, 2), round(3600, 1, 3), round(5400, 1, 4)));

        finish("j0", "{}").join();
        at(SPAN.toSeconds() + 60);
        assertThat(ask(slow, request).waits().waiting())
                .as("the last segment is read again")
                .endsWith(2.0, 1.0);
    }

    @Test
    void aSpanIsCutToTheHistoryThatIsKept() {
        twoTeams();

        TrendsBody week = ask(new GroupTrends(), new GroupTrends.Request(Duration.ofDays(7), null, null, null));
        assertThat(week.coverage()).isEqualTo(new TrendsBody.Coverage(Start.OLDEST_KEPT, "7d"));
        assertThat(week.edges()).startsWith(began.toEpochMilli());

        TrendsBody zoomed = ask(
                new GroupTrends(), new GroupTrends.Request(Duration.ofSeconds(2), began.plusSeconds(91), null, null));
        assertThat(zoomed.allocation().held()).containsExactly(3.0, 2.0);

        assertThatThrownBy(
                        () -> ask(new GroupTrends(), new GroupTrends.Request(SPAN, began.minusSeconds(1), null, null)))
                .hasMessageContaining("it begins at " + began);
        client.put(body("{keep: {history: 0}}")).join();
        assertThatThrownBy(() -> trends(null, null)).hasMessageContaining("keeps no history");
    }

    @Test
    void roundsLeadToTheirNeighboursThoughTheyLogNothing() {
        twoTeams();

        assertThat(rounds().around(4)).isEqualTo(new Rounds(round(30, 1, 2), round(90, 2, 4), round(150, 0, 4)));
        assertThat(rounds().around(site.now)).isEqualTo(new Rounds(round(90, 2, 4), round(150, 0, 4), null));
        assertThat(rounds().around(began)).isEqualTo(new Rounds(null, round(0, 1, 1), round(30, 1, 2)));
    }

    private void at(long seconds) {
        site.now = began.plusSeconds(seconds);
    }

    private Round round(long seconds, long entries, long lastSeq) {
        return new Round(began.plusSeconds(seconds), entries, lastSeq);
    }

    private PastRounds rounds() {
        return new PastRounds(server.historyOf(name));
    }

    private TrendsBody trends(Dimension resource, String tenant) {
        return ask(new GroupTrends(), new GroupTrends.Request(SPAN, null, resource, tenant));
    }

    /** A server that knows only what the database holds gives them. */
    private TrendsBody ask(GroupTrends from, GroupTrends.Request request) {
        return from.of(site.server().historyOf(name), request, site.rules.scheduler());
    }
}
