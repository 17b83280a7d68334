package dev.docket.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.document.Durations;
import dev.docket.model.Placement;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import dev.docket.output.AnswerTable;
import dev.docket.output.Columns;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.StringJoiner;

/** Shows a group's jobs, as the server gives them, to a person: one line each, and nothing for none. */
public final class JobsTable {
    private static final int MOST_PLACES = 3;

    private JobsTable() {}

    public static String render(List<JsonNode> jobs, Instant now) {
        Columns table = new Columns();
        table.add("JOB", "STATE", "KIND", "TENANT", "PRIORITY", "NEEDS", "TIME", "WHERE OR WHY");
        for (JsonNode job : jobs) {
            table.add(
                    job.path("id").asText(),
                    job.path("state").asText(),
                    job.path("kind").asText("task"),
                    job.path("tenant").asText("-"),
                    priority(job),
                    needs(job),
                    span(enteredState(job), now),
                    whereOrWhy(job, now));
        }
        return jobs.isEmpty() ? "" : table.render();
    }

    /** Ids and states alone. */
    public static String states(List<JsonNode> jobs) {
        Columns table = new Columns();
        jobs.forEach(job -> table.add(job.path("id").asText(), job.path("state").asText()));
        return jobs.isEmpty() ? "" : table.render();
    }

    static String ids(List<JsonNode> jobs) {
        return jobs.stream()
                .map(job -> Printable.of(job.path("id").asText()) + "\n")
                .collect(joining());
    }

    /** What {@code docket update} can change. */
    static String settings(List<JsonNode> jobs) {
        Columns table = new Columns();
        table.add("JOB", "STATE", "PRIORITY", "TIME LIMIT", "TAGS");
        for (JsonNode job : jobs) {
            String tags = job.path("tags")
                    .propertyStream()
                    .map(tag -> tag.getKey() + "=" + tag.getValue().asText())
                    .collect(joining(", "));
            table.add(
                    job.path("id").asText(),
                    job.path("state").asText(),
                    priority(job),
                    job.has("timeLimit")
                            ? Durations.text(
                                    Duration.parse(job.path("timeLimit").asText()))
                            : "-",
                    tags.isEmpty() ? "-" : tags);
        }
        return jobs.isEmpty() ? "" : table.render();
    }

    private static String priority(JsonNode job) {
        return job.path("settledPriority").asText(job.at("/decision/priority").asText("-"));
    }

    private static String needs(JsonNode job) {
        return job.path("roles").isEmpty()
                ? needsOfRole(job)
                : job.path("roles").valueStream().map(JobsTable::needsOfRole).collect(joining(" + "));
    }

    /** Devices if it has any, as they are what it most likely waits for. */
    private static String needsOfRole(JsonNode role) {
        JsonNode resources = role.path("resources");
        JsonNode devices = resources.path("devices");
        var each = new StringJoiner(", ").setEmptyValue("-");
        if (resources.has("virtual")) {
            each.add(resources.path("virtual").asText());
        } else if (resources.has("deviceMemory")) {
            each.add(resources.path("deviceMemory").asText() + " of a device");
        } else if (devices.asDouble() > 0) {
            String types = resources
                    .path("deviceTypes")
                    .valueStream()
                    .map(JsonNode::asText)
                    .collect(joining("|"));
            String untyped = devices.asDouble() > 1 ? "devices" : "device";
            each.add(devices.asText() + " " + (types.isEmpty() ? untyped : types));
        } else {
            for (String amount : List.of("cpu", "memory")) {
                if (resources.has(amount)) {
                    each.add(resources.path(amount).asText() + " " + amount);
                }
            }
        }
        int replicas = role.path("replicas").asInt(1);
        String least = role.has("minReplicas") ? role.path("minReplicas").asInt() + "-" : "";
        return (replicas > 1 ? least + replicas + " x " : "") + each;
    }

    private static Instant enteredState(JsonNode job) {
        String queued = job.path("queuedAt").asText(job.path("submittedAt").asText());
        String started = job.has("running")
                ? job.at("/running/since").asText(job.path("submittedAt").asText())
                : queued;
        return Instant.parse(job.path("endedAt").asText(started));
    }

    /** Such as 45s, 12m, 3h20m or 2d4h. */
    private static String span(Instant from, Instant to) {
        Duration span = from.isAfter(to) ? Duration.ZERO : Duration.between(from, to);
        if (span.toDays() > 0) {
            return span.toDays() + "d" + span.toHoursPart() + "h";
        }
        if (span.toHours() > 0) {
            return span.toHours() + "h" + span.toMinutesPart() + "m";
        }
        return span.toMinutes() > 0 ? span.toMinutes() + "m" : span.toSeconds() + "s";
    }

    private static String whereOrWhy(JsonNode job, Instant now) {
        JsonNode reason = job.at("/decision/reason");
        String why = reason.isObject()
                ? reason.path("code").asText() + ": " + reason.path("message").asText()
                : "-";
        return switch (job.path("state").asText()) {
            case "running" -> size(job) + where(job.at("/running/placements")) + shrinking(job, now) + comingHold(job);
            case "stopping" ->
                "%s; %s %s"
                                .formatted(
                                        where(job.at("/running/placements")),
                                        mustWithin(job, now),
                                        purposeOfStop(job, why))
                        + comingHold(job);
            case "finished" -> job.path("outcome").asText("-") + said(job) + (reason.isObject() ? "; " + why : "");
            default -> why + expectedStart(job, now);
        };
    }

    /** A waiting job's reason says that it is on hold. */
    private static String comingHold(JsonNode job) {
        return job.path("onHold").asBoolean() ? "; on hold once it is back in the queue" : "";
    }

    /** Only its beginning, since {@code docket log} shows it whole. */
    private static String said(JsonNode job) {
        return job.has("message") ? ": " + Printable.excerpt(job.path("message").asText()) : "";
    }

    private static String purposeOfStop(JsonNode job, String why) {
        return switch (job.at("/running/stoppingTo").asText()) {
            case "end" -> "stop for good; " + why;
            case "requeue" ->
                (job.has("reserved") ? "stop and move to " + where(job.path("reserved")) : "stop and queue again")
                        + "; " + why;
            default ->
                job.at("/running/stoppingFor").equals(job.path("id"))
                        ? "stop"
                        : "make room for " + job.at("/running/stoppingFor").asText();
        };
    }

    /** For an elastic job, how many replicas it has now. */
    private static String size(JsonNode job) {
        List<JsonNode> roles = job.path("roles").isEmpty()
                ? List.of(job)
                : job.path("roles").valueStream().toList();
        if (roles.stream().noneMatch(role -> role.has("minReplicas"))) {
            return "";
        }
        int most =
                roles.stream().mapToInt(role -> role.path("replicas").asInt(1)).sum();
        return job.at("/running/placements").size() + " of " + most + " replicas: ";
    }

    private static String shrinking(JsonNode job, Instant now) {
        List<String> takers = job.at("/running/placements").findValuesAsText("stoppingFor");
        return takers.isEmpty()
                ? ""
                : "; %s stop %d for %s"
                        .formatted(
                                mustWithin(job, now),
                                takers.size(),
                                Text.some(takers.stream().distinct().toList(), MOST_PLACES));
    }

    private static String expectedStart(JsonNode job, Instant now) {
        JsonNode start = job.at("/decision/expectedStart");
        return start.isTextual() ? "; expected to start in " + span(now, Instant.parse(start.asText())) : "";
    }

    private static String where(JsonNode placements) {
        int more = placements.size() - MOST_PLACES;
        return placements.valueStream().limit(MOST_PLACES).map(JobsTable::place).collect(joining("; "))
                + (more > 0 ? "; and " + more + " more" : "");
    }

    private static String place(JsonNode placement) {
        return AnswerTable.where(new Placement(
                placement.path("node").asText(),
                placement.path("devices").valueStream().map(JsonNode::asInt).toList(),
                placement.path("role").textValue(),
                null,
                null,
                placement.has("slot") ? placement.path("slot").asInt() : null));
    }

    /** The jobs of a Kubernetes cluster stop in their pods' own time, which the group does not know. */
    private static String mustWithin(JsonNode job, Instant now) {
        return job.hasNonNull("stopBy")
                ? "has " + span(now, Instant.parse(job.path("stopBy").asText())) + " to"
                : "has to";
    }
}
