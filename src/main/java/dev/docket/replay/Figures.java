package dev.docket.replay;

import dev.docket.model.Text;
import java.math.BigDecimal;
import java.util.Locale;

/** Writes numbers the same way in every locale. */
public final class Figures {
    public static final long SECOND = 1_000;
    public static final long MINUTE = 60 * SECOND;
    public static final long HOUR = 60 * MINUTE;
    public static final long DAY = 24 * HOUR;

    private Figures() {}

    /** In its two largest units, such as "14h 59m"; "-" for NaN. */
    public static String span(double millis) {
        if (Double.isNaN(millis)) {
            return "-";
        }
        if (millis < 10 * SECOND) {
            return Text.decimal(millis / SECOND, millis < SECOND ? 3 : 1) + "s";
        }
        long seconds = Math.round(millis / SECOND);
        long minutes = Math.round(millis / MINUTE);
        if (seconds < 3_600) {
            return pair(seconds, 60, "m", "s");
        }
        return minutes < 1_440 ? pair(minutes, 60, "h", "m") : pair(Math.round(millis / HOUR), 24, "d", "h");
    }

    public static String span(long millis) {
        return span((double) millis);
    }

    private static String pair(long amount, int base, String large, String small) {
        String rest = amount % base == 0 ? "" : amount % base + small;
        return amount < base ? rest : (count(amount / base) + large + " " + rest).strip();
    }

    public static String signedSpan(double millis) {
        return Double.isNaN(millis) || millis == 0 ? span(millis) : (millis < 0 ? "−" : "+") + span(Math.abs(millis));
    }

    public static String percent(double share) {
        return Double.isNaN(share) ? "-" : tenths(100 * share) + "%";
    }

    public static String tenths(double amount) {
        return Double.isNaN(amount) ? "-" : String.format(Locale.ROOT, "%,.1f", amount);
    }

    public static String count(long amount) {
        return String.format(Locale.ROOT, "%,d", amount);
    }

    /** Such as "1 job" and "1,200 jobs". */
    public static String count(long amount, String noun) {
        return count(amount) + " " + noun + (amount == 1 ? "" : "s");
    }

    public static String seconds(double millis) {
        return Text.decimal(millis / SECOND, 3);
    }

    public static String seconds(long millis) {
        return BigDecimal.valueOf(millis, 3).stripTrailingZeros().toPlainString();
    }
}
