package dev.docket.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.format.access.TokensReader;
import dev.docket.model.BadInput;

/** No error in a file of tokens repeats the token of the sample, wherever that has ended up. */
public final class TokensTarget {

    private TokensTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {

        Readings.unlessRefused(() -> {
            try {
                return TokensReader.read(Readings.input(bytes));
            } catch (BadInput refusal) {
                assertThat(refusal).hasMessageNotContaining("sesame");
                throw refusal;
            }
        });
    }
}
