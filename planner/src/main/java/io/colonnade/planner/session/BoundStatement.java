package io.colonnade.planner.session;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.bind.values.Parameters;
import io.colonnade.planner.catalog.Catalog;
import io.colonnade.planner.keyed.ReusablePlan;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.write.ChangeBinder;
import io.colonnade.planner.write.Effect;
import io.colonnade.planner.write.Modification;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query or change, bound for one session under one catalog, one set of settings and one list of parameter types. */
final class BoundStatement {
    final Parameters parameters;
    final List<SqlType> parameterTypes;
    final Effect[] preludes;
    /** Exactly one of these two is present. */
    final @Nullable Modification modification;

    final @Nullable ReusablePlan query;
    final @Nullable List<OutputColumn> columns;
    /** Whether all of a query must run inside {@code execute}. */
    final boolean hasEffects;
    /** False if a value in it came from the clock. */
    final boolean reusable;
    /** Another binding of the same command. */
    @Nullable
    BoundStatement alternative;

    private final SessionContext context;
    private final Catalog catalog;
    private final Object bindingKey;
    private final @Nullable SqlType[] declared;
    private final @Nullable List<String> keyColumns;
    private final boolean snapshotsFirst;

    BoundStatement(
            SessionContext context,
            Command command,
            Literals literals,
            @Nullable SqlType[] declared,
            @Nullable List<String> keyColumns,
            boolean lift) {
        this.context = context;
        this.declared = declared;
        this.keyColumns = keyColumns;
        catalog = context.block.catalog;
        bindingKey = context.block.settings.bindingKey;
        int clockReads = context.environment.clockReads;
        parameters = new Parameters(Arrays.asList(declared), lift && !ChangeBinder.needsLiterals(command));
        StatementBinder parts = new StatementBinder(context, context.namespace(), true);
        Binder binder = new Binder(parts, literals, parameters);
        if (command instanceof Change change) {
            modification = ChangeBinder.bind(
                    keyColumns == null ? change : returning(change, keyColumns), binder, binder.newScope(), context);
            query = null;
            columns = modification.columns();
        } else {
            BoundQuery bound = binder.query((Query) command);
            modification = null;
            query = new ReusablePlan(bound.plan(), context);
            columns = bound.columns();
        }
        parameterTypes = parameters.types();
        preludes = parts.preludes.toArray(new Effect[0]);
        hasEffects = preludes.length > 0 || query == null || Plans.isVolatile(query.plan());
        reusable = clockReads == context.environment.clockReads;
        boolean writesEarly = modification != null && modification.readsAfterWriting();
        for (Effect prelude : preludes) {
            writesEarly |= prelude.writes();
        }
        snapshotsFirst = writesEarly;
    }

    boolean isCurrent() {
        return catalog == context.block.catalog && bindingKey == context.block.settings.bindingKey;
    }

    /** Whether it was bound for the types at {@code first} onwards. */
    boolean hasTypes(@Nullable SqlType[] types, int first) {
        for (int i = 0; i < declared.length; i++) {
            if (declared[i] != types[first + i] && !Objects.equals(declared[i], types[first + i])) {
                return false;
            }
        }
        return true;
    }

    boolean returnsKeys(@Nullable List<String> keys) {
        return Objects.equals(keyColumns, keys);
    }

    /** Hands the context the values for one run, reading those of unspecified type from their text. */
    void setParameters(@Nullable Object[] values, int first, @Nullable Object[] lifted) {
        @Nullable Object[] own = first == 0 ? values : Arrays.copyOfRange(values, first, first + declared.length);
        for (int i = 0; i < declared.length; i++) {
            if (declared[i] == null && own[i] instanceof String text) {
                own = own == values ? values.clone() : own;
                own[i] = parameterTypes.get(i).parse(text, context.environment);
            }
        }
        context.setParameters(own, declared.length, lifted);
    }

    /** Needs the latch. */
    void lockTables() {
        for (Effect prelude : preludes) {
            prelude.lockTables();
        }
        if (modification != null) {
            modification.lockTables();
        }
    }

    /** Runs what comes before the main part. Every part sees the tables as they were when the statement began. */
    void runPreludes() {
        if (snapshotsFirst) {
            List<Plan> plans = new ArrayList<>(
                    modification != null
                            ? modification.plans()
                            : List.of(requireNonNull(query).plan()));
            for (Effect prelude : preludes) {
                plans.addAll(prelude.plans());
            }
            for (Plan plan : plans) {
                context.takeSnapshots(plan);
            }
        }
        for (Effect prelude : preludes) {
            long count = prelude.run();
            if (prelude instanceof Modification change) {
                change.finish(count);
            }
        }
    }

    /** Lets go of the rows of a run, whether it ended well or not. */
    void clearOutputs() {
        for (Effect prelude : preludes) {
            prelude.output().clear();
        }
    }

    /** The change with a RETURNING of the generated keys, unless it has one; no names means all columns. */
    private static Change returning(Change change, List<String> names) {
        List<SelectItem> items = new ArrayList<>();
        for (String name : names) {
            items.add(new SelectItem(new Expression.Reference(List.of(name), SqlError.NO_POSITION), null));
        }
        if (names.isEmpty()) {
            items.add(new SelectItem(new Expression.Star(List.of(), SqlError.NO_POSITION), null));
        }
        if (!change.returning().isEmpty()) {
            return change;
        } else if (change instanceof Change.Insert insert) {
            return new Change.Insert(
                    insert.with(),
                    insert.target(),
                    insert.columns(),
                    insert.overriding(),
                    insert.source(),
                    insert.onConflict(),
                    items);
        } else if (change instanceof Change.Update update) {
            return new Change.Update(
                    update.with(), update.target(), update.assignments(), update.from(), update.where(), items);
        }
        return change instanceof Change.Delete delete
                ? new Change.Delete(delete.with(), delete.target(), delete.using(), delete.where(), items)
                : change;
    }
}
