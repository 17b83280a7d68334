package dev.docket.schedule;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.Shipped;
import dev.docket.format.PolicyReader;
import dev.docket.model.JobBuilder;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class TimelineTest {
    private final Timeline timeline = Shipped.SCHEDULER.timeline(
            new Snapshot(Instant.EPOCH, PolicyReader.defaults(), List.of(), List.of(), List.of()));

    @Test
    void aClosedOneRunsNoRoundOnTheRulesThatItHasGivenBack() {
        timeline.close();

        assertThatThrownBy(() -> timeline.advance(Instant.EPOCH)).hasMessage("the timeline is closed");
    }

    @Test
    void aJobThatRunsIsRefusedForThatReason() {
        JobSpec running = new JobBuilder("job", Instant.EPOCH).build().started(Instant.EPOCH, List.of());

        assertThatThrownBy(() -> timeline.submit(running)).hasMessageContaining("has a place already");
    }
}
