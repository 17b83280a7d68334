package example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openapitools.client.ApiClient;
import org.openapitools.client.ApiException;
import org.openapitools.client.api.DefaultApi;
import org.openapitools.client.model.GroupJob;
import org.openapitools.client.model.GroupSettings;
import org.openapitools.client.model.Job;
import org.openapitools.client.model.JobList;
import org.openapitools.client.model.JobOutcome;
import org.openapitools.client.model.JobReport;
import org.openapitools.client.model.JobRole;
import org.openapitools.client.model.JobState;
import org.openapitools.client.model.LogEntry;
import org.openapitools.client.model.NodeDevices;
import org.openapitools.client.model.NodeDevicesOrList;
import org.openapitools.client.model.NodeFields;
import org.openapitools.client.model.Resources;

class GeneratedClientTest {
    @Test
    void submitsAJobAndReadsTheLog() throws ApiException {
        ApiClient client = new ApiClient();
        client.updateBaseUri(System.getProperty("docket.url"));
        DefaultApi docket = new DefaultApi(client);
        docket.putGroup("research", new GroupSettings(), null);
        docket.putNode(
                "research",
                "gpu-1",
                new NodeFields()
                        .devices(new NodeDevicesOrList(
                                new NodeDevices().type("A100").count(2))));

        GroupJob job = docket.submitJob(
                "research",
                new Job().id("train").resources(new Resources().devices(BigDecimal.valueOf(2))),
                "key-1",
                null);
        docket.finishJob("research", "train", 1L, new JobReport().outcome(JobReport.OutcomeEnum.FAILED));
        List<LogEntry> log = docket.readLog(DefaultApi.APIReadLogRequest.newBuilder()
                        .group("research")
                        .build())
                .getDecisions();

        assertThat(job.getState()).isEqualTo(JobState.RUNNING);
        assertThat(log)
                .extracting(LogEntry::getAction)
                .containsExactly(LogEntry.ActionEnum.START, LogEntry.ActionEnum.FINISH);
        assertThat(log.get(0).getPlacements().get(0).getDevices()).containsExactly(0, 1);
        assertThat(log.get(1).getOutcome()).isEqualTo(JobOutcome.FAILED);
        assertThat(docket.exportSnapshot("research", null, null).getNodes()).hasSize(1);
        NodeDevicesOrList mixed = new NodeDevicesOrList(List.of(
                new NodeDevices().type("A100").count(1),
                new NodeDevices().type("T4").count(1)));
        assertThat(docket.putNode("research", "gpu-2", new NodeFields().devices(mixed))
                        .getDevices()
                        .getActualInstance())
                .asInstanceOf(LIST)
                .hasSize(2);
        assertThat(docket.submitJob(
                                "research",
                                new Job()
                                        .id("pair")
                                        .addRolesItem(
                                                new JobRole().name("worker").replicas(2)),
                                null,
                                null)
                        .getState())
                .isEqualTo(JobState.RUNNING);

        Map<String, Object> payload = Map.of("command", List.of("true"));
        GroupJob unnamed = docket.submitJobs(
                        "research", new JobList().addJobsItem(new Job().payload(payload)), null, null)
                .getJobs()
                .get(0);
        assertThat(unnamed.getPayload()).isEqualTo(payload);
        assertThat(docket.reportExit("research", unnamed.getId(), 1L, new JobReport().message("done"))
                        .getMessage())
                .isEqualTo("done");
    }
}
