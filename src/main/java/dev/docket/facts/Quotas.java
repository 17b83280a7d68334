package dev.docket.facts;

import dev.docket.inquiry.Account;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Transcript;
import org.jspecify.annotations.Nullable;

/** Reads how jobs stand to quotas. A policy without any needs no record, as verdicts are never shared between policies. */
final class Quotas {
    private static final Reading<@Nullable String> OWN = Subjects.JOB.then(Quotas::nameOf);
    private static final Reading<@Nullable String> GUARANTOR = Subjects.ASKER.then(asker -> name(asker.guarantor()));

    private Quotas() {}

    static @Nullable Account of(Transcript transcript, Reading<JobState> job) {
        return exist(transcript) ? account(transcript, transcript.read(job.then(Quotas::nameOf))) : null;
    }

    static @Nullable Quota guarantor(Transcript transcript) {
        Account account = exist(transcript) ? account(transcript, transcript.read(GUARANTOR)) : null;
        return account == null ? null : new Quota(account.spec());
    }

    static boolean withinGuarantee(Transcript transcript) {
        return exist(transcript) && transcript.read(Subjects.ASKER.then(asker -> asker.guarantor() != null));
    }

    /** Whether the job and the victim or holder belong to one quota, or both to none. */
    static boolean same(Transcript transcript) {
        if (!exist(transcript)) {
            return true;
        }
        transcript.restsOn(OWN);
        return transcript.read(Subjects.SCANNED.then(
                pair -> pair.job().account() == pair.other().account()));
    }

    static boolean guaranteedAgainstOther(Transcript transcript) {
        if (!exist(transcript)) {
            return false;
        }
        transcript.restsOn(OWN);
        transcript.restsOn(GUARANTOR);
        return transcript.read(Subjects.SCANNED.then(Quotas::guaranteedAgainstOther));
    }

    private static boolean guaranteedAgainstOther(Situation pair) {
        Account guarantor = pair.guarantor();
        return guarantor != null
                && (guarantor == pair.job().account()
                        || !guarantor.contains(pair.other().account()));
    }

    private static boolean exist(Transcript transcript) {
        return transcript.peek(Subjects.CLUSTER).accounts().any();
    }

    private static @Nullable Account account(Transcript transcript, @Nullable String name) {
        return name == null
                ? null
                : transcript.peek(Subjects.CLUSTER).accounts().named(name);
    }

    private static @Nullable String nameOf(JobState job) {
        return name(job.account());
    }

    private static @Nullable String name(@Nullable Account account) {
        return account == null ? null : account.spec().name();
    }
}
