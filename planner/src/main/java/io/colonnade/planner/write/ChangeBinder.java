package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.Projection;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.WithClause;
import io.colonnade.planner.types.SqlType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds one INSERT, UPDATE, DELETE or MERGE. */
public final class ChangeBinder {
    private final Binder binder;
    private final WriteContext context;
    private final Scope outer;
    private final Scope scope;
    private final TableDefinition table;
    private final BoundTable target;
    private final List<Column> layout;
    private final ColumnValues values;

    private ChangeBinder(Change change, Binder binder, Scope enclosing, WriteContext context) {
        this.binder = binder;
        this.context = context;
        outer = enclosing.nested();
        if (change.with() != null) {
            binder.with(change.with(), outer);
        }
        table = writableTable(change.target().name(), context);
        scope = outer.nested();
        target = binder.target(change.target(), scope);
        layout = StoredExpressions.layout(table);
        for (int i = 0; i < target.scan().ordinals().size(); i++) {
            int ordinal = target.scan().ordinals().get(i);
            if (ordinal >= 0) {
                layout.set(ordinal, target.scan().outputs().get(i));
            }
        }
        values = new ColumnValues(table, binder, context);
    }

    public static Modification bind(Change change, Binder binder, Scope enclosing, WriteContext context) {
        ChangeBinder parts = new ChangeBinder(change, binder, enclosing, context);
        if (change instanceof Change.Insert insert) {
            return parts.insert(insert);
        } else if (change instanceof Change.Update update) {
            return parts.revise(update, update.from(), update.where(), update.assignments());
        } else if (change instanceof Change.Delete delete) {
            return parts.revise(delete, delete.using(), delete.where(), null);
        }
        return parts.merge((Change.Merge) change);
    }

    /** Whether binding compares the command's expressions with an index's, and so needs its literals in place. */
    public static boolean needsLiterals(Command command) {
        WithClause with =
                command instanceof Change change ? change.with() : command instanceof Query query ? query.with() : null;
        for (WithClause.Member member : with == null ? List.<WithClause.Member>of() : with.members()) {
            if (needsLiterals(member.body())) {
                return true;
            }
        }
        Change.OnConflict conflict = command instanceof Change.Insert insert ? insert.onConflict() : null;
        for (Expression key : conflict == null ? List.<Expression>of() : conflict.keys()) {
            if (!(key instanceof Expression.Reference)) {
                return true;
            }
        }
        return conflict != null && conflict.keyPredicate() != null;
    }

    static TableDefinition writableTable(QualifiedName name, WriteContext context) {
        if (context.namespace().relation(name) instanceof ViewDefinition) {
            throw SqlError.unsupported("changing rows through a view").at(name.token());
        }
        return context.namespace().table(name);
    }

    private Modification insert(Change.Insert insert) {
        Insertion insertion = new Insertion(table, context);
        List<ColumnDefinition> targets = ColumnValues.targets(table, insert.columns());
        Query source = insert.source();
        if (source == null) {
            insertion.setRows(List.of(values.row(List.of(), targets, insert.overriding())));
        } else if (source.body() instanceof Query.Values listed && isBare(source)) {
            insertion.setRows(listedRows(listed, insert, targets));
        } else {
            insertion.setRows(selectedRows(source, insert, targets));
        }
        if (insert.onConflict() != null) {
            conflict(insert.onConflict(), insertion);
        }
        if (!insert.returning().isEmpty()) {
            Projection returning = binder.selectList(insert.returning(), scope);
            insertion.setReturning(standalone(returning.expressions()), returning.columns(), layout);
        }
        return insertion;
    }

    private static boolean isBare(Query query) {
        return query.with() == null
                && query.order().isEmpty()
                && query.tail().limit() == null
                && query.tail().offset() == null;
    }

    private List<List<Expr>> listedRows(Query.Values listed, Change.Insert insert, List<ColumnDefinition> targets) {
        List<List<Expr>> rows = new ArrayList<>();
        int width = listed.rows().get(0).size();
        for (List<Expression> cells : listed.rows()) {
            if (cells.size() != width) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "VALUES lists must all be the same length")
                        .at(cells.get(0).token());
            }
            ColumnValues.requireWidth(
                    width,
                    insert.columns(),
                    targets,
                    cells.get(Math.min(width - 1, targets.size())).token());
            rows.add(standalone(values.row(cells, targets, insert.overriding(), outer)));
        }
        return rows;
    }

    private Plan selectedRows(Query source, Change.Insert insert, List<ColumnDefinition> targets) {
        List<SqlType> types = new ArrayList<>();
        for (ColumnDefinition column : targets) {
            types.add(column.type());
        }
        Plan plan = binder.insertSource(source, outer, types).plan();
        ColumnValues.requireWidth(plan.outputs().size(), insert.columns(), targets, SqlError.NO_POSITION);
        List<Expr> given = new ArrayList<>();
        for (Column output : plan.outputs()) {
            ColumnDefinition column = targets.get(given.size());
            given.add(binder.assign(output, column.type(), column.name(), SqlError.NO_POSITION));
        }
        return binder.finishWith(
                outer,
                new Plan.Project(
                        plan, StoredExpressions.layout(table), values.row(given, targets, insert.overriding())));
    }

    private void conflict(Change.OnConflict conflict, Insertion insertion) {
        List<Expr> keys = new ArrayList<>();
        for (Expression key : conflict.keys()) {
            keys.add(binder.expression(key, scope, Clause.INDEX));
        }
        Expr predicate = conflict.keyPredicate() == null
                ? Expr.Constant.TRUE
                : binder.condition(conflict.keyPredicate(), scope, Clause.INDEX);
        List<Integer> arbiters = new Arbiters(table, layout, context).find(conflict, keys, predicate);
        if (conflict.assignments().isEmpty()) {
            insertion.setConflict(arbiters, null, Expr.Constant.TRUE, layout);
            return;
        }
        List<Column> excluded = StoredExpressions.layout(table);
        Scope both = outer.nested();
        both.addTable(target.name(), visible(layout));
        both.addTable("excluded", visible(excluded));
        Assignments set = standalone(values.assignments(conflict.assignments(), both));
        insertion.setConflict(arbiters, set, condition(conflict.where(), both), Plans.concat(layout, excluded));
    }

    private Modification revise(
            Change change, List<FromItem> from, @Nullable Expression where, @Nullable List<Change.Assignment> set) {
        Plan plan = target.scan();
        if (!from.isEmpty()) {
            plan = new Plan.Join(JoinKind.INNER, plan, binder.from(from, scope), Expr.Constant.TRUE);
        }
        if (where != null) {
            plan = new Plan.Filter(plan, binder.condition(where, scope, Clause.WHERE));
        }
        Projection returning = change.returning().isEmpty() ? null : binder.selectList(change.returning(), scope);
        Assignments assignments = set == null ? null : values.assignments(set, scope);
        List<Column> outputs = new ArrayList<>(List.of(target.rowPosition()));
        List<Expr> expressions = new ArrayList<>(outputs);
        for (Expr value : assignments == null ? List.<Expr>of() : assignments.values()) {
            outputs.add(new Column("new value", value.type()));
            expressions.add(value);
        }
        Set<Column> extras = new LinkedHashSet<>();
        for (Expr returned : returning == null ? List.<Expr>of() : returning.expressions()) {
            Exprs.addColumns(returned, extras);
        }
        extras.removeAll(layout);
        plan = new Plan.Project(plan, Plans.concat(outputs, extras), Plans.concat(expressions, extras));
        Revision revision =
                new Revision(table, binder.finishWith(outer, plan), target.rowPosition(), assignments, context);
        if (returning != null) {
            revision.setReturning(
                    standalone(returning.expressions()), returning.columns(), Plans.concat(layout, extras));
        }
        return revision;
    }

    private Modification merge(Change.Merge merge) {
        Scope sourceOnly = outer.nested();
        Plan source = binder.from(List.of(merge.source()), sourceOnly);
        Scope both = outer.nested();
        both.addAll(sourceOnly);
        both.addAll(scope);
        Expr on = binder.condition(merge.on(), both, Clause.JOIN_ON);
        Plan plan = Plans.keep(
                new Plan.Join(JoinKind.LEFT, source, target.scan(), on),
                Plans.concat(List.of(target.rowPosition()), source.outputs()));
        Merger merger = new Merger(
                table, binder.finishWith(outer, plan), standalone(on), Plans.concat(layout, source.outputs()), context);
        Set<Boolean> closed = new HashSet<>();
        for (Change.MergeArm arm : merge.arms()) {
            if (closed.contains(arm.matched())) {
                throw new SqlError(
                                SqlState.SYNTAX_ERROR,
                                "unreachable WHEN clause specified after unconditional WHEN clause")
                        .at(arm.token());
            }
            if (arm.condition() == null) {
                closed.add(arm.matched());
            }
            Scope visible = arm.matched() ? both : sourceOnly;
            Assignments set = values.assignments(arm.assignments(), visible);
            if (arm.action() == Change.MergeAction.INSERT) {
                List<ColumnDefinition> targets = ColumnValues.targets(table, arm.columns());
                ColumnValues.requireWidth(arm.values().size(), arm.columns(), targets, arm.token());
                set = new Assignments(new int[0], values.row(arm.values(), targets, arm.overriding(), visible));
            }
            merger.addArm(arm, condition(arm.condition(), visible), standalone(set));
        }
        return merger;
    }

    private Expr condition(@Nullable Expression written, Scope visible) {
        return written == null ? Expr.Constant.TRUE : standalone(binder.condition(written, visible, Clause.WHERE));
    }

    private List<Column> visible(List<Column> stored) {
        List<Column> columns = new ArrayList<>();
        for (ColumnDefinition column : table.columns()) {
            columns.add(stored.get(column.ordinal()));
        }
        return columns;
    }

    private Assignments standalone(Assignments set) {
        return new Assignments(set.ordinals(), standalone(set.values()));
    }

    private List<Expr> standalone(List<Expr> exprs) {
        List<Expr> result = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            result.add(standalone(expr));
        }
        return result;
    }

    /** Gives each subquery of an expression that runs apart from the main plan the WITH members that it may read. */
    private Expr standalone(Expr expr) {
        if (!Exprs.hasSubquery(expr)) {
            return expr;
        } else if (expr instanceof Expr.Scalar scalar) {
            return new Expr.Scalar(binder.finishWith(outer, scalar.plan()));
        } else if (expr instanceof Expr.Exists exists) {
            return new Expr.Exists(binder.finishWith(outer, exists.plan()));
        } else if (expr instanceof Expr.Any any) {
            return new Expr.Any(binder.finishWith(outer, any.plan()), standalone(any.test()));
        }
        return expr.withOperands(standalone(expr.operands()));
    }
}
