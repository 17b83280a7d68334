package dev.docket.inquiry;

import dev.docket.model.JobSpec;

/** What some running jobs use between them. */
public record Totals(int jobs, double milliCpu, double memory, long portions) {
    public static final Totals NONE = new Totals(0, 0, 0, 0);

    static Totals of(JobState job) {
        double milliCpu = 0;
        double memory = 0;
        for (JobSpec.Role role : job.spec().roles()) {
            milliCpu += (double) role.replicas() * role.resources().milliCpu();
            memory += (double) role.replicas() * role.resources().memory();
        }
        return new Totals(1, milliCpu, memory, job.heldPortions());
    }

    Totals plus(int times, Totals other) {
        return new Totals(
                jobs + times * other.jobs,
                milliCpu + times * other.milliCpu,
                memory + times * other.memory,
                portions + times * other.portions);
    }
}
