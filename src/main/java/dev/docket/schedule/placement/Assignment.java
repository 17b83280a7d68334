package dev.docket.schedule.placement;

import dev.docket.inquiry.Ranking;
import dev.docket.kernel.Booking;
import dev.docket.model.RuleFault;
import dev.docket.schedule.placement.plan.Plan;
import dev.docket.state.JobState;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A job's place, with a choice for each replica of the plan.
 *
 * @param rules those that chose the domain
 * @param domainFault null unless the rules have failed to rank the domain
 */
public record Assignment(
        Plan plan,
        List<Choice> choices,
        List<String> rules,
        @Nullable RuleFault domainFault) {
    /** The one with more replicas, and then the one that has the better place for the first replica in which they differ. */
    public static final Comparator<Assignment> ORDER = Comparator.<Assignment>comparingInt(each -> -each.choices.size())
            .thenComparing(
                    each -> each.choices.toArray(Choice[]::new),
                    (one, other) -> Arrays.compare(one, other, Choice.ORDER));

    /** With the rules that chose a wider domain. */
    Assignment chosenBy(Ranking wider) {
        return new Assignment(
                plan,
                choices,
                rules.isEmpty()
                        ? wider.rules()
                        : Stream.concat(wider.rules().stream(), rules.stream())
                                .distinct()
                                .toList(),
                wider.fault() != null ? wider.fault() : domainFault);
    }

    public Assignment(Plan plan, List<Choice> choices, List<String> rules) {
        this(plan, choices, rules, null);
    }

    /** Null unless the rules have failed to rank this place, which the job then must not take. */
    public @Nullable RuleFault fault() {
        RuleFault fault = domainFault;
        for (int i = 0; fault == null && i < choices.size(); i++) {
            fault = choices.get(i).ranking().fault();
        }
        return fault;
    }

    public List<Booking> bookings(JobState job) {
        List<Booking> bookings = new ArrayList<>(choices.size());
        for (Choice choice : choices) {
            bookings.add(choice.booking(job, bookings.size(), plan.replicas.get(bookings.size())));
        }
        return bookings;
    }
}
