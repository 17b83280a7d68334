package dev.docket.facts;

import dev.docket.inquiry.Reading;
import dev.docket.inquiry.Totals;
import dev.docket.inquiry.Transcript;
import dev.docket.model.Resources;

/** What some running jobs use between them, the ones that this round has started included. */
public final class Usage extends View<Totals> {
    Usage(Transcript transcript, Reading<Totals> subject) {
        super(transcript, subject);
    }

    public int getJobs() {
        return read(Totals::jobs);
    }

    public double getDevices() {
        return devices(read(Totals::portions));
    }

    public double getCpu() {
        return read(Totals::milliCpu) / Resources.MILLI;
    }

    public double getMemory() {
        return read(Totals::memory);
    }
}
