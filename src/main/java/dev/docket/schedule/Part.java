package dev.docket.schedule;

import dev.docket.facts.DeviceRequest;
import dev.docket.inquiry.Situation;
import dev.docket.kernel.Ask;

/** One replica's need in one lane, as the rules have read it. Equal needs share one instance in a round. */
final class Part {
    final int index;
    final Situation.Request request;
    final Ask ask;
    final Lane lane;
    final DeviceRequest.Verdict verdict;

    Part(int index, Situation.Request request, Ask ask, Lane lane, DeviceRequest.Verdict verdict) {
        this.index = index;
        this.request = request;
        this.ask = ask;
        this.lane = lane;
        this.verdict = verdict;
    }
}
