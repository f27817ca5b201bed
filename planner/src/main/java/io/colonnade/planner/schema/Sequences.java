package io.colonnade.planner.schema;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.SequenceOptions;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.transaction.LockMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** CREATE and ALTER SEQUENCE, and the sequences behind serial and identity columns. */
final class Sequences {
    static final SequenceOptions NO_OPTIONS = new SequenceOptions(null, new HashMap<>(), null, null, null);

    private final CatalogEditor editor;

    Sequences(CatalogEditor editor) {
        this.editor = editor;
    }

    void create(SchemaCommand.CreateSequence command) {
        String schema = editor.schemaFor(command.name(), command.temporary());
        if (editor.claimName(schema, command.name().name(), command.ifNotExists())) {
            editor.put(withOwner(
                    create(schema, command.name().name(), Types.BIGINT, command.options()), command.options()));
        }
    }

    /** Makes the sequence of a serial or identity column, and returns its id. */
    int createFor(TableDefinition table, ColumnDefinition column, SequenceOptions options) {
        if (!column.type().id().isInteger()) {
            throw new SqlError(
                    SqlState.INVALID_PARAMETER_VALUE, "identity column type must be smallint, integer, or bigint");
        }
        String name = options.name() == null
                ? editor.chooseName(table, List.of(column.name()), "seq")
                : options.name().name();
        editor.claimName(table.schema(), name, false);
        SequenceDefinition sequence =
                create(table.schema(), name, column.type(), options).ownedBy(table.id(), column.ordinal());
        editor.put(sequence);
        return sequence.id();
    }

    /** The same for a column that is a copy of one with an identity. */
    int createLike(TableDefinition table, ColumnDefinition column, int modelId) {
        SequenceDefinition.Range range = editor.catalog().sequence(modelId).range();
        Map<SequenceOptions.Setting, @Nullable Long> numbers = new HashMap<>();
        numbers.put(SequenceOptions.Setting.START, range.start());
        numbers.put(SequenceOptions.Setting.INCREMENT, range.increment());
        numbers.put(SequenceOptions.Setting.MINVALUE, range.minimum());
        numbers.put(SequenceOptions.Setting.MAXVALUE, range.maximum());
        return createFor(table, column, new SequenceOptions(null, numbers, range.cycle(), null, null));
    }

    void alter(SequenceDefinition sequence, SequenceOptions options) {
        alter(sequence, options.type() == null ? sequence.range().type() : editor.type(options.type()), options);
    }

    void alter(SequenceDefinition sequence, SqlType type, SequenceOptions options) {
        SequenceDefinition.Range range = range(type, sequence.range(), options);
        if (options.ownedBy() != null
                && sequence.ownerId() != 0
                && editor.catalog()
                        .table(sequence.ownerId())
                        .column(sequence.ownerColumn())
                        .isIdentity()) {
            throw SqlError.unsupported("changing the owner of an identity's sequence");
        }
        editor.lock(sequence.id(), LockMode.EXCLUSIVE);
        SequenceDefinition changed = sequence.storedAs(sequence.storageId(), range);
        if (options.numbers().containsKey(SequenceOptions.Setting.RESTART)) {
            changed = restarted(
                    changed,
                    Objects.requireNonNullElse(options.numbers().get(SequenceOptions.Setting.RESTART), range.start()));
        } else {
            requireWithin(
                    "RESTART",
                    editor.context.store().counter(sequence.storageId()).value(),
                    range);
        }
        editor.put(withOwner(changed, options));
    }

    SequenceDefinition restarted(SequenceDefinition sequence, long value) {
        requireWithin("RESTART", value, sequence.range());
        int storageId = editor.newId();
        editor.context.store().drop(editor.context.transaction(), sequence.storageId());
        editor.context.store().createCounter(editor.context.transaction(), storageId, value, sequence.isTemporary());
        return sequence.storedAs(storageId, sequence.range());
    }

    /** The sequences that belong to a table. */
    static List<SequenceDefinition> ownedBy(Catalog catalog, int tableId) {
        List<SequenceDefinition> owned = new ArrayList<>();
        for (SchemaObject object : catalog.objects()) {
            if (object instanceof SequenceDefinition sequence && sequence.ownerId() == tableId) {
                owned.add(sequence);
            }
        }
        return owned;
    }

    private SequenceDefinition create(String schema, String name, SqlType usualType, SequenceOptions options) {
        SequenceDefinition.Range range =
                range(options.type() == null ? usualType : editor.type(options.type()), null, options);
        int id = editor.newId();
        SequenceDefinition sequence = new SequenceDefinition(id, schema, name, id, range, 0, 0);
        editor.context.store().createCounter(editor.context.transaction(), id, range.start(), sequence.isTemporary());
        return sequence;
    }

    private SequenceDefinition withOwner(SequenceDefinition sequence, SequenceOptions options) {
        List<String> parts = options.ownedBy();
        if (parts == null || parts.isEmpty()) {
            return parts == null ? sequence : sequence.ownedBy(0, 0);
        }
        int count = parts.size();
        if (count < 2) {
            throw new SqlError(SqlState.SYNTAX_ERROR, "invalid OWNED BY option")
                    .withHint("Specify OWNED BY table.column or OWNED BY NONE.");
        }
        TableDefinition table = editor.namespace()
                .table(new QualifiedName(
                        count > 2 ? parts.get(count - 3) : null, parts.get(count - 2), SqlError.NO_POSITION));
        editor.lock(table.id(), LockMode.SHARE);
        return sequence.ownedBy(
                table.id(),
                table.column(new Name(parts.get(count - 1), SqlError.NO_POSITION))
                        .ordinal());
    }

    private static SequenceDefinition.Range range(
            SqlType type, SequenceDefinition.@Nullable Range old, SequenceOptions options) {
        if (!type.id().isInteger()) {
            throw invalid("sequence type must be smallint, integer, or bigint");
        }
        long increment = number(options, SequenceOptions.Setting.INCREMENT, old == null ? null : old.increment(), 1);
        // A bound that was the old type's moves with the type.
        Long oldMinimum =
                old == null ? null : (Long) (old.minimum() == old.type().minimum() ? type.minimum() : old.minimum());
        Long oldMaximum =
                old == null ? null : (Long) (old.maximum() == old.type().maximum() ? type.maximum() : old.maximum());
        long minimum =
                number(options, SequenceOptions.Setting.MINVALUE, oldMinimum, increment > 0 ? 1 : type.minimum());
        long maximum =
                number(options, SequenceOptions.Setting.MAXVALUE, oldMaximum, increment > 0 ? type.maximum() : -1);
        long start = number(
                options,
                SequenceOptions.Setting.START,
                old == null ? null : old.start(),
                increment > 0 ? minimum : maximum);
        if (increment == 0) {
            throw invalid("INCREMENT must not be zero");
        } else if (minimum < type.minimum() || maximum > type.maximum()) {
            throw invalid("MINVALUE or MAXVALUE is out of range for sequence data type " + type);
        } else if (minimum >= maximum) {
            throw invalid("MINVALUE (" + minimum + ") must be less than MAXVALUE (" + maximum + ")");
        } else if (number(options, SequenceOptions.Setting.CACHE, null, 1) < 1) {
            throw invalid("CACHE must be greater than zero");
        }
        boolean cycle = options.cycle() != null ? options.cycle() : old != null && old.cycle();
        SequenceDefinition.Range range = new SequenceDefinition.Range(type, start, increment, minimum, maximum, cycle);
        requireWithin("START", start, range);
        return range;
    }

    private static long number(
            SequenceOptions options, SequenceOptions.Setting setting, @Nullable Long old, long usual) {
        Long given = options.numbers().containsKey(setting) ? options.numbers().get(setting) : old;
        return given == null ? usual : given;
    }

    private static void requireWithin(String what, long value, SequenceDefinition.Range range) {
        if (value < range.minimum() || value > range.maximum()) {
            throw invalid(what + " value (" + value + ") must lie between MINVALUE (" + range.minimum()
                    + ") and MAXVALUE (" + range.maximum() + ")");
        }
    }

    private static SqlError invalid(String message) {
        return new SqlError(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
