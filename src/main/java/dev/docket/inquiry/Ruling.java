package dev.docket.inquiry;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * A yes or a no, with the rules that decided it first.
 *
 * @param overruled whether a rule said no, as against none saying yes
 */
public record Ruling(boolean yes, boolean overruled, List<String> rules) {

    /** Yes if some rule is for it and none against. */
    public static final class Builder {
        private final Transcript transcript;
        private final Set<String> inFavour = new TreeSet<>();
        private final Set<String> against = new TreeSet<>();

        public Builder(Transcript transcript) {
            this.transcript = transcript;
        }

        public void sayYes() {
            inFavour.add(transcript.rule());
        }

        public void sayNo() {
            against.add(transcript.rule());
        }

        public Ruling build() {
            List<String> rules = new ArrayList<>(transcript.firedAfter(against.isEmpty() ? inFavour : against));
            rules.removeIf(rule -> !against.isEmpty() && !against.contains(rule) && inFavour.contains(rule));
            return new Ruling(against.isEmpty() && !inFavour.isEmpty(), !against.isEmpty(), List.copyOf(rules));
        }
    }
}
