package dev.docket.facts;

import dev.docket.model.DeviceType;
import dev.docket.model.Dimension;
import dev.docket.model.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A quota's guarantee or its max. Only the amounts that it names count. */
public final class Amounts {
    final String word;
    final Map<Dimension, Long> named;

    Amounts(String word, Map<Dimension, Long> named) {
        this.word = word;
        this.named = named;
    }

    public boolean isEmpty() {
        return named.isEmpty();
    }

    /** In cores, bytes or devices, by a key as the policy has it; {@code otherwise} if it is not named. */
    public double of(String key, double otherwise) {
        DeviceType wanted = new DeviceType(key);
        return named.entrySet().stream()
                .filter(amount -> wanted.equals(new DeviceType(amount.getKey().word())))
                .mapToDouble(amount -> amount.getKey().inWholeUnits((double) amount.getValue()))
                .findFirst()
                .orElse(otherwise);
    }

    /** Such as "48 A100 and 64 cpu". */
    @Override
    public String toString() {
        List<String> each = new ArrayList<>();
        named.forEach((what, amount) ->
                each.add(BigDecimal.valueOf(what.inWholeUnits((double) amount))
                                .stripTrailingZeros()
                                .toPlainString() + " " + what.word()));
        return each.isEmpty() ? "none" : Text.list(each, "and");
    }
}
