package io.colonnade.planner.parse;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.parse.lex.TokenKind;
import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.ColumnSpec;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SequenceOptions;
import io.colonnade.planner.syntax.TypeName;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the parts that CREATE and ALTER share: columns, constraints and the options of sequences. */
final class TableReader {
    private record Attributes(ConstraintSpec.Timing timing, boolean notValid) {}

    private final Tokens tokens;

    TableReader(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Fill factors, vacuum thresholds and the default tablespace tune PostgreSQL's pages and change no answer. */
    static void skipStorageParameters(Tokens tokens) {
        if (tokens.at("with", "(")) {
            tokens.advance();
            CommandReader.options(tokens);
        }
        if (!tokens.accept("tablespace", "pg_default")
                && !tokens.accept("using", "index", "tablespace", "pg_default")) {
            tokens.refuse("", "tablespace");
        }
    }

    static boolean nullsNotDistinct(Tokens tokens) {
        return !tokens.accept("nulls", "distinct") && tokens.accept("nulls", "not", "distinct");
    }

    boolean atConstraint() {
        return switch (tokens.peek()) {
            case "constraint", "check", "primary", "unique", "foreign" -> true;
            case "exclude" -> tokens.peek(1).equals("using") || tokens.peek(1).equals("(");
            default -> false;
        };
    }

    ConstraintSpec tableConstraint() {
        Name name = tokens.accept("constraint") ? tokens.name() : null;
        tokens.refuse("a constraint of kind ", "exclude");
        ConstraintSpec constraint = tokens.accept("foreign", "key")
                ? references(name, tokens.columnList())
                : tokens.at("references") ? null : constraint(name, List.of());
        if (constraint == null) {
            throw tokens.syntaxError();
        }
        return constraint;
    }

    /** Adds the column's keys, checks and references to {@code constraints}. */
    ColumnSpec column(List<ConstraintSpec> constraints) {
        Name column = tokens.name();
        TypeName type = TypeReader.read(tokens);
        if (tokens.accept("compression")) {
            tokens.label();
        }
        boolean notNull = false;
        boolean nullable = false;
        Fragment<Expression> defaultValue = null;
        Fragment<Expression> generated = null;
        ColumnSpec.Identity identity = null;
        int sources = 0;
        while (true) {
            Name name = tokens.accept("constraint") ? tokens.name() : null;
            if (tokens.accept("not", "null")) {
                notNull = true;
            } else if (tokens.accept("null")) {
                nullable = true;
            } else if (tokens.accept("default")) {
                defaultValue = Fragments.keptExpression(tokens);
                sources++;
            } else if (tokens.accept("generated", "always", "as", "(")) {
                generated = Fragments.keptExpression(tokens);
                tokens.expect(")", "stored");
                sources++;
            } else if (tokens.accept("generated")) {
                identity = identity();
                sources++;
            } else if (tokens.at("collate")) {
                collation();
            } else {
                ConstraintSpec constraint = constraint(name, List.of(column));
                if (constraint == null && name != null) {
                    throw tokens.syntaxError();
                } else if (constraint == null) {
                    break;
                }
                constraints.add(constraint);
            }
        }
        if (sources > 1 || (nullable && (notNull || identity != null))) {
            String problem =
                    sources > 1 ? "multiple default values specified" : "conflicting NULL/NOT NULL declarations";
            throw new SqlError(SqlState.SYNTAX_ERROR, problem + " for column \"" + column + "\"").at(column.token());
        }
        return new ColumnSpec(column, type, notNull, defaultValue, generated, identity);
    }

    void collation() {
        if (tokens.accept("collate")) {
            QualifiedName name = tokens.qualifiedName();
            Expression.Collate.requireSupported(name.name(), name.token());
        }
    }

    /** After GENERATED. */
    ColumnSpec.Identity identity() {
        boolean always = always();
        tokens.expect("as", "identity");
        boolean parenthesized = tokens.accept("(");
        SequenceOptions options =
                parenthesized ? sequenceOptions() : new SequenceOptions(null, new HashMap<>(), null, null, null);
        if (parenthesized) {
            tokens.expect(")");
        }
        return new ColumnSpec.Identity(always, options);
    }

    boolean always() {
        boolean always = tokens.accept("always");
        if (!always) {
            tokens.expect("by", "default");
        }
        return always;
    }

    /** @param own the column that the constraint is written on, if any */
    private @Nullable ConstraintSpec constraint(@Nullable Name name, List<Name> own) {
        int token = tokens.position();
        if (tokens.accept("check")) {
            tokens.expect("(");
            Fragment<Expression> condition = Fragments.keptExpression(tokens);
            tokens.expect(")");
            Attributes attributes = attributes();
            if (attributes.timing != ConstraintSpec.Timing.NOT_DEFERRABLE) {
                throw tokens.unsupported("a deferrable CHECK");
            }
            return new ConstraintSpec.Check(name, condition, attributes.notValid);
        } else if (tokens.at("references")) {
            return references(name, own);
        }
        boolean primary = tokens.accept("primary", "key");
        if (!primary && !tokens.accept("unique")) {
            return null;
        }
        boolean nullsNotDistinct = !primary && nullsNotDistinct(tokens);

        List<Name> columns = own.isEmpty() ? tokens.columnList() : own;
        if (tokens.accept("include")) {
            tokens.columnList();
        }
        skipStorageParameters(tokens);
        return new ConstraintSpec.Key(name, primary, columns, nullsNotDistinct, timing(), token);
    }

    private ConstraintSpec references(@Nullable Name name, List<Name> columns) {
        tokens.expect("references");
        QualifiedName parent = tokens.qualifiedName();
        List<Name> parentColumns = tokens.optionalColumnList();
        if (tokens.at("match", "partial")) {
            throw tokens.unsupported("MATCH PARTIAL");
        }
        boolean matchFull = !tokens.accept("match", "simple") && tokens.accept("match", "full");
        ConstraintSpec.Action onDelete = ConstraintSpec.Action.NO_ACTION;
        ConstraintSpec.Action onUpdate = ConstraintSpec.Action.NO_ACTION;
        while (tokens.accept("on")) {
            if (tokens.accept("delete")) {
                onDelete = action();
            } else {
                tokens.expect("update");
                onUpdate = action();
            }
        }
        Attributes attributes = attributes();
        return new ConstraintSpec.References(
                name,
                columns,
                parent,
                parentColumns,
                matchFull,
                onDelete,
                onUpdate,
                attributes.timing,
                attributes.notValid);
    }

    private ConstraintSpec.Action action() {
        for (ConstraintSpec.Action action : ConstraintSpec.Action.values()) {
            if (tokens.accept(action.name().toLowerCase(Locale.ROOT).split("_", -1))) {
                if (tokens.at("(")) {
                    throw tokens.unsupported("a referential action on only some columns");
                }
                return action;
            }
        }
        throw tokens.syntaxError();
    }

    /** What may follow a check or a foreign key, in any order. */
    private Attributes attributes() {
        boolean notValid = notValid();
        return new Attributes(timing(), notValid() || notValid);
    }

    private boolean notValid() {
        tokens.accept("no", "inherit");
        boolean notValid = tokens.accept("not", "valid");
        tokens.accept("no", "inherit");
        return notValid;
    }

    ConstraintSpec.Timing timing() {
        boolean deferrable = false;
        boolean notDeferrable = false;
        boolean deferred = false;
        while (true) {
            if (tokens.accept("deferrable")) {
                deferrable = true;
            } else if (tokens.accept("not", "deferrable")) {
                notDeferrable = true;
            } else if (tokens.accept("initially", "deferred")) {
                deferred = true;
            } else if (!tokens.accept("initially", "immediate")) {
                break;
            }
        }
        if (notDeferrable && (deferred || deferrable)) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "conflicting constraint properties").at(tokens.position() - 1);
        } else if (deferred) {
            return ConstraintSpec.Timing.INITIALLY_DEFERRED;
        }
        return deferrable ? ConstraintSpec.Timing.INITIALLY_IMMEDIATE : ConstraintSpec.Timing.NOT_DEFERRABLE;
    }

    /** An identity's options may each follow a SET, which is skipped. */
    SequenceOptions sequenceOptions() {
        TypeName type = null;
        Map<SequenceOptions.Setting, @Nullable Long> numbers = new HashMap<>();
        Boolean cycle = null;
        List<String> ownedBy = null;
        QualifiedName name = null;
        while (true) {
            int token = tokens.position();
            tokens.accept("set");
            if (tokens.accept("as")) {
                type = TypeReader.read(tokens);
            } else if (tokens.accept("cycle")) {
                cycle = true;
            } else if (tokens.accept("no", "cycle")) {
                cycle = false;
            } else if (tokens.accept("owned", "by")) {
                ownedBy = tokens.accept("none") ? List.of() : tokens.dottedName();
            } else if (tokens.accept("sequence", "name")) {
                name = tokens.qualifiedName();
            } else if (!number(numbers)) {
                tokens.moveTo(token);
                return new SequenceOptions(type, numbers, cycle, ownedBy, name);
            }
        }
    }

    private boolean number(Map<SequenceOptions.Setting, @Nullable Long> numbers) {
        boolean none = tokens.at("no", "minvalue") || tokens.at("no", "maxvalue");
        tokens.moveTo(tokens.position() + (none ? 1 : 0));
        for (SequenceOptions.Setting setting : SequenceOptions.Setting.values()) {
            if (tokens.accept(setting.name().toLowerCase(Locale.ROOT))) {
                if (numbers.containsKey(setting)) {
                    throw new SqlError(SqlState.SYNTAX_ERROR, "conflicting or redundant options")
                            .at(tokens.position() - 1);
                }
                boolean announced = tokens.accept("with") || tokens.accept("by");
                boolean bare = setting == SequenceOptions.Setting.RESTART
                        && !announced
                        && tokens.kind() != TokenKind.NUMBER
                        && tokens.kind() != TokenKind.OPERATOR;
                numbers.put(setting, none || bare ? null : tokens.integer());
                return true;
            }
        }
        return false;
    }
}
