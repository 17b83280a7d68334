package dev.docket.trace;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/**
 * How a trace writes its times, so that results can be written the same way.
 *
 * @param dates false for seconds, which count from {@link Instant#EPOCH}
 * @param offset that of the dates; null if they have none, and so were read as UTC
 */
public record TimeScale(boolean dates, @Nullable ZoneOffset offset) {
    public static final TimeScale SECONDS = new TimeScale(false, null);

    public String write(Instant time) {
        if (!dates) {
            return BigDecimal.valueOf(time.toEpochMilli(), 3)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return offset == null
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC))
                : DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(time.atOffset(offset));
    }
}
