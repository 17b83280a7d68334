package dev.docket.replay.report;

import dev.docket.model.Printable;
import org.apache.commons.text.StringEscapeUtils;

/** A page being written. Markup comes from templates in the code, and every value that fills one is escaped. */
final class Html {
    private final StringBuilder page = new StringBuilder();

    /** The template has a {@code %s} for each value, in text or between double quotes. */
    @SuppressWarnings("AnnotateFormatMethod") // The values are escaped first, so all are strings.
    void add(String template, Object... values) {
        Object[] escaped = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            escaped[i] = StringEscapeUtils.escapeHtml4(Printable.of(values[i].toString()));
        }
        page.append(values.length == 0 ? template : template.formatted(escaped)).append('\n');
    }

    @Override
    public String toString() {
        return page.toString();
    }
}
