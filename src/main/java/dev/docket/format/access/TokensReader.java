package dev.docket.format.access;

import dev.docket.document.Choice;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Findings;
import dev.docket.document.Input;
import dev.docket.document.Keys;
import dev.docket.document.Numbers;
import dev.docket.document.UniqueNames;
import dev.docket.format.VendorPolicy;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import dev.docket.model.Grant.Role;
import dev.docket.model.Kind;
import dev.docket.model.PriorityScale;
import dev.docket.model.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a file of tokens. A token can be pasted into any place, so no error repeats any text of the file. */
public final class TokensReader {
    private static final int MOST_TOKENS = 10_000;
    private static final Keys FILE = new Keys("tokens");
    private static final Keys ENTRY =
            new Keys("name", "role", "token", "sha256", "tenant", "reads", "kinds", "highestPriority");
    private static final List<String> LIMITS = List.of("kinds", "highestPriority");
    private static final Keys VENDORS = new Keys(VendorPolicy.TI_ONE, VendorPolicy.PAI);
    private static final Map<String, PriorityScale> SCALES =
            Map.of(VendorPolicy.TI_ONE, PriorityScale.TI_ONE, VendorPolicy.PAI, PriorityScale.PAI);
    static final Choice<Role> ROLE = Choice.of(Role.values(), Role::word);
    static final Choice<Reads> READS =
            Choice.of(Reads.values(), reads -> reads.name().toLowerCase(Locale.ROOT));
    private static final Choice<Kind> KIND = Choice.of(Kind.values(), Kind::word);
    private static final Pattern KNOWN_PATH = Pattern.compile("(tokens|\\[\\d+]|\\.(%s|%s))*(?=$|[.\\[])"
            .formatted(String.join("|", ENTRY.names()), String.join("|", VENDORS.names())));

    enum Reads {
        ALL,
        TENANT
    }

    private final UniqueNames names = new UniqueNames("name");
    private final Map<Secret, Integer> lines = new HashMap<>();
    private final Map<Secret, Grant> grants = new HashMap<>();

    private TokensReader() {}

    /** Throws {@link BadInput} with every mistake. */
    public static Map<Secret, Grant> read(Input input) {
        var findings = new Findings();
        var reader = new TokensReader();
        Field root = Field.root(input, findings);
        boolean parsed = findings.errorCount() == 0;
        Field tokens = root.fields(FILE).get("tokens");
        tokens.limit(tokens.size(), MOST_TOKENS, "tokens");
        tokens.items().forEach(reader::add);
        try {
            findings.throwIfErrors();
        } catch (BadInput bad) {
            throw new BadInput(bad.problems().stream()
                    .map(problem -> parsed ? withoutText(problem) : unparsed(problem))
                    .distinct()
                    .toList());
        }
        return Map.copyOf(reader.grants);
    }

    private void add(Field item) {
        Fields entry = item.fields(ENTRY);
        if (!item.isMapping()) {
            return;
        }
        item.refuseBlanks();
        Role role = entry.get("role").required().as(ROLE);
        for (String limit : LIMITS) {
            if (role != null && role != Role.SUBMITTER && !entry.get(limit).isAbsent()) {
                entry.get(limit).error("limits only a submitter");
            }
        }
        var grant = new Grant(
                names.read(entry.get("name")),
                role == null ? Role.READER : role,
                entry.get("tenant").text(),
                kinds(entry.get("kinds")),
                highestPriority(entry.get("highestPriority")));
        if (readsOnlyItsTenant(grant, entry)) {
            grant = grant.readingOnlyItsTenant();
        }
        Secret secret = secret(item, entry.get("token"), entry.get("sha256"));
        if (secret != null) {
            Integer first = lines.putIfAbsent(secret, item.line());
            if (first != null) {
                item.error("has the same token as the entry on line " + first);
            }
            grants.put(secret, grant);
        }
    }

    /** A submitter's tenant limits only what it may change, unless its entry says more. */
    private static boolean readsOnlyItsTenant(Grant grant, Fields entry) {
        Reads reads = entry.get("reads")
                .as(READS, grant.role() == Role.READER && grant.tenant() != null ? Reads.TENANT : Reads.ALL);
        if (grant.role() == Role.ADMIN && grant.tenant() != null) {
            entry.get("tenant").error("cannot limit an admin");
        } else if (reads == Reads.TENANT && grant.tenant() == null) {
            entry.get("reads").error("needs the entry to name its tenant");
        }
        return reads == Reads.TENANT && grant.tenant() != null;
    }

    private static @Nullable Secret secret(Field item, Field token, Field sha256) {
        if (token.isAbsent() == sha256.isAbsent()) {
            item.error("needs either token or sha256");
            return null;
        }
        return token.isAbsent() ? sha256.as(Secret::parseDigest) : token.as(Secret::parseToken);
    }

    static Set<Kind> kinds(Field field) {
        if (field.isAbsent()) {
            return Set.of(Kind.values());
        }
        List<Kind> kinds = field.each(kind -> kind.as(KIND, Kind.TASK));
        if (kinds.isEmpty()) {
            field.error("is empty; leave it out for every kind, or make this a reader");
        }
        return Set.copyOf(kinds);
    }

    static Map<String, Integer> highestPriority(Field field) {
        Map<String, Integer> byVendor = new HashMap<>();
        int errors = field.findings().errorCount();
        Fields perVendor = (field.isText() ? field.emptied() : field).fields(VENDORS);
        SCALES.forEach((vendor, scale) -> {
            Field written = field.isText() ? field : perVendor.get(vendor);
            Integer priority = written.as(Numbers::priority);
            boolean foreign = scale.prefix().isEmpty() && Numbers.hasPriorityPrefix(written.text(""));
            if (priority != null && scale.contains(priority) && !foreign) {
                byVendor.put(vendor, priority);
            } else if (priority != null && !field.isText()) {
                written.error("is not on this scale, " + scale.range());
            }
        });
        if (!field.isAbsent() && byVendor.isEmpty() && field.findings().errorCount() == errors) {
            field.error("needs a priority for ti-one, %s, or for pai, %s"
                    .formatted(PriorityScale.TI_ONE.range(), PriorityScale.PAI.range()));
        }
        return Map.copyOf(byVendor);
    }

    /** Cuts the path at its first unknown key, and takes out the value that a message quotes. */
    private static Problem withoutText(Problem problem) {
        Matcher known = KNOWN_PATH.matcher(problem.path());
        String message = problem.message()
                .replaceFirst("^duplicate name \".*\"", "duplicate name")
                .replaceFirst("^duplicate key; \".*\"", "duplicate key; it")
                .replaceFirst(", found \".*\"", ", found text")
                .replaceFirst("^\".*\" ", "");
        return new Problem(problem.file(), problem.line(), known.lookingAt() ? known.group() : "", message);
    }

    private static Problem unparsed(Problem problem) {
        String message = problem.message().equals("is empty")
                ? "is empty; for no tokens at all, write tokens: []"
                : "is not valid YAML or JSON; indent with spaces, and put text with punctuation in quotes";
        return new Problem(problem.file(), problem.line(), "", message);
    }
}
