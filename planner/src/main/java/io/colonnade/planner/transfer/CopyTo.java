package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.results.OutputColumn;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.NewFile;
import io.colonnade.planner.plan.StatementContext;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.FromItem;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.Query;
import io.colonnade.planner.syntax.SelectItem;
import io.colonnade.storage.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** COPY TO a file, which appears whole or not at all. */
public final class CopyTo {
    private static final int ZIP_BUFFER = 1 << 16;

    private CopyTo() {}

    /** The query whose rows are written. As in PostgreSQL, a table's generated columns are left out. */
    public static Query query(Command.Copy copy, Namespace names) {
        if (copy.query() != null) {
            return copy.query();
        }
        io.colonnade.planner.syntax.QualifiedName table = requireNonNull(copy.table());
        List<Name> columns = copy.columns();
        if (columns.isEmpty() && names.findRelation(table) instanceof TableDefinition stored) {
            columns = stored.columns().stream()
                    .filter(column -> !column.isComputed())
                    .map(column -> new Name(column.name(), table.token()))
                    .toList();
        }
        List<SelectItem> items = new ArrayList<>();
        for (Name column : columns) {
            items.add(new SelectItem(new Expression.Reference(List.of(column.text()), column.token()), null));
        }
        if (items.isEmpty()) {
            items.add(new SelectItem(new Expression.Star(List.of(), table.token()), null));
        }
        return Query.of(new Query.Select(
                false,
                List.of(),
                items,
                List.of(new FromItem.Table(table, null)),
                null,
                List.of(),
                false,
                null,
                List.of(),
                table.token()));
    }

    /** Returns the number of rows. */
    public static long write(
            Command.Copy copy,
            List<OutputColumn> columns,
            Supplier<@Nullable Batch> rows,
            FileAccess access,
            StatementContext context) {
        String name = requireNonNull(copy.file());
        FileOptions options = new FileOptions(copy.options());
        String format = FileFormats.ofCopy(name, options);
        try (NewFile file = access.create(name, options.flag("overwrite", false))) {
            GZIPOutputStream zipped =
                    format.equals("csv") && name.toLowerCase(Locale.ROOT).endsWith(".gz")
                            ? new GZIPOutputStream(file.out(), ZIP_BUFFER)
                            : null;
            OutputStream out = zipped == null ? file.out() : zipped;
            long count = new Export(
                            columns,
                            rows,
                            new Export.Target(out, format, options),
                            context.environment(),
                            context.threads())
                    .writeAll();
            if (zipped != null) {
                zipped.finish();
            }
            context.cancellation().check();
            file.publish();
            return count;
        } catch (IOException e) {
            throw new SqlError(SqlState.IO_ERROR, "could not write file \"" + name + "\": " + e.getMessage(), e);
        }
    }
}
