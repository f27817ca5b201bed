package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Clause;
import io.colonnade.planner.bind.values.ColumnNames;
import io.colonnade.planner.bind.values.SequenceCalls;
import io.colonnade.planner.catalog.CheckDefinition;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.IndexDefinition;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.StoredExpression;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.syntax.ColumnSpec;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.TypeName;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Adds columns, constraints and indexes to a draft of a table. It checks what is written, and touches no rows. */
final class TableDesign {
    private static final int MOST_COLUMNS = 1600;

    final TableDefinition.Draft draft;

    private final CatalogEditor editor;
    private final ParsedStatement statement;

    TableDesign(TableDefinition.Draft draft, CatalogEditor editor, ParsedStatement statement) {
        this.draft = draft;
        this.editor = editor;
        this.statement = statement;
    }

    void addColumns(List<ColumnSpec> specs) {
        for (ColumnSpec spec : specs) {
            SqlType serial = serialType(spec.type());
            ColumnDefinition column = addColumn(spec.name().text(), serial != null ? serial : editor.type(spec.type()));
            ColumnDefinition.Source source =
                    spec.generated() != null ? ColumnDefinition.Source.GENERATED : column.source();
            draft.replace(column.withNotNull(spec.notNull() || serial != null || spec.identity() != null)
                    .withSource(source, null, 0));
        }
    }

    /** Comes after all columns, since a generation rule may read a later one. */
    void addRules(List<ColumnSpec> specs) {
        TableDefinition table = draft.build();
        for (ColumnSpec spec : specs) {
            addRule(table.column(spec.name()), spec);
        }
    }

    ColumnDefinition addColumn(String name, SqlType type) {
        for (ColumnDefinition column : draft.columns) {
            if (column.isVisible() && column.name().equals(name)) {
                throw new SqlError(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" specified more than once");
            }
        }
        if (draft.columns.size() == MOST_COLUMNS) {
            throw new SqlError(SqlState.TOO_MANY_COLUMNS, "tables can have at most " + MOST_COLUMNS + " columns");
        }
        if (type.category() == TypeId.Category.PSEUDO) {
            throw new SqlError(SqlState.INVALID_TABLE_DEFINITION, "column \"" + name + "\" has pseudo-type " + type);
        }
        ColumnDefinition column = ColumnDefinition.plain(draft.columns.size(), name, type);
        draft.columns.add(column);
        return column;
    }

    void setDefault(ColumnDefinition column, Fragment<Expression> value) {
        SequenceDefinition sequence = column.type().id().isExact() ? namedSequence(value.tree()) : null;
        if (sequence != null) {
            editor.lock(sequence.id(), LockMode.SHARE);
            draft.replace(column.withSource(ColumnDefinition.Source.SERIAL, null, sequence.id()));
        } else {
            draft.replace(column.withSource(
                    ColumnDefinition.Source.ORDINARY,
                    check(value, Clause.DEFAULT, column).stored(),
                    0));
        }
    }

    void setIdentity(ColumnDefinition column, ColumnSpec.Identity identity) {
        int sequenceId = new Sequences(editor).createFor(draft.build(), column, identity.options());
        draft.replace(column.withSource(identitySource(identity.always()), null, sequenceId));
    }

    static ColumnDefinition.Source identitySource(boolean always) {
        return always ? ColumnDefinition.Source.IDENTITY_ALWAYS : ColumnDefinition.Source.IDENTITY_BY_DEFAULT;
    }

    /** Keys go first, since a foreign key may refer to one that is written after it. Returns the ids to validate. */
    List<Integer> addConstraints(List<ConstraintSpec> specs) {
        List<Integer> ids = new ArrayList<>();
        for (ConstraintSpec spec : specs) {
            if (spec instanceof ConstraintSpec.Key key && key.primary()) {
                ids.add(addKey(key));
            }
        }
        int firstIndex = draft.indexes.size() - ids.size();
        for (ConstraintSpec spec : specs) {
            if (spec instanceof ConstraintSpec.Key key && !key.primary() && !repeatsKey(key, firstIndex)) {
                ids.add(addKey(key));
            }
        }
        for (ConstraintSpec spec : specs) {
            if (spec instanceof ConstraintSpec.Check check) {
                int id = addCheck(check);
                ids.addAll(check.notValid() ? List.of() : List.of(id));
            } else if (spec instanceof ConstraintSpec.References references) {
                int id = new ForeignKeyDesign(draft, editor)
                        .add(references, constraintName(references.name(), texts(references.columns()), "fkey"));
                ids.addAll(references.notValid() ? List.of() : List.of(id));
            }
        }
        return ids;
    }

    /** Returns the index's id, or zero if it exists and may. */
    int addIndex(SchemaCommand.CreateIndex command) {
        if (command.name() != null
                && !editor.claimName(draft.schema, command.name().text(), command.ifNotExists())) {
            return 0;
        }
        TableDefinition table = draft.build();
        int predicate = command.where() == null ? IndexDefinition.NO_PREDICATE : addHidden(command.where(), true);
        List<Integer> ordinals = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Fragment<Expression> key : command.keys()) {
            Expression tree = key.tree();
            if (tree instanceof Expression.Reference column) {
                ordinals.add(
                        table.column(new Name(column.name(), column.token())).ordinal());
                names.add(column.name());
            } else {
                ordinals.add(addHidden(key, false));
                names.add(keyName(tree));
            }
        }
        for (Name included : command.include()) {
            names.add(table.column(included).name());
        }
        String name = command.name() != null ? command.name().text() : editor.chooseName(table, names, "idx");
        IndexDefinition.Role role = command.unique() ? IndexDefinition.Role.UNIQUE_INDEX : IndexDefinition.Role.INDEX;
        return addIndex(new IndexDefinition(
                editor.newId(),
                name,
                role,
                ordinals,
                predicate,
                command.nullsNotDistinct(),
                ConstraintSpec.Timing.NOT_DEFERRABLE));
    }

    /** What stands for an expression in the name of its index. */
    static String keyName(Expression key) {
        String name = ColumnNames.of(key, Expr.Constant.TRUE);
        return name.equals("?column?") ? "expr" : name;
    }

    int addIndex(IndexDefinition index) {
        if (index.role() == IndexDefinition.Role.PRIMARY_KEY) {
            makePrimary(index.columns());
        }
        requireOrdered(index, draft);
        editor.claimName(draft.schema, index.name(), false);
        draft.indexes.add(index);
        return index.id();
    }

    static void requireOrdered(IndexDefinition index, TableDefinition.Draft table) {
        for (int ordinal : index.columns()) {
            SqlType type = table.columns.get(ordinal).type();
            if (!type.isComparable()) {
                throw new SqlError(
                        SqlState.UNDEFINED_OBJECT,
                        "data type " + type + " has no default operator class for access method \"btree\"");
            }
        }
    }

    private void addRule(ColumnDefinition column, ColumnSpec spec) {
        boolean serial = serialType(spec.type()) != null;
        if ((serial ? 1 : 0)
                        + (spec.defaultValue() == null ? 0 : 1)
                        + (spec.generated() == null ? 0 : 1)
                        + (spec.identity() == null ? 0 : 1)
                > 1) {
            throw new SqlError(
                    SqlState.SYNTAX_ERROR,
                    "multiple default values specified for column \"" + column.name() + "\" of table \"" + draft.name
                            + "\"");
        } else if (serial) {
            int sequenceId = new Sequences(editor).createFor(draft.build(), column, Sequences.NO_OPTIONS);
            draft.replace(column.withSource(ColumnDefinition.Source.SERIAL, null, sequenceId));
        } else if (spec.identity() != null) {
            setIdentity(column, spec.identity());
        } else if (spec.defaultValue() != null) {
            setDefault(column, spec.defaultValue());
        } else if (spec.generated() != null) {
            CheckedExpression rule = check(spec.generated(), Clause.GENERATED, column);
            rule.requireImmutable("generation expression is not immutable");
            for (int read : rule.stored().columns().values()) {
                if (draft.columns.get(read).isComputed()) {
                    throw new SqlError(
                            SqlState.INVALID_OBJECT_DEFINITION,
                            "cannot use generated column \""
                                    + draft.columns.get(read).name() + "\" in column generation expression");
                }
            }
            draft.replace(column.withSource(ColumnDefinition.Source.GENERATED, rule.stored(), 0));
        }
    }

    void makePrimary(List<Integer> ordinals) {
        if (draft.build().primaryKey() != null) {
            throw new SqlError(
                    SqlState.INVALID_TABLE_DEFINITION,
                    "multiple primary keys for table \"" + draft.name + "\" are not allowed");
        }
        for (int ordinal : ordinals) {
            draft.replace(draft.columns.get(ordinal).withNotNull(true));
        }
    }

    private int addKey(ConstraintSpec.Key key) {
        List<Integer> ordinals = ordinals(draft.build(), key.columns());
        if (key.name() != null && draft.build().findIndex(key.name().text()) != null) {
            throw new SqlError(SqlState.DUPLICATE_TABLE, "relation \"" + key.name() + "\" already exists");
        }
        String name = constraintName(
                key.name(), key.primary() ? List.of() : texts(key.columns()), key.primary() ? "pkey" : "key");
        IndexDefinition.Role role =
                key.primary() ? IndexDefinition.Role.PRIMARY_KEY : IndexDefinition.Role.UNIQUE_CONSTRAINT;
        return addIndex(new IndexDefinition(
                editor.newId(),
                name,
                role,
                ordinals,
                IndexDefinition.NO_PREDICATE,
                key.nullsNotDistinct(),
                key.timing()));
    }

    /** PostgreSQL makes one index of keys that one statement repeats. */
    private boolean repeatsKey(ConstraintSpec.Key key, int firstIndex) {
        List<Integer> ordinals = ordinals(draft.build(), key.columns());
        for (IndexDefinition index : draft.indexes.subList(firstIndex, draft.indexes.size())) {
            if (key.name() == null
                    && index.columns().equals(ordinals)
                    && index.timing() == key.timing()
                    && index.nullsNotDistinct() == key.nullsNotDistinct()) {
                return true;
            }
        }
        return false;
    }

    private int addCheck(ConstraintSpec.Check spec) {
        StoredExpression condition = check(spec.condition(), Clause.CHECK, null).stored();
        List<String> columns = condition.columns().size() == 1
                ? List.copyOf(condition.columns().keySet())
                : List.of();
        return addCheck(new CheckDefinition(editor.newId(), constraintName(spec.name(), columns, "check"), condition));
    }

    int addCheck(CheckDefinition check) {
        requireFreeConstraintName(check.name());
        draft.checks.add(check);
        return check.id();
    }

    private int addHidden(Fragment<Expression> written, boolean predicate) {
        CheckedExpression checked = check(written, predicate ? Clause.CHECK : Clause.INDEX, null);
        return addHidden(checked.stored(), checked.indexedType());
    }

    /** Adds the column that holds the results of an index's expression or predicate. */
    int addHidden(StoredExpression expression, SqlType type) {
        int ordinal = draft.columns.size();
        draft.columns.add(new ColumnDefinition(
                ordinal, expression.text(), type, false, ColumnDefinition.Source.INDEXED_EXPRESSION, expression, 0));
        return ordinal;
    }

    private String constraintName(@Nullable Name given, List<String> columns, String label) {
        if (given == null) {
            return editor.chooseName(draft.build(), columns, label);
        }
        requireFreeConstraintName(given.text());
        return given.text();
    }

    void requireFreeConstraintName(String name) {
        if (draft.build().constraintId(name) != 0) {
            throw new SqlError(
                    SqlState.DUPLICATE_OBJECT,
                    "constraint \"" + name + "\" for relation \"" + draft.name + "\" already exists");
        }
    }

    static List<Integer> ordinals(TableDefinition table, List<Name> names) {
        List<Integer> ordinals = new ArrayList<>();
        for (Name name : names) {
            int ordinal = table.column(name).ordinal();
            if (ordinals.contains(ordinal)) {
                throw new SqlError(SqlState.DUPLICATE_COLUMN, "column \"" + name + "\" appears twice in a key")
                        .at(name.token());
            }
            ordinals.add(ordinal);
        }
        return ordinals;
    }

    private static List<String> texts(List<Name> names) {
        List<String> texts = new ArrayList<>();
        for (Name name : names) {
            texts.add(name.text());
        }
        return texts;
    }

    private CheckedExpression check(Fragment<Expression> written, Clause clause, @Nullable ColumnDefinition target) {
        return CheckedExpression.of(written, clause, target, draft.build(), editor, statement);
    }

    /** The sequence of a default that is just {@code nextval('name')}, as that of a serial column is. */
    private @Nullable SequenceDefinition namedSequence(Expression value) {
        QualifiedName name = value instanceof Expression.Call call
                        && call.name().name().equals("nextval")
                        && call.arguments().size() == 1
                ? SequenceCalls.named("nextval", call.arguments(), statement.literals())
                : null;
        return name == null ? null : editor.namespace().sequence(name);
    }

    private static @Nullable SqlType serialType(TypeName type) {
        return type.array()
                ? null
                : switch (type.name().name()) {
                    case "smallserial", "serial2" -> Types.SMALLINT;
                    case "serial", "serial4" -> Types.INTEGER;
                    case "bigserial", "serial8" -> Types.BIGINT;
                    default -> null;
                };
    }
}
