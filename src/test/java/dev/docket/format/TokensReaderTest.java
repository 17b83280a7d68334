package dev.docket.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.docket.document.Input;
import dev.docket.format.access.Secret;
import dev.docket.format.access.TokensReader;
import dev.docket.model.BadInput;
import dev.docket.model.Grant;
import dev.docket.model.Kind;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TokensReaderTest {
    private static final String TOKEN = "open-sesame-0123456789";
    // From sha256sum.
    private static final String SHA256 = "9112d278a91be5e2d5ff9a44515f73e03efeb10da5bd9b7dbedceacc969ce6b0";

    @Test
    void readsATokenInClearOrAsItsHash() {
        var expected = Map.of(
                Secret.of(TOKEN), new Grant("a", Grant.Role.SUBMITTER, "vision", Set.of(Kind.NOTEBOOK), Map.of()));

        assertThat(read("tokens: [{name: a, role: submitter, token: $T, tenant: vision, kinds: notebook}]"))
                .isEqualTo(expected);
        assertThat(read("""
                {"tokens": [{"name": "a", "role": "Submitter", "sha256": "$H", "tenant": "vision", "kinds": ["notebook"]}]}
                """)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"3 | 3 | 3", "0 | 0 |", "P3 | 3 |", "{ti-one: P2, pai: 7} | 2 | 7", "{pai: 9} | | 9"})
    void aHighestPriorityHoldsOnTheScalesThatItFits(String written, Integer tiOne, Integer pai) {
        Map<String, Integer> highest = read("tokens: [{name: a, role: submitter, token: $T, highestPriority: " + written
                        + "}]")
                .get(Secret.of(TOKEN))
                .highestPriority();

        assertThat(highest.get("ti-one")).isEqualTo(tiOne);
        assertThat(highest.get("pai")).isEqualTo(pai);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {name: a, role: submiter, token: $T}                            | tokens[0].role: is not one of reader, submitter, admin; did you mean submitter?
            {name: a, role: submitter, token: $T, tennant: x}               | tokens[0]: unknown key; did you mean tenant?
            {name: a, token: $T}                                            | tokens[0].role: is required
            {name: a, role: admin}                                          | needs either token or sha256
            {name: a, role: admin, token: $T, sha256: $H}                   | needs either token or sha256
            {name: a, role: admin, token: sesame}                           | tokens[0].token: will not do; a token is 16 to
            {name: a, role: admin, sha256: $T}                              | is not a SHA-256
            {name: a, role: admin, token: $T, tenant: x}                    | tokens[0].tenant: cannot limit an admin
            {name: a, role: reader, token: $T, kinds: [task]}               | tokens[0].kinds: limits only a submitter
            {name: a, role: submitter, token: $T, reads: tenant}            | tokens[0].reads: needs the entry to name its tenant
            {name: a, role: submitter, token: $T, tenant: }                 | tokens[0].tenant: has no value
            {name: a, role: submitter, token: $T, tenant: ""}               | tokens[0].tenant: has no value
            {name: a, role: submitter, token: $T, kinds: []}                | tokens[0].kinds: is empty
            {name: a, role: submitter, token: $T, highestPriority: 10}      | needs a priority for ti-one
            {name: a, role: submitter, token: $T, highestPriority: {}}      | needs a priority for ti-one
            {name: a, role: submitter, token: $T, highestPriority: {pai: P3}} | highestPriority.pai: is not on this scale
            {name: a, role: admin, token: $T}, {name: b, role: reader, sha256: $H} | has the same token as the entry on line 2
            {name: $T, role: admin, token: $T}, {name: $T}                  | tokens[1].name: duplicate name
            {name: a, role: $T, kinds: [$T], highestPriority: {$T: $T}}     | unknown key
            {name: a, role: admin, token:$T}                                | a key ends with
            {$T: admin, $T: reader}                                         | unknown key
            {name: a, role: admin, $T}                                      | has no value
            $T                                                              | tokens[0]: expected keys and values
            {name: a, role: admin, token: *$T}                              | is not valid YAML or JSON
            {name: a, role: admin, token: @$T}                              | is not valid YAML or JSON
            """)
    void namesTheLineOfAMistakeAndNeverTheToken(String entries, String message) {
        assertThatThrownBy(() -> read("\ntokens: [" + entries + "]"))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll("tokens.yaml:2", message)
                .hasMessageNotContainingAny("sesame", SHA256);
    }

    private static Map<Secret, Grant> read(String text) {
        return TokensReader.read(new Input(
                "tokens.yaml", text.replace("$T", TOKEN).replace("$H", SHA256).getBytes(UTF_8)));
    }
}
