package io.colonnade.planner.keyed;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.resource.Cancellation;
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

        @Override
        void explain(List<String> indexNames) {
            requireNonNull(shared.definition).explain(indexNames);
            super.explain(indexNames);
        }
    }

    /** Runs all the rounds at once. A long recursion goes to the executor, which runs only those that are read. */
    static final class Recursion extends Step {
        private static final int MOST_ROUNDS = 64;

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
            for (int number = 0; number < MOST_ROUNDS; number++) {
                Cancellation.checkCurrent();
                Rows rows = (number == 0 ? seed : round).run(ALL);
                rows = rows != null && distinct ? unseen(rows, seen) : rows;
                if (rows == null || !all.add(rows)) {
                    return null;
                } else if (rows.size() == 0) {
                    return all.rows();
                }
                last.rows = rows;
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
    }
}
