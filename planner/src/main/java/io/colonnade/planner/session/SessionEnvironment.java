package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SchemaObject;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.parse.Parser;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.system.CatalogEnvironment;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.storage.table.Counter;
import io.colonnade.storage.transaction.LockMode;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What functions see of a session: its clock, settings, sequences and advisory locks. */
final class SessionEnvironment implements CatalogEnvironment {
    /** Counts reads of the clock, which tell that a plan or a literal's value holds for one execution only. */
    int clockReads;

    long statementTime;

    @Nullable
    Predicate<String> describedNames;

    private final SessionContext context;
    private final TransactionBlock block;
    private final Map<Integer, SequenceState> sequences = new HashMap<>();
    private @Nullable SequenceState lastUsed;

    /** A sequence as one version of the catalog has it, and the value that this session last took from it. */
    private static final class SequenceState {
        Catalog catalog;
        SequenceDefinition definition;
        Counter counter;
        boolean taken;
        long value;

        SequenceState(Catalog catalog, SequenceDefinition definition, Counter counter) {
            this.catalog = catalog;
            this.definition = definition;
            this.counter = counter;
        }
    }

    SessionEnvironment(SessionContext context, TransactionBlock block) {
        this.context = context;
        this.block = block;
    }

    @Override
    public ZoneId timeZone() {
        return block.settings.timeZone();
    }

    @Override
    public synchronized long transactionTime() {
        clockReads++;
        return block.startTime();
    }

    @Override
    public synchronized long statementTime() {
        if (statementTime == 0) {
            statementTime = block.isExplicit() ? TransactionBlock.now() : block.startTime();
        }
        return statementTime;
    }

    @Override
    public @Nullable String setting(String name) {
        return block.setting(name.toLowerCase(Locale.ROOT));
    }

    @Override
    public void changeSetting(String name, @Nullable String value, boolean local) {
        block.set(name.toLowerCase(Locale.ROOT), value, local);
    }

    @Override
    public Namespace namespace() {
        return context.namespace();
    }

    @Override
    public Set<String> settingNames() {
        return block.settings.names();
    }

    @Override
    public String databaseName() {
        return context.database.name;
    }

    @Override
    public String userName() {
        return context.request.user;
    }

    @Override
    public int sessionId() {
        return context.id;
    }

    @Override
    public List<String> searchPath() {
        return context.namespace().currentSchemas();
    }

    @Override
    public long nextValue(String sequence) {
        return nextValue(idOf(sequence));
    }

    long nextValue(int sequenceId) {
        SequenceState state = writable(sequenceId, "nextval()");
        SequenceDefinition.Range range = state.definition.range();
        Long next = state.counter.advance(range.increment(), range.minimum(), range.maximum(), range.cycle());
        if (next == null) {
            boolean up = range.increment() > 0;
            throw new SqlError(
                    SqlState.SEQUENCE_GENERATOR_LIMIT_EXCEEDED,
                    "nextval: reached " + (up ? "maximum" : "minimum") + " value of sequence \""
                            + state.definition.name() + "\" (" + (up ? range.maximum() : range.minimum()) + ")");
        }
        state.taken = true;
        state.value = next;
        if (lastUsed != state) {
            lastUsed = state;
        }
        return next;
    }

    @Override
    public long currentValue(@Nullable String sequence) {
        SequenceState state = sequence == null ? lastUsed : sequences.get(idOf(sequence));
        if (state == null || !state.taken) {
            throw new SqlError(
                    SqlState.OBJECT_NOT_IN_PREREQUISITE_STATE,
                    (sequence == null ? "lastval" : "currval of sequence \"" + sequence + "\"")
                            + " is not yet defined in this session");
        }
        return state.value;
    }

    @Override
    public void setValue(String sequence, long value, boolean called) {
        SequenceState state = writable(idOf(sequence), "setval()");
        SequenceDefinition.Range range = state.definition.range();
        if (value < range.minimum() || value > range.maximum()) {
            throw new SqlError(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "setval: value " + value + " is out of bounds for sequence \"" + state.definition.name() + "\" ("
                            + range.minimum() + ".." + range.maximum() + ")");
        }
        state.counter.set(value, called);
        if (called) {
            state.taken = true;
            state.value = value;
        }
    }

    @Override
    public @Nullable Long lastValue(String sequence) {
        Counter counter =
                context.store().counter(block.catalog.sequence(idOf(sequence)).storageId());
        return counter.isUsed() ? counter.value() : null;
    }

    @Override
    public @Nullable Predicate<String> describedNames() {
        return describedNames;
    }

    void forgetSequences() {
        sequences.clear();
        lastUsed = null;
    }

    @Override
    public @Nullable String serialSequence(String table, String column) {
        TableDefinition owner = context.namespace().table(Parser.qualifiedName(table));
        int ordinal = owner.column(new Name(column, SqlError.NO_POSITION)).ordinal();
        for (SchemaObject object : block.catalog.objects()) {
            if (object instanceof SequenceDefinition sequence
                    && sequence.ownerId() == owner.id()
                    && sequence.ownerColumn() == ordinal) {
                return Quoting.identifier(sequence.schema()) + "." + Quoting.identifier(sequence.name());
            }
        }
        return null;
    }

    @Override
    public @Nullable Long relationId(String text) {
        QualifiedName name = Parser.qualifiedName(text);
        SchemaObject relation = context.namespace().findRelation(name);
        if (relation != null) {
            return (long) relation.id();
        }
        TableDefinition table = context.namespace().findIndexedTable(name);
        return table == null
                ? null
                : (Long) (long) requireNonNull(table.findIndex(name.name())).id();
    }

    @Override
    public boolean lockAdvisory(String key, boolean shared, boolean forTransaction, boolean wait) {
        return block.latch
                .namedLocks()
                .acquire(block.transaction, "advisory " + key, mode(shared), !forTransaction, wait);
    }

    @Override
    public boolean unlockAdvisory(String key, boolean shared) {
        return block.latch.namedLocks().release(block.transaction, "advisory " + key, mode(shared));
    }

    @Override
    public void unlockAllAdvisory() {
        block.latch.namedLocks().releaseAll(block.transaction);
    }

    @Override
    public void checkCancelled() {
        context.cancellation().check();
    }

    private static LockMode mode(boolean shared) {
        return shared ? LockMode.SHARE : LockMode.EXCLUSIVE;
    }

    private int idOf(String sequence) {
        return context.namespace().sequence(Parser.qualifiedName(sequence)).id();
    }

    private SequenceState writable(int id, String function) {
        SequenceState state = lastUsed != null && lastUsed.definition.id() == id ? lastUsed : sequences.get(id);
        if (state == null || state.catalog != block.catalog) {
            SequenceDefinition definition = block.catalog.sequence(id);
            Counter counter = context.store().counter(definition.storageId());
            state = state == null ? new SequenceState(block.catalog, definition, counter) : state;
            state.catalog = block.catalog;
            state.definition = definition;
            state.counter = counter;
            sequences.put(id, state);
        }
        context.requireWritable(state.definition, function);
        context.database.noteMoved(block, state.definition);
        return state;
    }
}
