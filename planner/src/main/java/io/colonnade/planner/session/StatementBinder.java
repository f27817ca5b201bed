package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.BindContext;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.Scope;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.LockedTable;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.transfer.FileAccess;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.write.ChangeBinder;
import io.colonnade.planner.write.Effect;
import io.colonnade.planner.write.Modification;
import io.colonnade.planner.write.Output;
import io.colonnade.planner.write.RowLocker;
import io.colonnade.storage.table.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Binds one statement, and gathers the parts that must run before its main one. */
final class StatementBinder implements BindContext {
    final List<Effect> preludes = new ArrayList<>();

    private final SessionContext context;
    private final Namespace names;
    private final boolean runs;

    /** @param runs false for a definition that is only being checked or kept */
    StatementBinder(SessionContext context, Namespace names, boolean runs) {
        this.context = context;
        this.names = names;
        this.runs = runs;
    }

    @Override
    public Namespace namespace() {
        return names;
    }

    @Override
    public Environment environment() {
        return context.environment;
    }

    @Override
    public TableFunction stateOf(SequenceDefinition sequence) {
        List<SqlType> types = List.of(Types.BIGINT, Types.BIGINT, Types.BOOLEAN);
        return new TableFunction(
                sequence.name(),
                List.of(),
                List.of("last_value", "log_cnt", "is_called"),
                types,
                (environment, arguments) -> {
                    Counter counter = context.store().counter(sequence.storageId());
                    List<@Nullable Object[]> rows = new ArrayList<>();
                    rows.add(new Object[] {counter.value(), 0L, counter.isUsed()});
                    return new ListedRows(types, rows.iterator());
                });
    }

    @Override
    public BoundQuery change(Change change, Binder binder, Scope scope) {
        if (!runs) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED, "views must not contain data-modifying statements in WITH");
        }
        Modification modification = ChangeBinder.bind(change, binder, scope, context);
        preludes.add(modification);
        Output output = modification.output();
        return new BoundQuery(
                output.scan(output.layout()), Objects.requireNonNullElse(modification.columns(), List.of()));
    }

    @Override
    public Plan lock(Plan.Limit rows, List<LockedTable> tables) {
        if (!runs || !Plans.outerColumns(rows).isEmpty()) {
            throw SqlError.unsupported("FOR UPDATE or FOR SHARE in a " + (runs ? "correlated subquery" : "view"));
        }
        RowLocker locker = new RowLocker(rows, tables, context);
        preludes.add(locker);
        return locker.replacement();
    }

    @Override
    public @Nullable Plan source(Expression.Call call, Literals literals) {
        FileTable file = call.name().name().startsWith(FileAccess.FUNCTION_PREFIX)
                ? context.files().called(call, literals)
                : null;
        return file == null ? null : scan(file);
    }

    @Override
    public Plan scan(FileTable file) {
        // Like the clock, a file may differ by the next execution.
        context.environment.clockReads++;
        for (String note : file.notes()) {
            if (context.notices.stream().noneMatch(notice -> note.equals(notice.getMessage()))) {
                context.notice(note);
            }
        }
        return Plan.FileScan.of(file);
    }
}
