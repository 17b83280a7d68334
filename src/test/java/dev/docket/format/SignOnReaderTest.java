package dev.docket.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.docket.api.Json;
import dev.docket.format.access.ClaimMapping;
import dev.docket.format.access.SignOnReader;
import dev.docket.format.access.SignOnSettings;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import dev.docket.model.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class SignOnReaderTest {
    private static final String CLIENT = "issuer: https://login.example/realm\nclientId: docket\n";
    private static final String MAPPING = """
            claims:
              user: [email, sub]
              roles: [groups, realm_access.roles, resource_access.docket.lab.roles, "https://lab.example/roles"]
              tenant: org.team
            roles:
              - {value: viewers, role: reader}
              - {value: auditors, role: reader, tenant: "*"}
              - {value: vision, role: submitter, tenant: vision, reads: tenant}
              - {value: staff, role: submitter}
              - {value: ops, role: admin}
            """;

    @TempDir
    private Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {sub: u, groups: [ops], org: {team: [a, b]}}                  | u admin null false
            {sub: u, email: e, groups: auditors, org: {team: a}}          | e reader null false
            {sub: u, realm_access: {roles: [viewers]}, org: {team: [a]}}  | u reader a true
            {sub: u, resource_access: {docket.lab: {roles: [ops]}}}       | u admin null false
            {sub: u, "https://lab.example/roles": [staff], org.team: 7}   | u submitter 7 false
            {sub: u, groups: [viewers, ops, staff]}                       | u admin null false
            {sub: u, groups: [auditors, viewers], org: {team: a}}         | u reader a true
            {sub: u, groups: [staff, vision, auditors]}                   | u submitter vision true
            {sub: u, groups: [viewers], org: {team: "*"}}                 | u reader * true
            """)
    void theFirstEntryWithTheHighestRoleDecides(String claims, String expected) throws Exception {
        Grant grant = grantOf(MAPPING, claims);

        assertThat("%s %s %s %s"
                        .formatted(grant.user(), grant.role().word(), grant.tenant(), grant.readsOnlyItsTenant()))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {sub: u}                                          | has nothing in the claim "groups"
            {sub: u, groups: [admin, OPS, "*", {ops: 1}]}     | No role is given to "admin"
            {sub: u, _claim_names: {groups: src1}}            | out of the token for its size
            {sub: u, groups: [viewers]}                       | the claim "org.team" of "u" has none
            {sub: u, groups: [viewers], org: {team: " "}}     | has none
            {sub: u, groups: [staff], org: {team: [a, b]}}    | exactly one tenant
            {sub: "", groups: [ops]}                          | names no user
            """)
    void claimsThatAreNotClearGrantNothing(String claims, String words) {
        assertThatThrownBy(() -> grantOf(MAPPING, claims))
                .isInstanceOf(ClaimMapping.NotGranted.class)
                .hasMessageContaining(words);
    }

    @Test
    void anEntryCanBeForEverybodyAndCarriesASubmittersLimits() throws Exception {
        assertThat(grantOf("roles: [{value: '*', role: submitter, kinds: [task], highestPriority: P3}]", "{sub: u}"))
                .isEqualTo(new Grant("u", Grant.Role.SUBMITTER, null, Set.of(Kind.TASK), Map.of("ti-one", 3)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            scopes: [email]                                      | roles: needs at least one entry
            clientSecret: hush                                   | name that in clientSecretFile
            url: docket.example                                  | url: "docket.example" is not an http
            audience: any                                        | audience: cannot be "any"
            claims: {tenant: }                                   | claims.tenant: has no value
            roles: [{value: a, role: reader, tenant: ""}]        | roles[0].tenant: has no value
            roles: [{role: admin}]                               | value: is required
            roles: [{value: a, role: owner}]                     | roles[0].role
            roles: [{value: a, role: admin, tenant: t}]          | cannot limit an admin
            roles: [{value: a, role: submitter, reads: tenant}]  | needs a tenant
            roles: [{value: a, role: reader, kinds: [task]}]     | limits only a submitter
            roles: [{value: a, role: reader}, {value: a, role: admin}] | duplicate value
            """)
    void refuses(String line, String words) {
        assertThatThrownBy(() -> read(CLIENT + line))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(words)
                .hasMessageNotContaining("hush");
    }

    @Test
    void readsTheExamplesOfTheManual() throws IOException {
        List<String> examples = Pattern.compile("(?s)```yaml\n(issuer:.*?)```")
                .matcher(Files.readString(Path.of("docs/server/sign-on.md")))
                .results()
                .map(example -> example.group(1))
                .toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            assertThat(read(example).clientSecretFile()).isEqualTo(folder.resolve("client-secret"));
        }
    }

    private Grant grantOf(String mapping, String claims) throws IOException, ClaimMapping.NotGranted {
        return read(CLIENT + mapping).mapping().grantOf(Json.convert(new Yaml().load(claims), JsonNode.class));
    }

    private SignOnSettings read(String text) throws IOException {
        return SignOnReader.read(Files.writeString(folder.resolve("oidc.yaml"), text));
    }
}
