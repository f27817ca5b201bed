package io.colonnade.planner.keyed;

import io.colonnade.planner.plan.Relation;
import io.colonnade.storage.table.TableSnapshot;
import org.jspecify.annotations.Nullable;

/** Rows that an earlier part of the statement has made, which a plan reads as a table. */
public interface HeldRelation extends Relation {
    TableSnapshot snapshot();

    /** The rows, or null if they do not fit in one batch. */
    @Nullable
    Rows asOneBatch();
}
