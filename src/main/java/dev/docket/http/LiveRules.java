package dev.docket.http;

import dev.docket.schedule.Scheduler;

/** The rules in force. A request asks once, so that one revision serves it from start to end. */
public final class LiveRules {
    private final Scheduler scheduler;

    public LiveRules(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    Scheduler scheduler() {
        return scheduler;
    }
}
