package dev.docket.schedule;

import dev.docket.inquiry.Situation;
import dev.docket.inquiry.Verdict;
import dev.docket.kernel.Ask;

/** One replica's request, what the rules make of it, and what the kernel must therefore find. */
record Need(Situation.Request request, Ask ask, Verdict.DeviceRequest verdict) {}
