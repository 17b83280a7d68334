package dev.docket.state.node;

import dev.docket.model.DeviceType;
import org.jspecify.annotations.Nullable;

/** The queue for one device type, or with a null type the one for jobs without devices. */
public record Lane(int index, @Nullable DeviceType type) {}
