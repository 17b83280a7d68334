package dev.docket.format.access;

import dev.docket.document.BadValue;
import dev.docket.document.Field;
import dev.docket.document.Fields;
import dev.docket.document.Findings;
import dev.docket.document.Input;
import dev.docket.document.Keys;
import dev.docket.document.UniqueNames;
import dev.docket.format.access.TokensReader.Reads;
import dev.docket.model.Grant.Role;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;

/** Reads the file of {@code --oidc}. */
public final class SignOnReader {
    private static final Keys FILE = new Keys(
                    "issuer", "clientId", "clientSecretFile", "audience", "scopes", "url", "caFile", "claims", "roles")
            .advising("(client_?)?secret", "put the secret in a file of its own, and name that in clientSecretFile");
    private static final Keys CLAIMS = new Keys("user", "roles", "tenant");
    private static final Keys ENTRY = new Keys("value", "role", "tenant", "reads", "kinds", "highestPriority");

    private SignOnReader() {}

    /** Throws {@link BadInput} with every mistake. The files that it names are relative to its own folder. */
    public static SignOnSettings read(Path file) {
        var findings = new Findings();
        Field root = Field.root(Input.of(file), findings);
        findings.throwIfErrors();
        Fields fields = root.fields(FILE);
        String clientId = fields.get("clientId").required().text("");
        var settings = new SignOnSettings(
                fields.get("issuer").required().as(SignOnReader::issuer, URI.create("")),
                clientId,
                fields.get("clientSecretFile").as(name -> beside(file, name)),
                audience(fields.get("audience"), clientId),
                namesOr(fields.get("scopes"), "profile"),
                fields.get("url").as(text -> url(text.replaceFirst("/+$", ""))),
                fields.get("caFile").as(name -> beside(file, name)),
                mapping(fields.get("claims"), fields.get("roles")));
        findings.throwIfErrors();
        return settings;
    }

    private static ClaimMapping mapping(Field claimsField, Field roles) {
        Fields claims = claimsField.fields(CLAIMS);
        claimsField.refuseBlanks();
        String tenantClaim = claims.get("tenant").text();
        if (roles.items().isEmpty()) {
            roles.error("needs at least one entry, such as {value: docket-admins, role: admin}");
        }
        var values = new UniqueNames("value");
        return new ClaimMapping(
                namesOr(claims.get("user"), "sub"),
                namesOr(claims.get("roles"), "groups"),
                tenantClaim,
                roles.each(item -> entry(item, values, tenantClaim != null)));
    }

    private static ClaimMapping.Entry entry(Field item, UniqueNames values, boolean hasTenantClaim) {
        Fields entry = item.fields(ENTRY);
        if (item.isMapping()) {
            item.refuseBlanks();
        }
        // A role that cannot be read stands for the one to which every limit applies, so that no more errors follow.
        Role role = entry.get("role").required().as(TokensReader.ROLE, Role.SUBMITTER);
        for (String limit : List.of("kinds", "highestPriority")) {
            if (role != Role.SUBMITTER && !entry.get(limit).isAbsent()) {
                entry.get(limit).error("limits only a submitter");
            }
        }
        String tenant = entry.get("tenant").text();
        boolean hasTenant = tenant == null ? hasTenantClaim && role != Role.ADMIN : !tenant.equals(ClaimMapping.ANY);
        Reads reads =
                entry.get("reads").as(TokensReader.READS, role == Role.READER && hasTenant ? Reads.TENANT : Reads.ALL);
        if (role == Role.ADMIN && (hasTenant || reads == Reads.TENANT)) {
            entry.get(hasTenant ? "tenant" : "reads").error("cannot limit an admin");
        } else if (reads == Reads.TENANT && !hasTenant) {
            entry.get("reads").error("needs a tenant, from the entry or from claims.tenant");
        }
        return new ClaimMapping.Entry(
                values.read(entry.get("value")),
                role,
                tenant,
                reads == Reads.TENANT,
                TokensReader.kinds(entry.get("kinds")),
                TokensReader.highestPriority(entry.get("highestPriority")));
    }

    private static List<String> audience(Field field, String clientId) {
        List<String> audience = namesOr(field, clientId);
        // Quarkus would take this word to mean that the audience is not to be checked.
        if (audience.contains("any")) {
            field.error("cannot be \"any\"; name the audience of the tokens that are meant for Docket");
        }
        return audience;
    }

    private static List<String> namesOr(Field field, String otherwise) {
        List<String> names = field.names();
        return names.isEmpty() ? List.of(otherwise) : names;
    }

    private static URI issuer(String text) {
        if (text.contains("/.well-known/")) {
            throw new BadValue("is the provider's description; leave out the part from /.well-known/");
        }
        return url(text);
    }

    private static URI url(String text) {
        var wrong = new BadValue("is not an http or https URL without a user, query or fragment");
        try {
            URI url = new URI(text);
            if (!text.matches("https?://[^@?#]+") || url.getHost() == null) {
                throw wrong;
            }
            return url;
        } catch (URISyntaxException e) {
            throw wrong;
        }
    }

    private static Path beside(Path file, String name) {
        try {
            return file.resolveSibling(name);
        } catch (InvalidPathException e) {
            throw new BadValue("is not a file's name");
        }
    }
}
