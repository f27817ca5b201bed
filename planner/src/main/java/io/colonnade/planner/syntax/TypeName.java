package io.colonnade.planner.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A type as written. The standard's spellings arrive under PostgreSQL's internal names (int2, int4, int8, float4,
 * float8, numeric, bool, varchar, bpchar, time, timetz, timestamp, timestamptz), and a bare CHAR is bpchar(1).
 *
 * @param intervalFields such as {@code "day"} or {@code "day to second"}
 */
public record TypeName(
        QualifiedName name,
        List<Integer> modifiers,
        @Nullable String intervalFields,
        boolean array) {}
