package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.BoundTable;
import io.colonnade.planner.bind.values.Coercions;
import io.colonnade.planner.bind.values.Parameters;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.ViewDefinition;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.syntax.TypeName;
import io.colonnade.planner.syntax.WithClause;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Binds the parts of one statement. Errors carry token numbers. */
public final class Binder {
    final BindContext context;
    final Namespace namespace;
    final Literals literals;
    final Parameters parameters;
    final Coercions coercions;
    /** Whether the literals are the statement's own, and not those of a stored definition. */
    final boolean lifts;

    int expressionDepth;

    public Binder(BindContext context, Literals literals, Parameters parameters) {
        this(context, context.namespace(), literals, parameters, parameters.lifts());
        parameters.start(literals, context.environment());
    }

    private Binder(BindContext context, Namespace namespace, Literals literals, Parameters parameters, boolean lifts) {
        this.context = context;
        this.namespace = namespace;
        this.literals = literals;
        this.parameters = parameters;
        this.lifts = lifts;
        this.coercions = new Coercions(parameters, namespace.literalTime(context.environment()));
    }

    Binder inside(ViewDefinition view) {
        return new Binder(
                context, namespace.inside(view.sources()), view.query().literals(), parameters, false);
    }

    public Scope newScope() {
        return Scope.outermost(namespace.log());
    }

    public BoundQuery query(Query query) {
        return query(query, newScope());
    }

    /** A query that may read the columns and WITH members of a scope. */
    public BoundQuery query(Query query, Scope outer) {
        return new QueryBinder(this).bind(query, outer, false);
    }

    /**
     * The source of an INSERT. Its quoted literals, NULLs and parameters take the targets' types; what remains is for
     * {@link #assign}.
     */
    public BoundQuery insertSource(Query query, Scope outer, List<SqlType> targets) {
        BoundQuery source = new QueryBinder(this).bind(query, outer, true);
        List<SqlType> types = new ArrayList<>();
        for (Expr value : coercions.values(source.plan())) {
            boolean open = Coercions.isUnknown(value) && types.size() < targets.size();
            types.add(open ? targets.get(types.size()) : Coercions.isUnknown(value) ? Types.TEXT : value.type());
        }
        Plan plan = coercions.convert(source.plan(), types);
        return new BoundQuery(plan, SetOperations.retyped(source.columns(), types));
    }

    /** Adds the table that a statement changes to the scope. */
    public BoundTable target(FromItem.Table item, Scope scope) {
        return new FromBinder(this, scope).target(item, namespace.table(item.name()));
    }

    /** Adds the items to the scope, and joins them. */
    public Plan from(List<FromItem> items, Scope scope) {
        return new FromBinder(this, scope).bind(items);
    }

    public void with(@Nullable WithClause clause, Scope scope) {
        if (clause != null) {
            WithMember.declare(clause, this, scope);
        }
    }

    /** Gives a plan the definitions of the members that it reads, from this scope and those around it. */
    public Plan finishWith(Scope scope, Plan plan) {
        Plan finished = plan;
        for (Scope level = scope; level != null; level = level.outer) {
            finished = WithMember.define(level, finished);
        }
        return finished;
    }

    /** A quoted literal, NULL or parameter is left of type unknown, for {@link #assign} or {@link #cast}. */
    public Expr expression(Expression expression, Scope scope, Clause clause) {
        return in(scope, clause).bind(expression);
    }

    public Expr condition(Expression expression, Scope scope, Clause clause) {
        String construct = clause == Clause.JOIN_ON ? "JOIN/ON" : clause == Clause.CHECK ? "CHECK" : clause.description;
        return in(scope, clause).condition(expression, construct);
    }

    public Projection selectList(List<SelectItem> items, Scope scope) {
        return in(scope, Clause.RETURNING).selectList(items).resolved(coercions);
    }

    /** Converts a value for a column, as an INSERT or UPDATE may. */
    public Expr assign(Expr value, SqlType type, String column, int token) {
        try {
            Expr converted = coercions.attempt(value, type, Coercion.ASSIGNMENT);
            if (converted == null) {
                String message = "column \"" + column + "\" is of type " + type.base() + " but expression is of type "
                        + value.type().base();
                throw new SqlError(SqlState.DATATYPE_MISMATCH, message)
                        .withHint("You will need to rewrite or cast the expression.");
            }
            return converted;
        } catch (SqlError e) {
            throw e.at(token);
        }
    }

    /** Converts a value as a CAST does. */
    public Expr cast(Expr value, SqlType type) {
        return coercions.cast(value, type, Coercion.EXPLICIT);
    }

    public SqlType type(TypeName written) {
        QualifiedName name = written.name();
        try {
            SqlType type = null;
            if (name.schema() == null || name.schema().equals(Catalog.SYSTEM)) {
                String fields = written.intervalFields() == null ? "" : " " + written.intervalFields();
                boolean array = name.name().startsWith("_");
                type = Types.named(name.name().substring(array ? 1 : 0) + fields, written.modifiers());
                type = array && type != null ? Types.arrayOf(type) : type;
            }
            if (type == null) {
                EnumDefinition definition = namespace.findType(name);
                if (definition == null) {
                    throw new SqlError(SqlState.UNDEFINED_OBJECT, "type \"" + name + "\" does not exist");
                }
                type = definition.type();
            }
            return written.array() ? Types.arrayOf(type) : type;
        } catch (SqlError e) {
            throw e.at(name.token());
        }
    }

    ExpressionBinder in(Scope scope, Clause clause) {
        scope.level.clause = clause;
        return new ExpressionBinder(this, scope);
    }
}
