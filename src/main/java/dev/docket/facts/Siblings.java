package dev.docket.facts;

import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Transcript;
import dev.docket.kernel.Booking;
import dev.docket.kernel.Ledger;
import java.util.Map;

/** The replicas of the same job that are placed already. */
final class Siblings {
    private Siblings() {}

    /** How many are on nodes with the same value of this label as the node in question; none if it lacks the label. */
    static int sharing(Transcript transcript, String label) {
        String value = new Node(transcript).getLabels().get(label);
        return value == null ? 0 : transcript.read(Subjects.ASKER.then(Siblings::count, Map.entry(label, value)));
    }

    private static int count(Situation situation, Map.Entry<String, String> label) {
        Ledger ledger = situation.cluster().ledger();
        int count = 0;
        for (Booking sibling : ledger.bookingsOf(situation.job().index())) {
            count += label.getValue()
                            .equals(ledger.node(sibling.node()).spec().labels().get(label.getKey()))
                    ? 1
                    : 0;
        }
        return count;
    }
}
