package dev.docket.api;

import dev.docket.model.DeviceSelection;
import dev.docket.model.DeviceType;
import dev.docket.model.Resources;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Doc("What each replica asks for.")
public record ResourcesBody(
        @Doc(value = "Cores, as in 8 or 500m.", schema = Doc.AMOUNT) @Nullable BigDecimal cpu,

        @Doc(value = "As in 32Gi. A bare number is bytes.", schema = Doc.AMOUNT) @Nullable String memory,

        @Doc(value = "A whole number, or a share of one device such as 0.25.", schema = "minimum: 0") @Nullable BigDecimal devices,

        @Doc("The types that the replica accepts. Default: any.") @Nullable List<String> deviceTypes,

        @Doc(value = "As in 10Gi: a share of any one device that states so much memory.", schema = Doc.AMOUNT) @Nullable String deviceMemory,

        @Doc(
                value = "A slice of one device: an Ascend vNPU template or a MIG profile.",
                schema = "examples: [vir02, vir04, vir08, vir16, 1g.10gb, 3g.40gb]")
        @Nullable String virtual,

        @Doc(value = "How much the replica takes of the node's counters.", schema = Doc.AMOUNTS) @Nullable Map<String, Long> counters,

        @Doc("What the replica's devices must be like, and its peripherals.") @Nullable List<Request> requests,

        @Doc("Attributes in which what the requests get must agree.") @Nullable List<Match> matchAttributes) {

    @Doc(name = "DeviceRequest", value = "So many whole devices, or peripherals, with some attributes.")
    public record Request(
            @Doc("By which matchAttributes names it. Default: its position, from 0.") @Nullable String name,

            @Doc(value = "How many devices.", schema = "minimum: 0") @Nullable Integer devices,

            @Doc(value = "How many peripherals, in place of devices.", schema = "minimum: 0") @Nullable Integer peripherals,

            @Doc("What each must have.") @Nullable Map<String, String> attributes) {
        static Request of(DeviceSelection.Request request) {
            return new Request(
                    request.name(),
                    request.peripheral() ? null : request.count(),
                    request.peripheral() ? request.count() : null,
                    LeftOut.ifEqual(request.attributes(), Map.of()));
        }
    }

    @Doc(name = "AttributeMatch", value = "An attribute that must have one value on all that some requests get.")
    public record Match(
            @Doc("Its name.") String attribute,

            @Doc("The names of the requests. Default: all.") @Nullable List<String> requests) {
        static Match of(DeviceSelection.Match match) {
            return new Match(match.attribute(), LeftOut.ifEmpty(match.requests(), name -> name));
        }
    }

    private static final List<String> BYTE_UNITS = List.of("", "Ki", "Mi", "Gi", "Ti", "Pi");

    static ResourcesBody of(Resources asked) {
        return new ResourcesBody(
                asked.milliCpu() == 0 ? null : fromThousandths(asked.milliCpu()),
                asked.memory() == 0 ? null : inLargestUnit(asked.memory()),
                (asked.wantsDevices() || asked.virtual() != null) && asked.deviceMemory() == 0
                        ? fromThousandths(asked.milliDevices())
                        : null,
                LeftOut.ifEmpty(asked.deviceTypes(), DeviceType::name),
                asked.deviceMemory() == 0 ? null : inLargestUnit(asked.deviceMemory()),
                asked.virtual(),
                LeftOut.ifEqual(asked.counters(), Map.of()),
                LeftOut.ifEmpty(asked.selection().requests(), Request::of),
                LeftOut.ifEmpty(asked.selection().matches(), Match::of));
    }

    static BigDecimal fromThousandths(long amount) {
        return BigDecimal.valueOf(amount, 3).stripTrailingZeros();
    }

    public static String inLargestUnit(long bytes) {
        int unit = bytes == 0 ? 0 : Math.min(BYTE_UNITS.size() - 1, Long.numberOfTrailingZeros(bytes) / 10);
        return (bytes >> (10 * unit)) + BYTE_UNITS.get(unit);
    }
}
