package dev.docket.schedule;

import dev.docket.inquiry.Accounts;
import dev.docket.inquiry.JobState;
import dev.docket.inquiry.RoundTime;
import dev.docket.model.JobSpec;
import dev.docket.model.Snapshot;
import java.util.ArrayList;
import java.util.List;

/** The parts that a round works with. */
record Workings(Rules rules, Books books, Planner planner, Placer placer, Preemption preemption) {
    static Workings of(Snapshot snapshot, Rules rules) {
        RoundTime time = new RoundTime(snapshot.now());
        List<JobState> jobs = new ArrayList<>(snapshot.jobs().size());
        snapshot.jobs()
                .forEach(spec -> jobs.add(
                        new JobState(jobs.size(), spec, time, snapshot.policy().scale())));
        Inventory inventory = new Inventory(snapshot.nodes());
        Accounts accounts = new Accounts(snapshot.policy().sharing().quotas(), inventory.emptyNodes, inventory.types());
        return on(
                rules,
                new Books(inventory, jobs, time, accounts, rules),
                new Planner(rules, new Books(inventory, jobs, time, accounts, rules)));
    }

    /** For a later round, if the ranks of nodes or victims may have changed. */
    Workings withNewShortlists() {
        return on(rules, books, planner);
    }

    JobState add(JobSpec spec) {
        List<JobState> jobs = books.cluster.jobs();
        JobState job = new JobState(jobs.size(), spec, books.cluster.time(), rules.policy.scale());
        jobs.add(job);
        books.ledger.addJob();
        planner.onEmptyCluster.books.ledger.addJob();
        return job;
    }

    private static Workings on(Rules rules, Books books, Planner planner) {
        Placer placer = new Placer(books, rules);
        return new Workings(rules, books, planner, placer, Preemption.byTheRules(placer, rules));
    }
}
