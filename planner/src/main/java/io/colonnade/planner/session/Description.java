package io.colonnade.planner.session;

import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.types.SqlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement takes and gives. It has no columns if it gives no rows. */
public record Description(
        List<SqlType> parameterTypes, @Nullable List<OutputColumn> columns) {}
