package dev.docket.facts;

import dev.docket.model.PolicySpec;

/** An entry of the policy's {@code TaskRules}. */
public final class TagRule {
    private final int position;
    private final PolicySpec.TagPriority entry;

    public TagRule(int position, PolicySpec.TagPriority entry) {
        this.position = position;
        this.entry = entry;
    }

    /** From 0, in the document's order. */
    public int getPosition() {
        return position;
    }

    public int getPriority() {
        return entry.priority();
    }

    /** Whether the job carries all of its tags. */
    public boolean appliesTo(Job job) {
        return entry.tags().stream().allMatch(tag -> job.hasTag(tag.getKey(), tag.getValue()));
    }

    @Override
    public String toString() {
        return "TaskRules[" + position + "]";
    }
}
