package dev.docket.format;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Dimension;
import dev.docket.model.QuotaSpec;
import dev.docket.model.QuotaUse;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Writes what a quota holds. Amounts are cores, bytes and devices. */
public final class QuotaFormat {
    private static final double BYTES_IN_A_GIBIBYTE = 1 << 30;

    private QuotaFormat() {}

    public static void write(List<QuotaUse> uses, OutputStream out) {
        Json.write(out, /* pretty= */ false, uses, (all, json) -> Json.objects("quotas", all, QuotaFormat::json, json));
    }

    static void json(QuotaUse use, JsonGenerator json) throws IOException {
        QuotaSpec quota = use.quota();
        json.writeStringField("name", quota.name());
        Json.textIfPresent("parent", quota.parent(), json);
        number("weight", quota.weight(), json);
        number("weightedShare", use.share(), json);
        json.writeNumberField("jobs", use.jobs());
        Json.object("used", use.used(), QuotaFormat::amounts, json);
        Json.object("guaranteed", quota.guaranteed(), QuotaFormat::amounts, json);
        Json.object("max", quota.max(), QuotaFormat::amounts, json);
    }

    /** Such as "speech: weighted share 0.25; A100 4 held, 8 guaranteed, max 16". */
    static String line(QuotaUse use) {
        QuotaSpec quota = use.quota();
        StringJoiner line = new StringJoiner("; ");
        line.add(quota.name() + ": weighted share " + plain(use.share(), 4)
                + (quota.guaranteed().isEmpty() ? ", no guarantee" : ""));
        use.used().forEach((dimension, held) -> {
            Long guaranteed = quota.guaranteed().get(dimension);
            Long max = quota.max().get(dimension);
            if (guaranteed != null || max != null) {
                line.add(dimension.word() + " " + text(dimension, held) + " held"
                        + (guaranteed == null ? "" : ", " + text(dimension, (double) guaranteed) + " guaranteed")
                        + (max == null ? "" : ", max " + text(dimension, (double) max)));
            }
        });
        return line.toString();
    }

    private static void amounts(Map<Dimension, ? extends Number> amounts, JsonGenerator json) throws IOException {
        for (Map.Entry<Dimension, ? extends Number> amount : amounts.entrySet()) {
            number(
                    amount.getKey().word(),
                    amount.getKey().inWholeUnits(amount.getValue().doubleValue()),
                    json);
        }
    }

    private static void number(String name, double value, JsonGenerator json) throws IOException {
        json.writeFieldName(name);
        json.writeNumber(plain(value, 9));
    }

    private static String text(Dimension dimension, double amount) {
        return dimension.equals(Dimension.MEMORY)
                ? plain(amount / BYTES_IN_A_GIBIBYTE, 2) + "Gi"
                : plain(dimension.inWholeUnits(amount), 4);
    }

    private static String plain(double value, int decimals) {
        return BigDecimal.valueOf(value)
                .setScale(decimals, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }
}
