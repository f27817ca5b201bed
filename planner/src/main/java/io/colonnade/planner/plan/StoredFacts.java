package io.colonnade.planner.plan;

import static java.util.Objects.requireNonNull;

import io.colonnade.storage.encoding.RowOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the statistics of a plan's tables prove about its columns, for the rows that this statement sees. */
public final class StoredFacts {
    /** {@code optional} if an outer join on the way may put NULL in the value's place. */
    private record Origin(Plan.Scan scan, int ordinal, boolean optional) {}

    private final Map<@Nullable Column, Origin> origins = new HashMap<>();
    private final Set<Column> neverNullInFiles = new HashSet<>();
    private final StatementContext context;

    public StoredFacts(Plan plan, StatementContext context) {
        this.context = context;
        visit(plan, false);
    }

    private void visit(Plan plan, boolean optional) {
        if (plan instanceof Plan.Scan scan) {
            for (int i = 0; i < scan.outputs().size(); i++) {
                origins.put(
                        scan.outputs().get(i), new Origin(scan, scan.ordinals().get(i), optional));
            }
        } else if (plan instanceof Plan.FileScan scan && !optional) {
            for (int i = 0; i < scan.outputs().size(); i++) {
                if (scan.file().isNeverNull(scan.ordinals().get(i))) {
                    neverNullInFiles.add(scan.outputs().get(i));
                }
            }
        } else if (plan instanceof Plan.Join join) {
            visit(join.left(), optional || join.kind().keepsUnmatchedRight());
            visit(join.right(), optional || join.kind().keepsUnmatchedLeft());
        } else if (plan instanceof Plan.With with) {
            // A definition's columns reach the body under other names, or once for each reader.
            visit(with.body(), optional);
        } else if (plan instanceof Plan.Unary unary) {
            visit(unary.input(), optional);
            if (plan instanceof Plan.Project project) {
                followRenames(project);
            }
        }
    }

    private void followRenames(Plan.Project project) {
        for (int i = 0; i < project.outputs().size(); i++) {
            Origin origin = origins.get(
                    Exprs.withoutRelabeling(project.expressions().get(i)) instanceof Column column ? column : null);
            if (origin != null) {
                origins.put(project.outputs().get(i), origin);
            }
        }
    }

    /** The stored column that this one passes on unchanged, if there is one. */
    public @Nullable StoredColumn stored(Column column) {
        Origin origin = origins.get(column);
        return origin == null ? null : new StoredColumn(context.snapshot(origin.scan.relation()), origin.ordinal);
    }

    public boolean isNeverNull(Column column) {
        Origin origin = origins.get(column);
        return origin == null
                ? neverNullInFiles.contains(column)
                : !origin.optional && !requireNonNull(stored(column)).mayHaveNulls();
    }

    /** Whether no two rows of the column's table share a value. Joins may still repeat it. */
    public boolean identifiesRow(Column column) {
        StoredColumn stored = column.type().isPlain() ? stored(column) : null;
        return stored != null && stored.order() == RowOrder.STRICTLY_ASCENDING;
    }

    /** Whether the two columns always come from the same row of one table. */
    public boolean areFromOneRow(Column one, Column other) {
        Origin origin = origins.get(one);
        Origin otherOrigin = origins.get(other);
        return origin != null && otherOrigin != null && origin.scan == otherOrigin.scan;
    }

    /** The keys without those that come from the same table row as a key that identifies it. */
    public List<Column> withoutDependents(List<Column> keys) {
        IdentityHashMap<Plan.Scan, Column> identifiers = new IdentityHashMap<>();
        for (Column key : keys) {
            Origin origin = origins.get(key);
            if (origin != null && !identifiers.containsKey(origin.scan) && identifiesRow(key)) {
                identifiers.put(origin.scan, key);
            }
        }
        List<Column> needed = new ArrayList<>();
        for (Column key : keys) {
            Origin origin = origins.get(key);
            if (origin == null || identifiers.getOrDefault(origin.scan, key) == key) {
                needed.add(key);
            }
        }
        return needed;
    }
}
