package dev.docket.engine.compile;

import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.Token;
import org.jspecify.annotations.Nullable;

/**
 * What one stage of the build has against a block, in that stage's own words.
 *
 * @param block null if the stage does not say which
 * @param token null if it does not say where
 */
record Complaint(
        Stage stage, @Nullable Block block, @Nullable Token token, String text) {
    enum Stage {
        PARSER,
        DROOLS,
        JAVA,
        GUARD
    }

    static Complaint thrown(Throwable thrown) {
        Throwable cause = thrown;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        String text =
                cause instanceof StackOverflowError ? "it is nested too deeply" : String.valueOf(cause.getMessage());
        return new Complaint(Stage.DROOLS, null, null, text);
    }

    /** The parser notices a mistake only some way past it. */
    boolean isExact() {
        return token != null && stage != Stage.PARSER;
    }

    Complaint about(Block culprit) {
        return new Complaint(stage, culprit, null, text);
    }
}
