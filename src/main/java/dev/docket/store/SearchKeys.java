package dev.docket.store;

import dev.docket.api.JobStage;
import dev.docket.model.DeviceType;
import dev.docket.model.JobOutcome;
import dev.docket.model.JobSpec;
import dev.docket.model.Printable;
import dev.docket.model.Text;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a log entry or an ended job can be found by, beyond the columns of its own. Each text has a key on every line, and begins
 * and ends with a line break, so that a search for one whole line is exact.
 *
 * @param nodes the names of the nodes that the row is about
 * @param terms the job's state, outcome, kind, user, device types and tags
 */
public record SearchKeys(String nodes, String terms) {
    /** The device type of a job that has no place, and accepts any type. */
    static final String ANY_TYPE = term("type", "");

    /** {@code types} is null for a job that accepts any type, and {@code outcome} for one that has not ended. */
    public static SearchKeys of(
            JobSpec job,
            JobStage state,
            @Nullable JobOutcome outcome,
            Collection<String> nodes,
            @Nullable Collection<DeviceType> types) {
        StringBuilder terms = new StringBuilder(term("state", state.word()))
                .append(term("kind", job.kind().word()));
        if (outcome != null) {
            terms.append(term("outcome", outcome.word()));
        }
        if (job.user() != null) {
            terms.append(term("user", job.user()));
        }
        if (types == null) {
            terms.append(ANY_TYPE);
        } else {
            types.forEach(type -> terms.append(term("type", type.key())));
        }
        job.tags().forEach((key, value) -> terms.append(tagKey(key)).append(Printable.of(Text.fold(value))));
        return new SearchKeys(
                nodes.stream().map(SearchKeys::node).collect(Collectors.joining("", "", "\n")), terms + "\n");
    }

    /** Null for a row of format 1, and for a job that has not ended. */
    static @Nullable SearchKeys read(ResultSet row) throws SQLException {
        String terms = row.getString("terms");
        return terms == null ? null : new SearchKeys(row.getString("nodes"), terms);
    }

    public List<String> nodeNames() {
        return nodes.lines().filter(line -> !line.isEmpty()).toList();
    }

    /** In the form of {@link DeviceType#key}. */
    public List<String> deviceTypes() {
        return terms.lines()
                .filter(line -> line.matches("type .+"))
                .map(line -> line.substring("type ".length()))
                .toList();
    }

    static String node(String name) {
        return "\n" + Printable.of(name);
    }

    static String term(String name, String value) {
        return "\n" + name + " " + Printable.of(value);
    }

    /** The beginning of a tag's line. Tags are folded as the rules fold them. */
    static String tagKey(String key) {
        return term("tag", Text.fold(key)) + "\t";
    }
}
