package dev.docket.format;

import dev.docket.api.PolicyBody;
import dev.docket.document.BadValue;
import dev.docket.document.Choice;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Keys;
import dev.docket.document.Numbers;
import dev.docket.model.Kind;
import dev.docket.model.PolicySpec.TagPriority;
import dev.docket.model.PriorityScale;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * What a vendor's own keys say, before {@code Options} has its turn.
 *
 * @param preempts whether running jobs may be evicted
 * @param exceptions the kinds for which the document says otherwise, or says so again
 */
public record VendorPolicy(
        String vendor,
        PriorityScale scale,
        int defaultPriority,
        List<TagPriority> tagPriorities,
        String queue,
        boolean preempts,
        Map<Kind, Boolean> exceptions) {
    public static final String TI_ONE = "ti-one";
    public static final String PAI = "pai";
    static final String INTELLIGENT = "intelligent";

    private static final Keys RESOURCE_RULE = Keys.of(PolicyBody.ClusterDefaults.class);
    private static final Keys PREEMPTED_RULE = Keys.of(PolicyBody.Evictable.class);
    private static final Keys TASK_RULE = Keys.of(PolicyBody.TaskRule.class);
    private static final Keys ATTR_RULE = Keys.of(PolicyBody.AttrRule.class);
    private static final Keys SCHEDULE_RULE = Keys.of(PolicyBody.TagOutcome.class);
    private static final Choice<String> VALUE_TYPE = new Choice<String>().or("Tag", "Tag");
    private static final Choice<String> DEFAULT_QUEUE = new Choice<String>()
            .or("fifo", "0", "0.0")
            .or("priority-traversal", "1", "1.0")
            .or("traversal", "2", "2.0");
    private static final Choice<String> QUEUE_STRATEGY = new Choice<String>()
            .or("fifo", "PaiStrategyStrictFIFO", "fifo")
            .or("traversal", "PaiStrategyRoundRobin", "round-robin")
            .or("balance", "PaiStrategyBalance", "balance")
            .or(INTELLIGENT, "PaiStrategyIntelligent", INTELLIGENT);

    static VendorPolicy pai(Fields document) {
        String queue = document.get("QueueStrategy").as(QUEUE_STRATEGY, "fifo");
        return new VendorPolicy(PAI, PriorityScale.PAI, 1, List.of(), queue, false, Map.of());
    }

    static VendorPolicy tiOne(Fields document) {
        Field version = document.get("Version");
        if (!List.of("1.0", "1").contains(version.text("1.0"))) {
            version.warn("only version 1.0 is known, and the document is read as that");
        }
        Fields rule = document.get("ResourceRule").fields(RESOURCE_RULE);
        return new VendorPolicy(
                TI_ONE,
                PriorityScale.TI_ONE,
                rule.get("DefaultPriority").as(VendorPolicy::tiOnePriority, 0),
                document.get("TaskRules").each(VendorPolicy::taskRule),
                rule.get("DefaultQueue").as(DEFAULT_QUEUE, "fifo"),
                rule.get("Preempted").as(Numbers.SWITCH, true),
                preemptedRule(rule.get("PreemptedRule").fields(PREEMPTED_RULE)));
    }

    /** The document's own priorities are on another scale, and so play no part. A pod without a class has priority 0. */
    VendorPolicy withPriorityClasses(Fields document) {
        if (!tagPriorities.isEmpty()) {
            document.get("TaskRules")
                    .warn(
                            "has no effect, because with kubernetes.priorityClasses a pod's PriorityClass gives its priority");
        }
        return new VendorPolicy(vendor, PriorityScale.KUBERNETES, 0, List.of(), queue, preempts, exceptions);
    }

    private static Map<Kind, Boolean> preemptedRule(Fields rule) {
        Map<Kind, Boolean> exceptions = new EnumMap<>(Kind.class);
        Boolean tasks = rule.get("TrainingTask").as(Numbers.SWITCH);
        Boolean services = rule.get("ServiceGroup").as(Numbers.SWITCH);
        if (tasks != null) {
            exceptions.put(Kind.TASK, tasks);
        }
        if (services != null) {
            exceptions.put(Kind.SERVICE, services);
        }
        return exceptions;
    }

    private static TagPriority taskRule(Field field) {
        Fields rule = field.fields(TASK_RULE);
        Field conditions = rule.get("AttrRules");
        List<Map.Entry<String, String>> tags = conditions.each(VendorPolicy::tag);
        if (tags.isEmpty() && field.isMapping()) {
            conditions.error("needs at least one tag to match; the priority of all other jobs is DefaultPriority");
        }
        Field priority = rule.get("ScheduleRule").fields(SCHEDULE_RULE).get("Priority");
        return new TagPriority(tags, priority.required().as(VendorPolicy::tiOnePriority, 0));
    }

    private static Map.Entry<String, String> tag(Field field) {
        Fields rule = field.fields(ATTR_RULE);
        rule.get("ValueType").as(VALUE_TYPE); // Checked only: there is one type.
        Field value = rule.get("Value");
        return Map.entry(rule.get("Key").required().text(""), (value.isText() ? value : value.required()).text(""));
    }

    private static int tiOnePriority(String text) {
        int priority = Numbers.priority(text);
        if (!PriorityScale.TI_ONE.contains(priority)) {
            throw new BadValue("is off the scale, " + PriorityScale.TI_ONE.range());
        }
        return priority;
    }
}
