package dev.docket.facts;

import dev.docket.inquiry.Remarks;
import dev.docket.inquiry.Transcript;
import dev.docket.kernel.Ask;
import java.util.List;

/** What does this replica's request mean on this device type? Asked for each type that it accepts. */
public final class DeviceRequest extends JobQuestion<DeviceRequest.Verdict> {
    /**
     * What the rules make of a request.
     *
     * @param portion of one device, or 0 if no rule has sliced it
     */
    public record Verdict(
            Remarks refusals, boolean apart, boolean networked, int portion, Remarks wording, List<String> rules) {
        /** For a replica without devices. */
        public static final Verdict NONE = new Verdict(Remarks.NONE, false, false, 0, Remarks.NONE, List.of());
    }

    private final Remarks.Builder refusals = new Remarks.Builder();
    private final Remarks.Builder wording = new Remarks.Builder();
    private boolean apart;
    private boolean networked;
    private int portion;

    public DeviceRequest(Transcript transcript) {
        super(transcript);
    }

    public Replica getReplica() {
        return new Replica(transcript);
    }

    /** A job that is refused on every type it accepts is rejected. The message should say what would be valid. */
    public void refuse(String message) {
        refusals.add(transcript.rule(), message);
    }

    /** Puts such replicas of one job on different nodes. */
    public void keepApart() {
        apart = true;
    }

    /** It takes no device that is off the network. */
    public void needNetwork() {
        networked = true;
    }

    /** The replica's virtual device takes {@code parts} out of {@code of} of one device. */
    public void slice(int parts, int of) {
        if (getReplica().getVirtual() == null) {
            throw new IllegalStateException(
                    "it slices a replica that asks for no virtual device, which would book less than it uses");
        }
        if (parts < 1 || parts > of || of > Ask.WHOLE) {
            throw new IllegalArgumentException(parts + " out of " + of + " is no part of a device");
        }
        int sliced = (int) ((long) Ask.WHOLE * parts / of);
        if (portion != 0 && portion != sliced) {
            throw new IllegalStateException("another rule gives the replica a slice of another size");
        }
        portion = sliced;
    }

    /** Words for messages, to follow "needs", such as "4 chips in one ring". */
    public void describeAs(String words) {
        wording.add(transcript.rule(), words);
    }

    @Override
    protected Verdict verdict() {
        return new Verdict(refusals.build(), apart, networked, portion, wording.build(), transcript.fired());
    }
}
