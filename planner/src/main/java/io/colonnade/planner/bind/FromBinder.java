package io.colonnade.planner.bind;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.NearMiss;
import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.SystemView;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Locking;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Binds a FROM clause: its plan, and the names that it adds to a scope. */
final class FromBinder {
    private record Source(Plan plan, Names names) {}

    private final Binder binder;
    private final Scope scope;

    FromBinder(Binder binder, Scope scope) {
        this.binder = binder;
        this.scope = scope;
    }

    static List<OutputColumn> renamed(List<OutputColumn> columns, List<Name> names, String owner) {
        if (names.size() > columns.size()) {
            String message =
                    owner + " has " + columns.size() + " columns available but " + names.size() + " columns specified";
            throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, message)
                    .at(names.get(0).token());
        }
        List<OutputColumn> renamed = new ArrayList<>(columns);
        for (int i = 0; i < names.size(); i++) {
            renamed.set(i, columns.get(i).named(names.get(i).text()));
        }
        return renamed;
    }

    static Names.Range range(
            String name, @Nullable String schema, BoundQuery rows, List<Name> columnNames, boolean scalar) {
        List<OutputColumn> columns =
                columnNames.isEmpty() ? rows.columns() : renamed(rows.columns(), columnNames, "table \"" + name + "\"");
        List<Column> outputs = rows.plan().outputs();
        List<Names.Field> fields = new ArrayList<>(columns.size());
        for (OutputColumn column : columns) {
            fields.add(new Names.Field(column, outputs.get(fields.size()), name));
        }
        return new Names.Range(name, schema, fields, scalar);
    }

    Plan bind(List<FromItem> items) {
        Plan plan = null;
        Names earlier = new Names();
        for (FromItem item : items) {
            Source source = source(item, earlier);
            earlier.add(source.names());
            plan = plan == null
                    ? source.plan()
                    : new Plan.Join(JoinKind.INNER, plan, source.plan(), Expr.Constant.TRUE);
        }
        scope.names.add(earlier);
        return plan == null ? Plan.Values.oneRow() : plan;
    }

    BoundTable target(FromItem.Table item, TableDefinition definition) {
        BoundTable table = scan(item, definition);
        scope.names.add(named(table.rows(), item.alias(), definition.schema(), definition.name(), false)
                .names());
        return table;
    }

    /** @param lateral what stands to the left of the item */
    private Source source(FromItem item, Names lateral) {
        scope.level.clause = Clause.FROM;
        if (item instanceof FromItem.Table table) {
            try {
                return relation(table);
            } catch (SqlError e) {
                throw e.at(table.name().token());
            }
        } else if (item instanceof FromItem.Join join) {
            return join(join, lateral);
        } else if (item instanceof FromItem.Derived derived) {
            return derived(derived, lateral);
        } else if (item instanceof FromItem.Routine routine) {
            try {
                return routine(routine, scope.seeing(lateral));
            } catch (SqlError e) {
                throw e.at(routine.call().token());
            }
        }
        FromItem.Aliased aliased = (FromItem.Aliased) item;
        Source join = source(aliased.join(), lateral);
        List<Column> outputs = new ArrayList<>();
        List<OutputColumn> columns = new ArrayList<>();
        for (Names.Field field : join.names().fields) {
            outputs.add(field.column);
            columns.add(field.description);
        }
        BoundQuery visible = new BoundQuery(Plans.keep(join.plan(), outputs), columns);
        return new Source(
                join.plan(), named(visible, aliased.alias(), null, "", false).names());
    }

    private Source named(
            BoundQuery rows, FromItem.@Nullable Alias alias, @Nullable String schema, String name, boolean scalar) {
        if (alias != null && !alias.types().isEmpty()) {
            throw new SqlError(
                            SqlState.SYNTAX_ERROR,
                            "a column definition list is only allowed for functions returning \"record\"")
                    .at(alias.name().token());
        }
        Names.Range range = alias == null
                ? range(name, schema, rows, List.of(), scalar)
                : range(alias.name().text(), null, rows, alias.columns(), scalar);
        if (alias != null && !alias.columns().isEmpty()) {
            // The names go by position, so they would move to other columns if one of these were dropped.
            scope.mention(range.fields().subList(0, alias.columns().size()), SqlError.NO_POSITION);
        }
        return new Source(rows.plan(), Names.of(range));
    }

    private BoundTable scan(FromItem.Table item, TableDefinition definition) {
        BoundTable table = BoundTable.of(definition, visibleName(item));
        scope.level.tables.add(table);
        return table;
    }

    private static String visibleName(FromItem.Table item) {
        return item.alias() == null ? item.name().name() : item.alias().name().text();
    }

    private Source relation(FromItem.Table item) {
        QualifiedName name = item.name();
        WithMember member = name.schema() == null ? scope.member(name.name()) : null;
        if (member != null) {
            return named(member.scan(), item.alias(), null, name.name(), false);
        }
        SchemaObject object = binder.namespace.findRelation(name);
        BoundQuery rows;
        if (object instanceof TableDefinition table) {
            rows = scan(item, table).rows();
        } else if (object instanceof ViewDefinition view) {
            rows = view(view, item);
        } else if (object instanceof FolderTable file) {
            rows = described(binder.context.scan(file.file().get()));
        } else if (object instanceof SystemView view) {
            rows = expand(List.of(call(view.rows(), List.of())), false);
        } else if (object instanceof SequenceDefinition sequence) {
            rows = expand(List.of(call(binder.context.stateOf(sequence), List.of())), false);
        } else {
            throw missing(name);
        }
        return named(rows, item.alias(), name.schema() == null ? object.schema() : name.schema(), name.name(), false);
    }

    private SqlError missing(QualifiedName name) {
        Map<String, String> known = new TreeMap<>();
        for (SchemaObject object : binder.namespace.catalog().objects()) {
            if (binder.namespace.canSee(object)
                    && (object instanceof TableDefinition || object instanceof ViewDefinition)) {
                boolean found = binder.namespace.schemasFor(name).contains(object.schema());
                known.put(object.name(), found ? object.name() : object.schema() + "." + object.name());
            }
        }
        SqlError error = new SqlError(SqlState.UNDEFINED_TABLE, "relation \"" + name + "\" does not exist");
        return NearMiss.hint(error, name.name(), known, "table");
    }

    private BoundQuery view(ViewDefinition view, FromItem.Table item) {
        try {
            BoundQuery rows = binder.inside(view).query(lockedAs(view.query().tree(), visibleName(item)));
            requireSameColumns(view, rows);
            List<OutputColumn> columns = new ArrayList<>();
            for (String name : view.columnNames()) {
                columns.add(new OutputColumn(
                        name, rows.columns().get(columns.size()).type()));
            }
            return new BoundQuery(rows.plan(), columns);
        } catch (SqlError e) {
            throw e.movedTo(item.name().token());
        }
    }

    /** A view names its columns by position, and a file under it may since have lost or moved some. */
    private static void requireSameColumns(ViewDefinition view, BoundQuery rows) {
        boolean changed = rows.columns().size() < view.columnNames().size();
        boolean known = !view.sources().outputNames().isEmpty();
        List<String> names = known ? view.sources().outputNames() : view.columnNames();
        for (int i = 0; i < rows.columns().size(); i++) {
            OutputColumn column = rows.columns().get(i);
            boolean inPlace = i < names.size() && names.get(i).equals(column.name());
            changed |= !inPlace && (known || column.anyCase()) && names.contains(column.name());
        }
        if (changed) {
            throw new SqlError(
                            SqlState.DATATYPE_MISMATCH,
                            "the file under view \"" + view.name() + "\" no longer has the view's columns")
                    .withHint("Create the view again, or list the columns in its query.");
        }
    }

    private Source derived(FromItem.Derived derived, Names lateral) {
        FromItem.Alias alias = derived.alias();
        if (alias == null) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "subquery in FROM must have an alias")
                    .withHint("For example, FROM (SELECT ...) [AS] foo.");
        }
        Query query = lockedAs(derived.query(), alias.name().text());
        return named(
                binder.query(query, scope.seeing(derived.lateral() ? lateral : new Names())), alias, null, "", false);
    }

    /** Locking a view or subquery locks the tables in it. */
    private Query lockedAs(Query query, String name) {
        Locking lock = scope.level.lockOn(name);
        if (lock == null || query.body() instanceof Query.Values) {
            return query;
        }
        Query.Tail tail = query.tail();
        List<Locking> locks = Plans.concat(
                tail.locks(), List.of(new Locking(lock.strength(), List.of(), lock.waiting(), lock.token())));
        return new Query(
                query.with(),
                query.body(),
                query.order(),
                new Query.Tail(tail.offset(), tail.limit(), tail.withTies(), locks));
    }

    private Source routine(FromItem.Routine routine, Scope visible) {
        Expression.Call call = routine.call();
        String name = CallBinder.name(call, binder);
        ExpressionBinder expressions = binder.in(visible, Clause.FROM);
        Plan provided = binder.context.source(call, binder.literals);
        BoundQuery rows;
        if (provided != null) {
            if (routine.ordinality()) {
                throw SqlError.unsupported(name + " WITH ORDINALITY");
            }
            return named(described(provided), routine.alias(), null, name, false);
        } else if (JsonRecords.isOne(name) && !routine.ordinality()) {
            FromItem.Alias alias = routine.alias();
            Plan records = JsonRecords.bind(call, alias, expressions);
            return named(
                    described(records), null, null, requireNonNull(alias).name().text(), false);
        } else if (Functions.isTable(name)) {
            List<Expr> arguments = expressions.bind(call.arguments());
            List<Plan.TableCall> calls = new ArrayList<>();
            int step = name.equals("unnest") && arguments.size() > 1 ? 1 : arguments.size();
            do {
                List<Expr> own = arguments.subList(calls.size(), calls.size() + step);
                calls.add(call(Functions.table(name, Coercions.types(own)), own));
            } while (calls.size() + step <= arguments.size() && step > 0);
            rows = expand(calls, routine.ordinality());
        } else {
            List<Expr> row = new ArrayList<>(List.of(expressions.resolved(call)));
            List<Column> outputs =
                    new ArrayList<>(List.of(new Column(name, row.get(0).type())));
            if (routine.ordinality()) {
                row.add(Exprs.bigint(1));
                outputs.add(new Column("ordinality", Types.BIGINT));
            }
            rows = described(new Plan.Values(outputs, List.of(row)));
        }
        List<OutputColumn> columns = new ArrayList<>(rows.columns());
        boolean scalar = columns.size() == (routine.ordinality() ? 2 : 1);
        if (scalar && routine.alias() != null && columns.get(0).name().equals(name)) {
            columns.set(0, columns.get(0).named(routine.alias().name().text()));
        }
        return named(new BoundQuery(rows.plan(), columns), routine.alias(), null, name, columns.size() == 1);
    }

    private Plan.TableCall call(TableFunction function, List<Expr> arguments) {
        List<Column> outputs = new ArrayList<>();
        for (String name : function.columnNames()) {
            outputs.add(new Column(name, function.columnTypes().get(outputs.size())));
        }
        return new Plan.TableCall(function, binder.coercions.cast(arguments, function.parameterTypes()), outputs);
    }

    private static BoundQuery expand(List<Plan.TableCall> calls, boolean ordinality) {
        return described(new Plan.Expand(
                Plan.Values.oneRow(), calls, ordinality ? new Column("ordinality", Types.BIGINT) : null));
    }

    private static BoundQuery described(Plan plan) {
        List<OutputColumn> columns = new ArrayList<>();
        for (Column column : plan.outputs()) {
            columns.add(new OutputColumn(column.name(), column.type(), null, 0, plan instanceof Plan.FileScan));
        }
        return new BoundQuery(plan, columns);
    }

    private Source join(FromItem.Join join, Names lateral) {
        Source left = source(join.left(), lateral);
        Source right = source(join.right(), Names.union(lateral, left.names()));
        JoinKind kind = switch (join.type()) {
            case INNER -> JoinKind.INNER;
            case LEFT -> JoinKind.LEFT;
            case RIGHT -> JoinKind.RIGHT;
            case FULL -> JoinKind.FULL;
        };
        if (kind.keepsUnmatchedRight()
                && !Collections.disjoint(
                        Plans.outerColumns(right.plan()), left.plan().outputs())) {
            throw new SqlError(SqlState.INVALID_COLUMN_REFERENCE, "invalid reference to FROM-clause entry")
                    .withDetail("The combining JOIN type must be INNER or LEFT for a LATERAL reference.");
        }
        left = kind.keepsUnmatchedRight() ? optional(left) : left;
        right = kind.keepsUnmatchedLeft() ? optional(right) : right;
        Names names = Names.union(left.names(), right.names());
        if (join.natural() || !join.using().isEmpty()) {
            UsingJoin using = new UsingJoin(binder.coercions, scope, kind, left.names(), right.names());
            return new Source(using.bind(join, left.plan(), right.plan(), names), names);
        }
        Expr condition = join.on() == null
                ? Expr.Constant.TRUE
                : binder.condition(join.on(), scope.seeing(names), Clause.JOIN_ON);
        return new Source(new Plan.Join(kind, left.plan(), right.plan(), condition), names);
    }

    /** Marks the rows of a side that an outer join may pad, so that a whole row of NULLs differs from no row. */
    private static Source optional(Source side) {
        List<Names.Range> ranges = side.names().ranges;
        Plan plan = side.plan();
        Column presence = plan instanceof Plan.Scan scan
                ? scan.outputs().get(scan.outputs().size() - 1)
                : null;
        for (int i = 0; i < ranges.size(); i++) {
            if (ranges.get(i).presence() == null) {
                if (presence == null) {
                    presence = new Column("present", Types.BOOLEAN);
                    plan = Plans.extend(plan, Map.of(presence, Expr.Constant.TRUE));
                }
                ranges.set(i, ranges.get(i).withPresence(presence));
            }
        }
        return new Source(plan, side.names());
    }
}
