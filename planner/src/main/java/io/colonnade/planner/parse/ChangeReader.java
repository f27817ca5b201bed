package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.syntax.WithClause;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the frames of INSERT, UPDATE, DELETE and MERGE; their queries, tables and expressions go to JSqlParser. */
final class ChangeReader {
    private final Tokens tokens;

    ChangeReader(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Whether a change starts ahead, perhaps after a WITH. */
    static boolean startsChange(Tokens tokens, int ahead) {
        int verb = ahead;
        if (tokens.peek(ahead).equals("with")) {
            do {
                verb++;
                while (!tokens.peek(verb).equals("(") && tokens.kind(verb) != TokenKind.END) {
                    verb++;
                }
                if (tokens.kind(verb) == TokenKind.END) {
                    return false;
                }
                verb = tokens.closing(verb) + 1;
            } while (tokens.peek(verb).equals("as") || tokens.peek(verb).equals(","));
        }
        return switch (tokens.peek(verb)) {
            case "insert", "update", "delete", "merge" -> true;
            default -> false;
        };
    }

    Change change() {
        WithClause with = tokens.at("with") ? Fragments.withClause(tokens) : null;
        if (tokens.accept("insert")) {
            return insert(with);
        } else if (tokens.accept("update")) {
            FromItem.Table target = target();
            List<Change.Assignment> assignments = assignments();
            List<FromItem> from = tokens.accept("from") ? Fragments.fromItems(tokens) : List.of();
            return new Change.Update(with, target, assignments, from, Fragments.optionalWhere(tokens), returning());
        } else if (tokens.accept("delete")) {
            tokens.expect("from");
            FromItem.Table target = target();
            List<FromItem> using = tokens.accept("using") ? Fragments.fromItems(tokens) : List.of();
            return new Change.Delete(with, target, using, Fragments.optionalWhere(tokens), returning());
        }
        return merge(with);
    }

    private FromItem.Table target() {
        QualifiedName name = tokens.tableName();
        boolean aliased = tokens.accept("as") || (tokens.atName() && !tokens.at("set"));
        return new FromItem.Table(name, aliased ? new FromItem.Alias(tokens.name(), List.of()) : null);
    }

    private List<SelectItem> returning() {
        return tokens.accept("returning") ? Fragments.selectItems(tokens) : List.of();
    }

    private Change insert(@Nullable WithClause with) {
        tokens.expect("into");
        QualifiedName name = tokens.qualifiedName();
        FromItem.Alias alias = tokens.accept("as") ? new FromItem.Alias(tokens.name(), List.of()) : null;
        List<Name> columns = QueryFeeder.startsSubquery(tokens, 0) ? List.of() : tokens.optionalColumnList();
        Change.Overriding overriding = overriding();
        Query source = columns.isEmpty() && tokens.accept("default", "values") ? null : Fragments.query(tokens);
        Change.OnConflict onConflict = tokens.at("on") ? onConflict() : null;
        return new Change.Insert(
                with, new FromItem.Table(name, alias), columns, overriding, source, onConflict, returning());
    }

    private Change.Overriding overriding() {
        if (tokens.accept("overriding", "system", "value")) {
            return Change.Overriding.SYSTEM_VALUE;
        }
        return tokens.accept("overriding", "user", "value") ? Change.Overriding.USER_VALUE : Change.Overriding.NONE;
    }

    private Change.OnConflict onConflict() {
        int token = tokens.position();
        tokens.expect("on", "conflict");
        List<Expression> keys = List.of();
        Expression predicate = null;
        Name constraint = null;
        if (tokens.accept("(")) {
            keys = Fragments.expressions(tokens);
            tokens.expect(")");
            predicate = Fragments.optionalWhere(tokens);
        } else if (tokens.accept("on", "constraint")) {
            constraint = tokens.name();
        }
        tokens.expect("do");
        if (tokens.accept("nothing")) {
            return new Change.OnConflict(keys, predicate, constraint, List.of(), null, token);
        }
        tokens.expect("update");
        if (keys.isEmpty() && constraint == null) {
            String message = "ON CONFLICT DO UPDATE requires inference specification or constraint name";
            throw new SqlError(SqlState.SYNTAX_ERROR, message)
                    .withHint("For example, ON CONFLICT (column_name).")
                    .at(token);
        }
        return new Change.OnConflict(
                keys, predicate, constraint, assignments(), Fragments.optionalWhere(tokens), token);
    }

    private List<Change.Assignment> assignments() {
        tokens.expect("set");
        List<Change.Assignment> assignments = new ArrayList<>();
        do {
            boolean several = tokens.at("(");
            List<Name> columns = several ? tokens.columnList() : List.of(tokens.name());
            if (tokens.at("[")) {
                throw tokens.unsupported("assignment to an element of an array");
            } else if (tokens.at(".")) {
                throw new SqlError(SqlState.UNDEFINED_COLUMN, "column \"" + columns.get(0) + "\" does not exist")
                        .withHint("SET target columns cannot be qualified with the relation name.")
                        .at(columns.get(0).token());
            }
            tokens.expect("=");
            Expression value = Fragments.expression(tokens);
            if (several && !(value instanceof Expression.Subquery)) {
                addEach(columns, value, assignments);
            } else {
                assignments.add(new Change.Assignment(columns, value));
            }
        } while (tokens.accept(","));
        return assignments;
    }

    private static void addEach(List<Name> columns, Expression value, List<Change.Assignment> assignments) {
        if (!(value instanceof Expression.Row row)) {
            String message = "source for a multiple-column UPDATE item must be a sub-SELECT or ROW() expression";
            throw new SqlError(SqlState.FEATURE_NOT_SUPPORTED, message).at(value.token());
        } else if (row.fields().size() != columns.size()) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "number of columns does not match number of values")
                    .at(value.token());
        }
        for (int i = 0; i < columns.size(); i++) {
            assignments.add(
                    new Change.Assignment(List.of(columns.get(i)), row.fields().get(i)));
        }
    }

    private Change merge(@Nullable WithClause with) {
        tokens.expect("merge", "into");
        FromItem.Table target = target();
        tokens.expect("using");
        List<FromItem> source = Fragments.fromItems(tokens);
        if (source.size() > 1) {
            throw tokens.syntaxError();
        }
        tokens.expect("on");
        Expression on = Fragments.expression(tokens);
        List<Change.MergeArm> arms = new ArrayList<>();
        do {
            arms.add(mergeArm());
        } while (tokens.at("when"));
        return new Change.Merge(with, target, source.get(0), on, arms);
    }

    private Change.MergeArm mergeArm() {
        int token = tokens.position();
        tokens.expect("when");
        boolean matched = !tokens.accept("not");
        tokens.expect("matched");
        Expression condition = tokens.accept("and") ? Fragments.expression(tokens) : null;
        tokens.expect("then");
        Change.MergeAction action;
        List<Change.Assignment> assignments = List.of();
        List<Name> columns = List.of();
        Change.Overriding overriding = Change.Overriding.NONE;
        List<Expression> values = List.of();
        if (matched && tokens.accept("update")) {
            action = Change.MergeAction.UPDATE;
            assignments = assignments();
        } else if (matched && tokens.accept("delete")) {
            action = Change.MergeAction.DELETE;
        } else if (!matched && tokens.accept("insert")) {
            action = Change.MergeAction.INSERT;
            columns = tokens.optionalColumnList();
            overriding = overriding();
            if (!columns.isEmpty() || !tokens.accept("default", "values")) {
                tokens.expect("values", "(");
                values = Fragments.expressions(tokens);
                tokens.expect(")");
            }
        } else {
            tokens.expect("do", "nothing");
            action = Change.MergeAction.NOTHING;
        }
        return new Change.MergeArm(matched, condition, action, assignments, columns, overriding, values, token);
    }
}
