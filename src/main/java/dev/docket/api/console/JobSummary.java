package dev.docket.api.console;

import dev.docket.api.LeftOut;
import dev.docket.api.ResourcesBody;
import dev.docket.model.DeviceType;
import dev.docket.model.JobSpec;
import dev.docket.model.Kind;
import dev.docket.model.Resources;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the console lists a job with and filters it by.
 *
 * @param devices what all its replicas ask for together
 * @param slice the part of a device that each replica asks for by name or by memory, as its fraction depends on the device
 * @param deviceTypes those that it names
 * @param lastNodes those that it ran on before it last went back to the queue
 */
public record JobSummary(
        String job,
        Kind kind,
        @Nullable String tenant,
        @Nullable String user,
        @Nullable Map<String, String> tags,
        int replicas,
        double devices,
        @Nullable String slice,
        @Nullable List<String> deviceTypes,
        @Nullable List<String> lastNodes,
        @Nullable Boolean onHold) {
    public static JobSummary of(JobSpec job) {
        long milliDevices = job.roles().stream()
                .mapToLong(role -> (long) role.replicas() * role.resources().milliDevices())
                .sum();
        return new JobSummary(
                job.id(),
                job.kind(),
                job.tenant(),
                job.user(),
                LeftOut.ifEqual(job.tags(), Map.of()),
                job.replicas(),
                (double) milliDevices / Resources.MILLI,
                job.roles().size() == 1 ? sliceOf(job.roles().get(0).resources()) : null,
                LeftOut.ifEmpty(typesNamedBy(job).distinct().toList(), DeviceType::name),
                LeftOut.ifEqual(job.history().lastNodes(), List.of()),
                LeftOut.ifEqual(job.onHold(), false));
    }

    static Stream<DeviceType> typesNamedBy(JobSpec job) {
        return job.roles().stream().flatMap(role -> role.resources().deviceTypes().stream());
    }

    private static @Nullable String sliceOf(Resources asked) {
        return asked.deviceMemory() > 0 ? ResourcesBody.inLargestUnit(asked.deviceMemory()) : asked.virtual();
    }
}
