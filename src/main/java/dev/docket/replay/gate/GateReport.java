package dev.docket.replay.gate;

import dev.docket.api.Doc;
import dev.docket.model.Reason;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Doc("What one gate file says of one history. Spans of time are in seconds.")
public record GateReport(
        @Doc("The gate file.") String gate,

        @Doc("The group or the trace whose jobs were replayed.")
        String history,

        @Doc("The name of that group. Only a server gives it.") @Nullable String group,

        @Doc("The revision, or the name of the variant.") String baseline,
        @Doc("Likewise.") String candidate,

        @Doc("How many jobs were replayed. Left out for a caller who is limited to one tenant.") @Nullable Integer jobs,

        @Doc("Whether every figure is within its limit.") boolean passed,

        @Doc("For each limit, the parts that exceed it most, or else the part that comes closest.")
        List<Check> checks,

        @Doc("How many more parts exceed a limit than are listed.")
        int unlisted,

        @Doc("What the verdict says nothing about.") List<String> notCovered) {

    @Doc("One figure of one part of the jobs.")
    public record Check(
            GateFigure figure,
            Per per,

            @Doc("The tenant, priority or size. Left out for all jobs, and for those without a tenant.") @Nullable String part,

            @Doc("Under the baseline.") BigDecimal before,
            @Doc("Under the candidate.") BigDecimal after,
            @Doc("As the gate file has it.") String limit,
            @Doc("The most that the limit allows.") BigDecimal allowed,
            boolean exceeded,

            @Doc("The jobs that lose most, if the limit is exceeded.")
            List<Loss> greatestLosses) {}

    @Doc("A job's own part in a figure: its wait, its completion time, its evictions or its lost device-hours.")
    public record Loss(
            String job,
            @Nullable String tenant,
            BigDecimal before,

            @Doc("Left out if the job never starts, never finishes or is set aside.") @Nullable BigDecimal after,

            @Doc("Why it does not finish under the candidate, or how a rule fails about it.") @Nullable Reason reason) {}

    public GateReport ofGroup(String name) {
        return new GateReport(gate, history, name, baseline, candidate, jobs, passed, checks, unlisted, notCovered);
    }
}
