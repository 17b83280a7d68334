package dev.docket.facts;

import dev.docket.inquiry.Transcript;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** On what terms do this job's replicas start? Without a verdict all start together, wherever they fit. */
public final class Gang extends JobQuestion<Gang.Verdict> {
    /**
     * The terms.
     *
     * @param within a label, or null
     */
    public record Verdict(boolean elastic, @Nullable String within, List<String> rules) {}

    private boolean elastic;
    private @Nullable String within;

    public Gang(Transcript transcript) {
        super(transcript);
    }

    /** As many start as fit, if that is at least the job's {@code minReplicas}. */
    public void allowFewer() {
        elastic = true;
    }

    /** All go on nodes with one value of this label, and the rules on {@link Domain} say which. */
    public void keepWithin(String label) {
        if (within != null && !within.equals(label)) {
            throw new IllegalStateException("another rule keeps the job within another label");
        }
        within = Objects.requireNonNull(label, "its label is null");
    }

    @Override
    protected Verdict verdict() {
        return new Verdict(elastic, within, transcript.fired());
    }
}
