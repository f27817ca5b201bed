package io.colonnade.planner.keyed;

import io.colonnade.planner.evaluate.Evaluator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.storage.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The operators that work on rows already fetched. */
final class Steps {
    private Steps() {}

    /** One row of no columns. */
    static final class OneRow extends Step {
        private static final Rows ROW = new Rows(1, new Vector[0]);

        OneRow() {
            super(List.of());
        }

        @Override
        Rows run(int wanted) {
            return ROW;
        }
    }

    static final class Held extends Step {
        private final HeldRelation relation;

        Held(HeldRelation relation, List<Column> layout) {
            super(layout);
            this.relation = relation;
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            return relation.asOneBatch();
        }
    }

    /** The part of a plan beneath its effects. */
    static final class Attempt extends Step.Unary {
        Attempt(Step input) {
            super(input, input.layout);
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            return input.attempt(wanted);
        }
    }

    static final class Filter extends Step.Unary {
        private final Evaluator condition;

        Filter(Step input, Expr condition, StatementContext context) {
            super(input, input.layout);
            this.condition = Evaluator.compile(condition, layout, context);
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            Rows rows = input.run(ALL);
            if (rows == null || rows.size() == 0) {
                return rows;
            }
            int[] kept = new int[rows.size()];
            int count = Math.min(wanted, condition.select(rows, kept));
            return count == rows.size() ? rows : rows.pick(kept, count);
        }
    }

    static final class Project extends Step.Unary {
        private final int[] sources;
        private final @Nullable Evaluator[] evaluators;
        private final boolean identity;

        Project(Step input, List<Column> outputs, List<Expr> expressions, StatementContext context) {
            super(input, outputs);
            sources = new int[outputs.size()];
            evaluators = new Evaluator[sources.length];
            boolean same = sources.length == input.layout.size();
            for (int i = 0; i < sources.length; i++) {
                Expr expr = Exprs.withoutRelabeling(expressions.get(i));
                sources[i] = expr instanceof Column column ? input.layout.indexOf(column) : -1;
                evaluators[i] = sources[i] < 0 ? Evaluator.compile(expr, input.layout, context) : null;
                same &= sources[i] == i;
            }
            identity = same;
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            Rows rows = input.run(wanted);
            if (rows == null || identity || rows.size() == 0) {
                return rows;
            }
            Vector[] columns = new Vector[sources.length];
            for (int i = 0; i < columns.length; i++) {
                Evaluator evaluator = evaluators[i];
                columns[i] = evaluator == null
                        ? rows.column(sources[i])
                        : Rows.copyOf(evaluator.evaluate(rows), layout.get(i).type());
            }
            return new Rows(rows.size(), columns);
        }
    }

    /** Its inputs' columns match by position. */
    static final class Union extends Step.Combining {
        Union(List<Step> inputs, List<Column> layout) {
            super(inputs, layout);
        }

        @Override
        @Nullable
        Rows combine(List<Rows> given) {
            GatheredRows all = new GatheredRows(layout);
            for (Rows rows : given) {
                if (!all.add(rows)) {
                    return null;
                }
            }
            return all.rows();
        }
    }

    static final class Limit extends Step.Unary {
        private final RowExpression offset;
        private final RowExpression count;

        Limit(Step input, Plan.Limit limit, StorageContext context) {
            super(input, input.layout);
            offset = RowExpression.compile(limit.offset(), List.of(), context);
            count = RowExpression.compile(limit.count(), List.of(), context);
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            long skipped = offset.evaluate() instanceof Long given ? Math.min(given, ALL) : 0;
            long taken = count.evaluate() instanceof Long given ? Math.min(given, ALL) : ALL;
            Rows rows = skipped < 0 || taken < 0 ? null : input.run((int) Math.min(ALL, skipped + taken));
            if (rows == null || (skipped == 0 && rows.size() <= taken)) {
                return rows;
            }
            int[] kept = new int[(int) Math.max(0, Math.min(taken, rows.size() - skipped))];
            for (int i = 0; i < kept.length; i++) {
                kept[i] = (int) skipped + i;
            }
            return rows.pick(kept, kept.length);
        }
    }

    static final class Sort extends Step.Unary {
        private final List<SortKey> keys;

        Sort(Step input, List<SortKey> keys) {
            super(input, input.layout);
            this.keys = keys;
        }

        @Override
        @Nullable
        Rows run(int wanted) {
            Rows rows = input.run(ALL);
            if (rows == null || rows.size() < 2) {
                return rows;
            }
            SortedRow[] sorted = new SortedRow[rows.size()];
            for (int row = 0; row < sorted.length; row++) {
                sorted[row] = new SortedRow(row, new Object[keys.size()]);
            }
            for (int k = 0; k < keys.size(); k++) {
                Column column = keys.get(k).column();
                Vector values = rows.column(layout.indexOf(column));
                for (SortedRow row : sorted) {
                    row.values[k] = column.type().valueAt(values, row.number);
                }
            }
            Arrays.sort(sorted);
            int[] order = new int[Math.min(wanted, sorted.length)];
            for (int i = 0; i < order.length; i++) {
                order[i] = sorted[i].number;
            }
            return rows.pick(order, order.length);
        }

        private final class SortedRow implements Comparable<SortedRow> {
            final int number;
            final @Nullable Object[] values;

            SortedRow(int number, @Nullable Object[] values) {
                this.number = number;
                this.values = values;
            }

            @Override
            public int compareTo(SortedRow other) {
                for (int k = 0; k < values.length; k++) {
                    SortKey key = keys.get(k);
                    Object left = values[k];
                    Object right = other.values[k];
                    int order;
                    if (left == null || right == null) {
                        order = Boolean.compare(left == null, right == null) * (key.nullsFirst() ? -1 : 1);
                    } else {
                        order = key.descending()
                                ? key.column().type().compare(right, left)
                                : key.column().type().compare(left, right);
                    }
                    if (order != 0) {
                        return order;
                    }
                }
                return 0;
            }
        }
    }
}
