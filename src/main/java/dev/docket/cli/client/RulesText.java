package dev.docket.cli.client;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.model.Printable;
import dev.docket.output.Columns;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Shows the answers of {@code /v1/rules} to a person. */
final class RulesText {
    private final StringBuilder out = new StringBuilder();

    private RulesText() {}

    static String status(JsonNode status) {
        var text = new RulesText();
        text.field("revision", status.path("revision").asText());
        text.field("since", status.path("since").asText());
        text.field("previous", status.path("previous").asText());
        text.field("pinned", status.at("/pinned/reason").asText());
        text.field("withdrawn", texts(status.at("/pinned/withdrawn")).collect(joining(", ")));
        if (status.has("ignoredRevision")) {
            text.field(
                    "IGNORED",
                    "this server's folders hold "
                            + status.path("ignoredRevision").asText()
                            + ", but all servers of a database serve one revision; a reload here puts it in force for all");
        }
        status.path("outOfStep").asText().lines().forEach(line -> text.field("WARNING", line));
        status.path("warning").asText().lines().forEach(line -> text.field("WARNING", line));
        text.folders(status);
        text.gate(status);
        return text.out.toString();
    }

    static String revisions(JsonNode list) {
        var text = new RulesText();
        text.line("REVISION      LOADED");
        for (JsonNode revision : list.path("revisions")) {
            text.line("%-12s  %-24s  %s"
                    .formatted(
                            revision.path("revision").asText(),
                            revision.path("loadedAt").asText(),
                            remark(revision)));
        }
        return text.out.toString();
    }

    private static String remark(JsonNode revision) {
        List<String> remarks = new ArrayList<>();
        if (revision.path("live").asBoolean()) {
            remarks.add("live");
        } else if (revision.path("rolledBackAutomatically").asBoolean()) {
            remarks.add("rolled back automatically");
        }
        if (revision.has("overruledBy")) {
            remarks.add("gate overruled by " + revision.path("overruledBy").asText());
        }
        return String.join(", ", remarks);
    }

    static String sources(JsonNode sources) {
        var text = new RulesText();
        for (JsonNode file : sources.path("files")) {
            text.line("// ==== " + file.path("path").asText());
            file.path("text").asText().lines().forEach(text::line);
        }
        return text.out.toString();
    }

    static String diff(JsonNode diff) {
        var text = new RulesText();
        diff.path("files").forEach(file -> file.path("diff").asText().lines().forEach(text::line));
        return text.out.toString();
    }

    static String counts(JsonNode index) {
        Columns table = new Columns();
        table.add("DECISIONS", "FIRINGS", "WHERE", "RULE");
        for (JsonNode rule : index.path("rules")) {
            table.add(
                    rule.path("decisions").asText(),
                    rule.path("firings").asText(),
                    rule.path("file").asText() + ":" + rule.path("line").asText(),
                    rule.path("name").asText());
        }
        String since = index.path("countedSince").asText();
        return table.render() + (since.isEmpty() ? "" : "Counted by this server since " + Printable.of(since) + ".\n");
    }

    static String shadow(JsonNode shadow) {
        if (shadow.path("folders").isEmpty()) {
            return "This server has no shadow rules; start it with --shadow-rules or --shadow-add-rules.\n";
        }
        var text = new RulesText();
        text.field("revision", shadow.path("revision").asText("none yet"));
        text.field(
                "rounds",
                shadow.path("rounds")
                        .propertyStream()
                        .map(count -> count.getValue() + " " + count.getKey())
                        .collect(joining(", ")));
        text.folders(shadow);
        shadow.path("differences").forEach(text::difference);
        return text.out.toString();
    }

    private void folders(JsonNode status) {
        field("folders", texts(status.path("folders")).collect(joining(" + ")));
        JsonNode failure = status.path("failure");
        if (failure.isObject()) {
            field(
                    "REFUSED",
                    "at %s, in the %s stage:"
                            .formatted(
                                    failure.path("at").asText(),
                                    failure.path("stage").asText()));
            failure.path("message").asText().lines().forEach(line -> line("  " + line));
        }
    }

    /** A refusal has been shown already, as the failure of the folders. */
    private void gate(JsonNode status) {
        JsonNode gate = status.path("gate");
        String revision = gate.path("revision").asText();
        String state = gate.path("state").asText();
        if (status.at("/failure/stage").asText().equals("history")) {
            line("To put these rules in force all the same: docket rules overrule " + revision);
        } else if (state.equals("running")) {
            field(
                    "gate",
                    "running for %s, %s%% done: %s"
                            .formatted(
                                    revision,
                                    gate.path("percent").asText(),
                                    gate.path("message").asText()));
        } else if (gate.isObject()) {
            field(
                    "gate",
                    "%s for %s, in the replay begun at %s:"
                            .formatted(state, revision, gate.path("startedAt").asText()));
            gate.path("message").asText().lines().forEach(line -> line("  " + line));
        }
    }

    private void difference(JsonNode round) {
        line("");
        line("%s  %slive %s, shadow %s"
                .formatted(
                        round.path("at").asText(),
                        round.has("group") ? "group " + round.path("group").asText() + ", " : "",
                        round.path("liveRevision").asText(),
                        round.path("shadowRevision").asText()));
        round.path("error").asText().lines().forEach(line -> line("  " + line));
        for (JsonNode change : round.path("changes")) {
            line("  %s: %s -> %s"
                    .formatted(change.path("job").asText(), fate(change.path("live")), fate(change.path("shadow"))));
        }
        int more = round.path("changedJobs").asInt() - round.path("changes").size();
        if (more > 0) {
            line("  and " + more + " more");
        }
        if (round.path("rounds").asLong() > 1) {
            line("  in %s rounds, the last at %s"
                    .formatted(
                            round.path("rounds").asText(), round.path("lastAt").asText()));
        }
    }

    private static String fate(JsonNode decisions) {
        return decisions.isEmpty()
                ? "keeps running"
                : decisions.valueStream().map(RulesText::decision).collect(joining(", then "));
    }

    private static String decision(JsonNode decision) {
        String places = decision.path("placements")
                .valueStream()
                .map(place -> " " + place.path("node").asText() + place.path("devices"))
                .collect(joining());
        String reason =
                decision.has("reason") ? " " + decision.at("/reason/code").asText() : "";
        String by = decision.has("by") ? " by " + decision.path("by").asText() : "";
        return decision.path("action").asText() + places + reason + by + " (priority " + decision.path("priority")
                + ")";
    }

    private static Stream<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText);
    }

    private void field(String name, String value) {
        if (!value.isEmpty()) {
            line("%-9s %s".formatted(name, value));
        }
    }

    private void line(String text) {
        out.append(Printable.of(text.replace("\t", "    ").stripTrailing())).append('\n');
    }
}
