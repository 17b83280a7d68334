package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ask;

/** A {@link Need} in its lane. Equal needs share one instance in a round, and with it their shortlists. */
final class Part {
    final int index;
    final Situation.Request request;
    final Ask ask;
    final Lane lane;
    final Verdict.DeviceRequest verdict;

    Part(int index, Need need, Lane lane) {
        this.index = index;
        this.request = need.request();
        this.ask = need.ask();
        this.verdict = need.verdict();
        this.lane = lane;
    }
}
