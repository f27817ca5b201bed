package io.colonnade.planner.keyed;

import io.colonnade.error.SqlError;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The steps of a WITH that is recursive or is read more than once. */
final class WithSteps {
    private WithSteps() {}

    /** A definition's rows, found when they are first read; or, without a definition, a recursion's last round. */
    static final class Shared {
        private final @Nullable Step definition;
        private @Nullable Rows rows;

        Shared(@Nullable Step definition) {
            this.definition = definition;
        }
    }

    static final class Read extends Step {
        private final Shared shared;

        Read(Shared shared, List<Column> layout) {
            super(layout);
            this.shared = shared;
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            if (shared.rows == null && shared.definition != null) {
                shared.rows = shared.definition.run(ALL);
            }
            return shared.rows;
        }

        @Override
        void explain(List<String> indexNames) {
            if (shared.definition != null) {
                shared.definition.explain(indexNames);
            }
        }
    }

    /** Gives the body's rows, and forgets the definition's afterwards. */
    static final class Scope extends Step.Unary {
        private final Shared shared;

        Scope(Shared shared, Step body) {
            super(body, body.layout);
            this.shared = shared;
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            try {
                return input.run(wanted);
            } finally {
                shared.rows = null;
            }
        }
    }

    /** Runs every round. The executor runs only those that are read, so it gets whatever fails or keeps growing. */
    static final class Recursion extends Step {
        private static final int MOST_BYTES = 1 << 18;

        private final Step seed;
        private final Step round;
        private final Shared last;
        private final boolean distinct;

        Recursion(Plan.Recursion plan, Step seed, Step round, Shared last) {
            super(plan.outputs());
            this.seed = seed;
            this.round = round;
            this.last = last;
            this.distinct = plan.distinct();
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            try {
                return allRounds();
            } catch (SqlError e) {
                Cancellation.checkCurrent();
                return null;
            } finally {
                last.rows = null;
            }
        }

        @Override
        void explain(List<String> indexNames) {
            seed.explain(indexNames);
            round.explain(indexNames);
        }

        private @Nullable Rows allRounds() {
            GatheredRows all = new GatheredRows(layout);
            Set<Object> seen = new HashSet<>();
            long bytes = 0;
            for (Rows rows = seed.run(ALL); rows != null; rows = round.run(ALL)) {
                Cancellation.checkCurrent();
                Rows fresh = distinct ? unseen(rows, seen) : rows;
                if (fresh.size() == 0) {
                    return all.rows();
                }
                bytes += footprint(fresh);
                if (bytes > MOST_BYTES || !all.add(fresh)) {
                    return null;
                }
                last.rows = fresh;
            }
            return null;
        }

        private Rows unseen(Rows rows, Set<Object> seen) {
            int[] kept = new int[rows.size()];
            int count = 0;
            for (int row = 0; row < rows.size(); row++) {
                if (seen.add(rows.keyOf(row, layout, layout))) {
                    kept[count++] = row;
                }
            }
            return count == rows.size() ? rows : rows.pick(kept, count);
        }

        private long footprint(Batch rows) {
            long bytes = 0;
            for (int i = 0; i < layout.size(); i++) {
                bytes += rows.column(i).flatFootprint();
            }
            return bytes;
        }
    }
}
