package dev.docket.output;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.docket.model.Dimension;
import dev.docket.model.QuotaSpec;
import dev.docket.model.QuotaUse;
import dev.docket.model.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;

/** Writes what a quota holds. Amounts are cores, bytes and devices. */
public final class QuotaJson {
    private QuotaJson() {}

    public static void write(List<QuotaUse> uses, OutputStream out) {
        Json.write(out, /* pretty= */ false, uses, (all, json) -> Json.objects("quotas", all, QuotaJson::json, json));
    }

    static void json(QuotaUse use, JsonGenerator json) throws IOException {
        QuotaSpec quota = use.quota();
        json.writeStringField("name", quota.name());
        Json.textIfPresent("parent", quota.parent(), json);
        number("weight", quota.weight(), json);
        number("weightedShare", use.weightedShare(), json);
        json.writeNumberField("jobs", use.jobs());
        Json.object("used", use.used(), QuotaJson::amounts, json);
        Json.object("guaranteed", quota.guaranteed(), QuotaJson::amounts, json);
        Json.object("max", quota.max(), QuotaJson::amounts, json);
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
        json.writeNumber(Text.decimal(value, 9));
    }
}
