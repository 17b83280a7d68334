package dev.docket.live;

import dev.docket.api.DecisionBody;
import dev.docket.api.LeftOut;
import dev.docket.live.RulesStatus.Pinned;
import dev.docket.live.ShadowStatus.ChangedJob;
import dev.docket.live.gate.GateStatus;
import dev.docket.live.gate.Refusal;
import dev.docket.model.Reason;
import dev.docket.replay.gate.GateReport;
import dev.docket.replay.gate.GateReport.Check;
import dev.docket.replay.gate.GateReport.Loss;
import dev.docket.replay.gate.GateText;
import dev.docket.replay.gate.Per;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * What a caller who is limited to one tenant is told about the rules: every verdict, but only that tenant's jobs and figures.
 * A sentence that a round or a replay has worded can name any job, so none is passed on.
 */
public record TenantView(String tenant) {

    private static final String WITHHELD = "the details are left out, as they may name other tenants' jobs";

    public RulesStatus of(RulesStatus status) {
        return new RulesStatus(
                status.revision(),
                status.since(),
                status.folders(),
                status.previous(),
                LeftOut.ifNull(status.pinned(), TenantView::pin),
                LeftOut.ifNull(status.failure(), this::refusal),
                status.ignoredRevision(),
                status.outOfStep(),
                LeftOut.ifNull(status.gate(), this::gate),
                status.warning());
    }

    /** Shadow rules are never tried on groups or requests before they are taken, so their refusal names no job. */
    public ShadowStatus of(ShadowRules shadow) {
        ShadowStatus own = shadow.statusFor(tenant);
        return new ShadowStatus(
                own.folders(),
                own.revision(),
                own.failure(),
                own.rounds(),
                own.latest(),
                own.differences().stream()
                        .map(round -> round.listing(
                                round.changedJobs(),
                                round.changes().stream().map(TenantView::job).toList()))
                        .toList());
    }

    private static Pinned pin(Pinned pin) {
        return pin.automatic()
                ? new Pinned(true, "a new revision failed on probation; " + WITHHELD, pin.withdrawn())
                : pin;
    }

    private Refusal refusal(Refusal refusal) {
        return switch (refusal.stage()) {
            case READ, COMPILE, TEST, STORE -> refusal;
            case SMOKE, GROUPS, HISTORY -> {
                List<GateReport> reports = LeftOut.ifNull(refusal.reports(), this::reports);
                String message = message(Objects.requireNonNullElse(reports, List.of()));
                yield new Refusal(refusal.at(), refusal.stage(), refusal.revision(), message, List.of(), reports);
            }
        };
    }

    /** The gate's own notes name only groups. */
    private GateStatus gate(GateStatus gate) {
        List<GateReport> reports = reports(gate.reports());
        String message = gate.state() == GateStatus.State.RUNNING ? "replaying the groups' history" : message(reports);
        return new GateStatus(
                gate.state(),
                gate.revision(),
                gate.baseline(),
                gate.startedAt(),
                gate.deadline(),
                gate.percent(),
                message,
                reports,
                gate.notCovered());
    }

    private static String message(List<GateReport> reports) {
        return WITHHELD
                + reports.stream()
                        .map(report -> "\n" + GateText.render(report).strip())
                        .collect(Collectors.joining());
    }

    private List<GateReport> reports(List<GateReport> reports) {
        return reports.stream().map(this::report).toList();
    }

    /** A figure of all jobs, a priority or a size is made of other tenants' jobs too. */
    private GateReport report(GateReport report) {
        Predicate<Check> own = check -> check.per() == Per.TENANT && tenant.equals(check.part());
        int hidden = (int) report.checks().stream()
                .filter(own.negate())
                .filter(Check::exceeded)
                .count();
        return new GateReport(
                report.gate(),
                report.history(),
                report.group(),
                report.baseline(),
                report.candidate(),
                null,
                report.passed(),
                report.checks().stream().filter(own).map(TenantView::check).toList(),
                report.unlisted() + hidden,
                List.of());
    }

    private static Check check(Check check) {
        List<Loss> losses = check.greatestLosses().stream()
                .map(loss -> new Loss(
                        loss.job(),
                        loss.tenant(),
                        loss.before(),
                        loss.after(),
                        LeftOut.ifNull(loss.reason(), TenantView::reason)))
                .toList();
        return new Check(
                check.figure(),
                check.per(),
                check.part(),
                check.before(),
                check.after(),
                check.limit(),
                check.allowed(),
                check.exceeded(),
                losses);
    }

    private static ChangedJob job(ChangedJob job) {
        return new ChangedJob(job.job(), job.tenant(), decisions(job.live()), decisions(job.shadow()));
    }

    private static List<DecisionBody> decisions(List<DecisionBody> decisions) {
        return decisions.stream()
                .map(decision -> new DecisionBody(
                        decision.job(),
                        decision.action(),
                        null,
                        decision.priority(),
                        decision.placements(),
                        decision.reserved(),
                        LeftOut.ifNull(decision.reason(), TenantView::reason),
                        decision.expectedStart(),
                        decision.rules()))
                .toList();
    }

    private static Reason reason(Reason reason) {
        return new Reason(reason.code(), WITHHELD);
    }
}
