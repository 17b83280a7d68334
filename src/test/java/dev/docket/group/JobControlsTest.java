package dev.docket.group;

import static dev.docket.group.Site.body;
import static dev.docket.group.Site.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.JobStage;
import dev.docket.format.GroupBodies;
import dev.docket.group.calls.GroupCalls;
import dev.docket.group.calls.JobControls;
import dev.docket.group.state.Denial.Cause;
import dev.docket.model.Grant;
import dev.docket.model.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holding and releasing jobs, queueing them again, and changing their time limits. */
class JobControlsTest extends OneGroupEach {
    private static final Grant ANN = new Grant("ann", Grant.Role.SUBMITTER, null, Set.of(Kind.values()), Map.of());

    @BeforeAll
    static void open(@TempDir Path folder) throws IOException {
        openSite(folder, "");
    }

    @Test
    void aJobOnHoldIsPassedAndKeepsItsPlace() {
        submit("{id: held, onHold: true, resources: {devices: 4}}");
        submit("{id: second, resources: {devices: 4}}");
        submit("{id: third, resources: {devices: 4}}");
        restart();
        assertThat(job("held").at("/decision/reason/code").asText()).isEqualTo("on-hold");

        controls().release(ANN, "held").join();
        finish("second", "").join();

        assertThat(moves()).containsExactly("start second", "finish second", "start held");
        assertThat(json(controls().release(ANN, "held").join()).has("onHold")).isFalse();
    }

    @Test
    void onlyAnAdminReleasesAnAdminsHoldHoweverTheJobGoesRound() {
        submit("{id: a, onHold: true}");
        controls().hold(Grant.ADMIN, "a").join();

        controls().hold(ANN, "a").join();
        group.cancel(ANN, "a").join();
        controls().requeue(ANN, "a", null).join();

        assertDenied(controls().release(ANN, "a"), Cause.FORBIDDEN, "an admin has put on hold");
        assertDenied(client.submit(ANN, body("{id: b, adminHold: true}")), Cause.FORBIDDEN, "adminHold");
        assertThat(controls().release(Grant.ADMIN, "a").join().state()).isEqualTo(JobStage.RUNNING);
    }

    @Test
    void aPreemptorThatIsPutOnHoldGivesUpItsRoom() {
        options("gracePeriod: 30");
        submit("{id: victim, priority: 5, resources: {devices: 4}}");
        submit("{id: urgent, kind: service, priority: 0, resources: {devices: 4}}");

        assertThat(json(controls().hold(ANN, "urgent").join()).has("reserved")).isFalse();
        group.stopped(ANN, "victim", null).join();

        assertThat(moves()).containsExactly("start victim", "preempt victim", "requeue victim", "start victim");
    }

    @Test
    void aRunningJobHasItsGracePeriodAndARepeatLeavesTheNextRunAlone() {
        options("gracePeriod: 30");
        submit("{id: a}");

        assertThat(controls().requeue(ANN, "a", 1L).join().stopBy()).isEqualTo(in(30));
        site.now = in(10);
        assertThat(controls().requeue(ANN, "a", 1L).join().stopBy()).isEqualTo(in(20));
        group.exited(ANN, "a", 1, GroupBodies.Report.NONE).join();
        controls().requeue(ANN, "a", 1L).join();

        assertThat(moves()).containsExactly("start a", "preempt a", "requeue a", "start a");
        assertThat(job("a").get("history").get("evictions").asInt()).isZero();
        assertDenied(controls().requeue(ANN, "a", 3L), Cause.CONFLICT, "at run 2");
    }

    @Test
    void aRunningJobThatIsHeldRunsOnUntilItIsQueuedAgain() {
        submit("{id: a}");

        assertThat(controls().hold(ANN, "a").join().warnings())
                .singleElement()
                .asString()
                .contains("runs on");
        controls().requeue(ANN, "a", null).join();
        group.exited(ANN, "a", 1, GroupBodies.Report.NONE).join();

        assertThat(job("a").at("/decision/reason/code").asText()).isEqualTo("on-hold");
    }

    @Test
    void aFailedPipelineIsQueuedAgainFromItsHead() {
        submit("[{id: train, payload: fit}, {id: eval, after: [train]}]");
        finish("train", "{outcome: failed, message: no disk}").join();
        restart();

        assertDenied(controls().requeue(ANN, "eval", null), Cause.UNDECIDABLE, "its outcome is failed");
        JsonNode again = json(controls().requeue(ANN, "train", 1L).join());
        controls().requeue(ANN, "eval", 0L).join();
        finish("train", "").join();

        assertThat(again.fieldNames()).toIterable().contains("payload").doesNotContain("outcome", "message", "endedAt");
        assertThat(again.get("runs").asInt()).isEqualTo(2);
        assertThat(moves())
                .containsExactly(
                        "start train",
                        "finish train",
                        "reject eval",
                        "requeue train",
                        "start train",
                        "requeue eval",
                        "finish train",
                        "start eval");
    }

    @Test
    void aServerLearnsTheNewOutcomeOfAJobThatAnotherHasRunAgain() {
        submit("[{id: train}, {id: eval, after: [{job: train, outcome: any}], onHold: true}]");
        finish("train", "").join();
        GroupCalls first = group;
        restart();
        controls().requeue(ANN, "train", null).join();
        finish("train", "{outcome: failed}").join();
        submit("{id: alert, after: [{job: train, outcome: failed}], onHold: true}");

        assertThat(new JobControls(first).release(ANN, "alert").join().state()).isEqualTo(JobStage.RUNNING);
    }

    @Test
    void onlyAnAdminExtendsATimeLimitAndOnlyBeforeTheStop() {
        options("enforceTimeLimits: true, gracePeriod: 30");
        submit("{id: a, timeLimit: 1h}");

        client.patch(ANN, "a", body("{timeLimit: 10s}")).join();
        assertDenied(client.patch(ANN, "a", body("{timeLimit: 11s}")), Cause.FORBIDDEN, "only shorten");
        assertDenied(client.patch(ANN, "a", body("{timeLimit: null}")), Cause.FORBIDDEN, "only shorten");
        assertThatThrownBy(client.patch(Grant.ADMIN, "a", body("{timeLimit: ''}"))::join)
                .hasMessageContaining("timeLimit: has no value");
        client.patch(Grant.ADMIN, "a", body("{timeLimit: 20s}")).join();
        site.now = in(19);
        assertThat(job("a").get("state").asText()).isEqualTo("running");
        site.now = in(1);
        assertThat(job("a").get("state").asText()).isEqualTo("stopping");

        assertDenied(client.patch(Grant.ADMIN, "a", body("{timeLimit: 1h}")), Cause.CONFLICT, "never called off");
        assertDenied(controls().requeue(ANN, "a", null), Cause.CONFLICT, "once it has stopped");
    }

    private JobControls controls() {
        return new JobControls(group);
    }
}
