package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.ColumnNames;
import io.colonnade.planner.bind.values.Comparisons;
import io.colonnade.planner.bind.values.Numbers;
import io.colonnade.planner.bind.values.OnceOnly;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.registry.Functions;
import io.colonnade.planner.plan.Comparison;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.resource.Cancellation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;

/** Binds the expressions of one clause. */
final class ExpressionBinder {
    /** Later steps walk an expression by recursion, and this depth fits a thread's usual stack. */
    private static final int MOST_DEPTH = 2_000;

    final Binder binder;
    final Scope scope;
    final Coercions coercions;

    ExpressionBinder(Binder binder, Scope scope) {
        this.binder = binder;
        this.scope = scope;
        this.coercions = binder.coercions;
    }

    Expr bind(Expression expression) {
        Cancellation.poll();
        int depth = binder.expressionDepth;
        try {
            descend();
            return dispatch(expression);
        } catch (SqlError e) {
            throw e.at(expression.token());
        } finally {
            binder.expressionDepth = depth;
        }
    }

    private void descend() {
        if (++binder.expressionDepth > MOST_DEPTH) {
            throw new SqlError(
                    SqlState.STATEMENT_TOO_COMPLEX, "expression is more than " + MOST_DEPTH + " operators deep");
        }
    }

    List<Expr> bind(List<Expression> expressions) {
        List<Expr> bound = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            bound.add(bind(expression));
        }
        return bound;
    }

    Expr resolved(Expression expression) {
        return coercions.resolved(bind(expression));
    }

    Expr condition(Expression expression, String construct) {
        return as(expression, Types.BOOLEAN, construct);
    }

    /** An expression that a construct needs in one type. */
    Expr as(Expression expression, SqlType type, String construct) {
        try {
            int sets = scope.level.sets.size();
            Expr value = bind(expression);
            Expr converted = coercions.attempt(value, type, Coercion.ASSIGNMENT);
            if (converted == null) {
                String message = "argument of " + construct + " must be type " + type + ", not type "
                        + value.type().base();
                throw new SqlError(SqlState.DATATYPE_MISMATCH, message);
            } else if (scope.level.sets.size() > sets) {
                throw new SqlError(SqlState.DATATYPE_MISMATCH, "argument of " + construct + " must not return a set");
            }
            return converted;
        } catch (SqlError e) {
            throw e.at(expression.token());
        }
    }

    /** Values of unknown type are left so. */
    Projection selectList(List<SelectItem> items) {
        List<Expr> values = new ArrayList<>(items.size());
        List<OutputColumn> columns = new ArrayList<>(items.size());
        for (SelectItem item : items) {
            Expression expression = item.expression();
            try {
                if (expression instanceof Expression.Star star) {
                    for (Names.Field field : scope.expand(star)) {
                        values.add(field.column);
                        columns.add(field.description);
                    }
                } else if (expression instanceof Expression.Reference reference && scope.wholeRow(reference) == null) {
                    Names.Field field = scope.resolve(reference);
                    values.add(field.column);
                    columns.add(field.description.named(item.alias() == null ? reference.name() : item.alias()));
                } else {
                    Expr value = bind(expression);
                    values.add(value);
                    String name = item.alias() == null ? ColumnNames.of(expression, value) : item.alias();
                    columns.add(new OutputColumn(name, value.type()));
                }
            } catch (SqlError e) {
                throw e.at(expression.token());
            }
        }
        return new Projection(values, columns);
    }

    Plan subquery(Query query) {
        Clause clause = scope.level.clause;
        if (!clause.allowsSubqueries()) {
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "cannot use subquery in " + clause.description);
        }
        return binder.query(query, scope).plan();
    }

    private Expr dispatch(Expression expression) {
        Names.Range table = scope.wholeRow(expression);
        if (table != null) {
            scope.mention(table.fields(), expression.token());
            return table.scalar() ? table.fields().get(0).column : RowValues.whole(table);
        } else if (expression instanceof Expression.Reference reference) {
            if (scope.level.clause == Clause.DEFAULT) {
                throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, "cannot use column reference in DEFAULT expression");
            }
            return scope.resolve(reference).column;
        } else if (expression instanceof Expression.Literal literal) {
            return literal(literal);
        } else if (expression instanceof Expression.Parameter parameter) {
            return binder.parameters.reference(parameter.index());
        } else if (expression instanceof Expression.Operator operator) {
            return operator(operator);
        } else if (expression instanceof Expression.Null) {
            return new Expr.Constant(Types.UNKNOWN, null);
        } else if (expression instanceof Expression.Bool truth) {
            return truth.value() ? Expr.Constant.TRUE : Expr.Constant.FALSE;
        } else if (expression instanceof Expression.Call call) {
            return new CallBinder(this).bind(call);
        } else if (expression instanceof Expression.And and) {
            return new Expr.And(conditions(and.operands(), "AND"));
        } else if (expression instanceof Expression.Or or) {
            return new Expr.Or(conditions(or.operands(), "OR"));
        } else if (expression instanceof Expression.Not not) {
            return new Expr.Not(condition(not.operand(), "NOT"));
        } else if (expression instanceof Expression.Cast cast) {
            return cast(cast.operand(), binder.type(cast.type()));
        } else if (expression instanceof Expression.Case choice) {
            return choice(choice);
        } else if (expression instanceof Expression.Text text) {
            return new Expr.Constant(Types.UNKNOWN, text.value());
        } else if (expression instanceof Expression.Subquery subquery) {
            return new Expr.Scalar(singleColumn(subquery.query()));
        } else if (expression instanceof Expression.Exists exists) {
            return new Expr.Exists(subquery(exists.query()));
        } else if (expression instanceof Expression.Collate collate) {
            return collate(collate);
        } else if (expression instanceof Expression.FieldOf field) {
            return RowValues.field(bind(field.row()), field.name());
        } else if (expression instanceof Expression.Row row) {
            List<Expr> fields = new PredicateBinder(this).fields(row);
            fields.replaceAll(coercions::resolved);
            return RowValues.anonymous(fields);
        }
        Expr bound = new PredicateBinder(this).bind(expression);
        bound = bound == null ? new ArrayBinder(this).bind(expression) : bound;
        if (bound == null) {
            throw misplaced(expression);
        }
        return bound;
    }

    private static SqlError misplaced(Expression expression) {
        if (expression instanceof Expression.Default) {
            return new SqlError(SqlState.SYNTAX_ERROR, "DEFAULT is not allowed in this context");
        } else if (expression instanceof Expression.Named) {
            return SqlError.unsupported("a named argument in this place");
        } else if (expression instanceof Expression.Star) {
            return new SqlError(SqlState.SYNTAX_ERROR, "syntax error at or near \"*\"");
        }
        return new SqlError(SqlState.SYNTAX_ERROR, "syntax error: a grouping set is allowed only in GROUP BY");
    }

    Plan singleColumn(Query query) {
        Plan plan = subquery(query);
        if (plan.outputs().size() != 1) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "subquery must return only one column");
        }
        return plan;
    }

    private Expr literal(Expression.Literal literal) {
        Expr.Constant constant = literal.number()
                ? Numbers.constant(literal, binder.literals)
                : new Expr.Constant(Types.UNKNOWN, binder.literals.text(literal.slot()));
        return binder.lifts && scope.level.clause.allowsLifting()
                ? binder.parameters.lift(literal, constant.type())
                : constant;
    }

    private List<Expr> conditions(List<Expression> operands, String construct) {
        List<Expr> conditions = new ArrayList<>(operands.size());
        for (Expression operand : operands) {
            conditions.add(condition(operand, construct));
        }
        return conditions;
    }

    private Expr operator(Expression.Operator operator) {
        Expression left = operator.left();
        if (left == null) {
            Expr operand = bind(operator.right());
            return coercions.call(Functions.operator(operator.symbol(), List.of(operand.type())), List.of(operand));
        }
        Comparison comparison = Comparisons.named(operator.symbol());
        return comparison == null
                ? chain(operator)
                : new PredicateBinder(this).compare(comparison, left, operator.right());
    }

    /** Binds {@code a + b + c} in a loop, since such a chain can be longer than recursion here could go. */
    private Expr chain(Expression.Operator last) {
        Deque<Expression.Operator> links = new ArrayDeque<>(2);
        Expression first = last;
        while (first instanceof Expression.Operator link
                && link.left() != null
                && Comparisons.named(link.symbol()) == null) {
            descend();
            links.push(link);
            first = link.left();
        }
        Expr value = bind(first);
        for (Expression.Operator link : links) {
            try {
                value = new Comparisons(coercions).operator(link.symbol(), value, bind(link.right()));
            } catch (SqlError e) {
                throw e.at(link.token());
            }
            binder.expressionDepth--;
        }
        return value;
    }

    Expr cast(Expression operand, SqlType type) {
        if (operand instanceof Expression.ArrayOf array && type.id() == TypeId.ARRAY) {
            return new ArrayBinder(this).construct(array, type.element());
        }
        Expr value = bind(operand);
        try {
            if (type.id() == TypeId.NUMERIC) {
                value = coercions.resolvedLike(value, type);
            }
        } catch (SqlError e) {
            throw e.at(operand.token());
        }
        SqlType target = Coercions.isUnknown(value) ? type : Casts.narrowest(value.type(), type);
        return coercions.cast(value, target, Coercion.EXPLICIT);
    }

    private Expr collate(Expression.Collate collate) {
        Expression.Collate.requireSupported(collate.collation(), collate.token());
        Expr value = bind(collate.operand());
        SqlType type = value.type().id() == TypeId.ARRAY ? value.type().element() : value.type();
        if (type.category() != TypeId.Category.STRING && !Coercions.isUnknown(value)) {
            throw new SqlError(SqlState.DATATYPE_MISMATCH, "collations are not supported by type " + type.base());
        }
        return value;
    }

    private Expr choice(Expression.Case choice) {
        int sets = scope.level.sets.size();
        Expression written = choice.subject();
        Expr subject = written == null ? null : resolved(written);
        if (subject != null) {
            OnceOnly.requireRepeatable(subject);
        }
        Comparisons comparisons = new Comparisons(coercions);
        List<Expr> tests = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.When arm : choice.arms()) {
            tests.add(subject == null ? condition(arm.condition(), "CASE/WHEN") : bind(arm.condition()));
            results.add(bind(arm.result()));
        }
        // The ELSE result has the first say in the common type.
        results.add(0, choice.otherwise() == null ? new Expr.Constant(Types.UNKNOWN, null) : bind(choice.otherwise()));
        refuseSetsSince(sets, "CASE");
        SqlType type = Coercions.common("CASE", results);
        results = coercions.castAll(results, type);
        Collections.rotate(results, -1);
        if (subject != null && Exprs.isVolatile(subject)) {
            return OnceOnly.choice(comparisons.aligned(Plans.concat(List.of(subject), tests)), results);
        }
        List<Expr> operands = new ArrayList<>();
        for (int i = 0; i < tests.size(); i++) {
            if (subject != null && written != null) {
                // A subquery's plan may stand in only one place.
                Expr own = i > 0 && Exprs.hasSubquery(subject) ? resolved(written) : subject;
                tests.set(i, comparisons.compare(Comparison.EQUAL, own, tests.get(i)));
            }
            operands.add(tests.get(i));
            operands.add(results.get(i));
        }
        operands.add(results.get(tests.size()));
        return new Expr.Case(type, operands);
    }

    void refuseSetsSince(int count, String construct) {
        if (scope.level.sets.size() > count) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED, "set-returning functions are not allowed in " + construct);
        }
    }
}
