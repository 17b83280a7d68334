package dev.docket.facts;

import dev.docket.inquiry.Ranking;
import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Transcript;
import dev.docket.kernel.Ask;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How good is this offer for this replica? Remaining ties go to the lowest node name, then the lowest ids. */
public final class Option extends Preferences {
    public Option(Transcript transcript) {
        super(transcript);
    }

    public Replica getReplica() {
        return new Replica(transcript);
    }

    public Node getNode() {
        return new Node(transcript);
    }

    public List<Integer> getDevices() {
        return transcript.read(Subjects.SCANNED.then(Situation::devices)).toList();
    }

    /** The affinity group under which it was offered, or null. */
    public @Nullable String getGroup() {
        return transcript.read(Subjects.GROUP);
    }

    /** 0 for group A or none, 1 for B, and so on. */
    public int getGroupNumber() {
        String group = getGroup();
        return group == null ? 0 : group.charAt(0) - 'A';
    }

    /** Whether the device is partly used already. */
    public boolean isSplit() {
        return transcript.read(Subjects.SCANNED.then(option -> option.deviceFree() < Ask.WHOLE));
    }

    /** The part of the device that is free before placing. */
    public double getDeviceFree() {
        return View.devices(transcript.read(Subjects.SCANNED.then(Situation::deviceFree)));
    }

    /** The job's replicas so far on nodes with this node's value of the label. */
    public int siblingsSharing(String label) {
        return Siblings.sharing(transcript, label);
    }

    /** Chooses between the options on one node, and never between nodes. */
    public void withinNodePreferLowest(Measure measure) {
        terms.add(Ranking.WITHIN_NODE, 1, measure);
    }

    public void withinNodePreferLowest(double value) {
        terms.add(Ranking.WITHIN_NODE, value, null);
    }
}
