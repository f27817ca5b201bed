package io.colonnade.planner.session;

import io.colonnade.planner.types.SqlType;
import org.jspecify.annotations.Nullable;

/** The parameters of one entry of a batch, as {@link Session#execute} takes them. */
public record ParameterRow(
        @Nullable SqlType[] types, @Nullable Object[] values) {}
