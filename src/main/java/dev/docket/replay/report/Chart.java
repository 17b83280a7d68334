package dev.docket.replay.report;

import dev.docket.model.Text;
import java.util.List;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The axes of a set of small SVG charts. Each has one run as a line over the baseline as an area, so none needs colour.
 *
 * @param top the value at the upper edge
 */
record Chart(int width, List<Tick> ticks, double top, DoubleFunction<String> valueLabel) {
    private static final int LEFT = 46;
    private static final int RIGHT = 14;
    private static final int TOP = 8;
    private static final int BOTTOM = 118;
    private static final int HEIGHT = 138;

    /** {@code at} runs from 0 at the left edge to 1 at the right. */
    record Tick(double at, String label) {}

    /** The least round number from {@code value} up whose half is a whole number too. */
    static double roundUp(double value) {
        for (double power = 1; ; power *= 10) {
            for (int step : new int[] {2, 4, 6, 8, 10, 12, 16}) {
                if (step * power >= value) {
                    return step * power;
                }
            }
        }
    }

    /** The values are evenly spaced from edge to edge. */
    void draw(Html html, String description, double[] baseline, double[] run, @Nullable Tick mark) {
        html.add("<svg viewBox=\"0 0 %s %s\" role=\"img\" aria-label=\"%s\">", width, HEIGHT, description);
        html.add("<path class=\"area\" d=\"M%s %sL%sV%sz\"/>", LEFT, BOTTOM, points(baseline), BOTTOM);
        for (double value : new double[] {0, top / 2, top}) {
            html.add(
                    "<path class=\"grid\" d=\"M%s %sH%s\"/><text x=\"%s\" y=\"%s\" dy=\"4\" text-anchor=\"end\">%s</text>",
                    LEFT, y(value), x(1), LEFT - 6, y(value), valueLabel.apply(value));
        }
        for (Tick tick : ticks) {
            html.add(
                    "<path class=\"grid\" d=\"M%s %sv4\"/><text x=\"%s\" y=\"%s\" text-anchor=\"middle\">%s</text>",
                    x(tick.at()), BOTTOM, x(tick.at()), HEIGHT - 3, tick.label());
        }
        if (mark != null) {
            html.add(
                    "<path class=\"mark\" d=\"M%s %sV%s\"><title>%s</title></path>",
                    x(mark.at()), TOP, BOTTOM, mark.label());
        }
        html.add("<path class=\"line\" d=\"M%s\"/></svg>", points(run));
    }

    private String points(double[] values) {
        var points = new StringBuilder();
        for (int i = 0; i < values.length; i++) {
            boolean onALevel =
                    i > 0 && i < values.length - 1 && values[i] == values[i - 1] && values[i] == values[i + 1];
            if (!onALevel) {
                points.append(x((double) i / (values.length - 1)))
                        .append(' ')
                        .append(y(values[i]))
                        .append(' ');
            }
        }
        return points.toString().strip();
    }

    private String x(double at) {
        return Text.decimal(LEFT + at * (width - LEFT - RIGHT), 1);
    }

    private String y(double value) {
        return Text.decimal(BOTTOM - value / top * (BOTTOM - TOP), 1);
    }
}
