package dev.docket.schedule;

import dev.docket.inquiry.JobState;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** The parts that a round works with. */
record Workings(Rules rules, Books books, Planner planner, Placer placer, Preemption preemption) {
    static Workings of(Snapshot snapshot, Rules rules) {
        List<JobState> jobs = new ArrayList<>(snapshot.jobs().size());
        snapshot.jobs()
                .forEach(spec -> jobs.add(new JobState(
                        jobs.size(), spec, snapshot.now(), snapshot.policy().scale())));
        Floor floor = new Floor(snapshot.nodes());
        Placer placer = new Placer(new Books(floor, jobs, snapshot.now()), rules);
        Planner planner = new Planner(rules, new Books(floor, jobs, snapshot.now()));
        return new Workings(rules, placer.books, planner, placer, Preemption.byTheRules(placer, rules));
    }
}
