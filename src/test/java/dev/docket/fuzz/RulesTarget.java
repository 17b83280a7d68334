package dev.docket.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.docket.engine.check.Review;
import dev.docket.engine.drl.Block;
import dev.docket.engine.drl.DrlFile;
import dev.docket.model.RuleError;
import java.util.ArrayList;
import java.util.List;

/** The checks that read DRL before Drools does find mistakes in any text, and never fail themselves. */
public final class RulesTarget {

    private RulesTarget() {}

    public static void fuzzerTestOneInput(byte[] bytes) {

        List<Block> blocks = new DrlFile("in", new String(bytes, UTF_8).replace('\r', '\n')).blocks();
        var review = new Review(blocks);
        for (Block block : blocks) {
            List<RuleError> errors = new ArrayList<>(review.obstacles(block));
            if (errors.isEmpty()) {
                errors.addAll(review.diagnose(block));
                errors.addAll(review.silentMistakes(block));
            }
            for (RuleError error : errors) {
                assertThat(error.line()).isPositive();
                error.toString().lines().forEach(Readings::requirePrintable);
            }
        }
    }
}
