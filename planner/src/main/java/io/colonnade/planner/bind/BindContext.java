package io.colonnade.planner.bind;

import io.colonnade.error.SqlError;
import io.colonnade.planner.bind.results.BoundQuery;
import io.colonnade.planner.bind.results.LockedTable;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.SequenceDefinition;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Change;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What binding needs from the session. */
public interface BindContext {
    Namespace namespace();

    Environment environment();

    /** The one row that a sequence shows when it is read as a table. */
    default TableFunction stateOf(SequenceDefinition sequence) {
        throw SqlError.unsupported("reading a sequence in this place");
    }

    /** The rows that a data-changing member of a WITH returns; it has no columns if it has no RETURNING. */
    default BoundQuery change(Change change, Binder binder, Scope scope) {
        throw SqlError.unsupported("a data-changing WITH in this place");
    }

    /**
     * Carries out FOR UPDATE or its kin, with a plan of the same outputs. {@code rows} is the query's FROM, WHERE,
     * ORDER BY and LIMIT; it has all columns of the tables, and the select list is computed afterwards.
     */
    default Plan lock(Plan.Limit rows, List<LockedTable> tables) {
        throw SqlError.unsupported("locking rows in this place");
    }

    /** A function in FROM whose columns depend on its constant arguments, such as one that reads a file; or null. */
    default @Nullable Plan source(Expression.Call call, Literals literals) {
        return null;
    }

    /** Reads files, whose columns hold for this execution only. */
    default Plan scan(FileTable file) {
        return Plan.FileScan.of(file);
    }
}
