package io.colonnade.planner.session;

import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.ListedRows;
import io.colonnade.planner.functions.TableFunction;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.encoding.ColumnChunk;
import io.colonnade.storage.encoding.ColumnEncoder;
import io.colonnade.storage.table.TableSnapshot;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The view {@code colonnade.column_storage}: how each column is held, and what that costs. */
final class ColumnStorage implements TableFunction.Generator {
    private static final List<String> NAMES = List.of(
            "table_schema", "table_name", "column_name", "encoding", "rows", "symbols", "bits_per_row", "bytes");
    private static final List<SqlType> TYPES = List.of(
            Types.TEXT,
            Types.TEXT,
            Types.TEXT,
            Types.TEXT,
            Types.BIGINT,
            Types.BIGINT,
            Types.fixedNumeric(2),
            Types.BIGINT);

    private final SessionContext context;

    ColumnStorage(SessionContext context) {
        this.context = context;
    }

    TableFunction function(String name) {
        return new TableFunction(name, List.of(), NAMES, TYPES, this);
    }

    @Override
    public TableFunction.Rows start(Environment environment, @Nullable Object[] arguments) {
        List<@Nullable Object[]> rows = new ArrayList<>();
        Namespace names = context.namespace();
        for (TableDefinition table : names.catalog().tables()) {
            if (names.canSee(table)) {
                TableSnapshot snapshot = context.snapshot(table);
                ColumnEncoder[] encoders = context.storage(table.id()).packer().encoders();
                for (ColumnDefinition column : table.columns()) {
                    rows.add(describe(
                            table,
                            column,
                            snapshot,
                            column.ordinal() < encoders.length ? encoders[column.ordinal()] : new ColumnEncoder()));
                }
            }
        }
        return new ListedRows(TYPES, rows.iterator());
    }

    /** The encoding that is shown is the one that most rows have. */
    private static @Nullable Object[] describe(
            TableDefinition table, ColumnDefinition column, TableSnapshot snapshot, ColumnEncoder encoder) {
        Map<String, Long> rowsByEncoding = new TreeMap<>();
        long rows = 0;
        long bits = 0;
        long symbols = encoder.symbolCount();
        long bytes = encoder.symbolFootprint();
        for (int i = 0; i < snapshot.segmentCount(); i++) {
            ColumnChunk chunk = snapshot.segment(i).column(column.ordinal());
            rowsByEncoding.merge(chunk.encoding(), (long) chunk.rowCount(), Long::sum);
            rows += chunk.rowCount();
            bits += (long) chunk.bitsPerRow() * chunk.rowCount();
            bytes += chunk.footprint();
        }
        String encoding = rows == 0
                ? "plain"
                : Collections.max(rowsByEncoding.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        BigDecimal bitsPerRow =
                BigDecimal.valueOf(bits).divide(BigDecimal.valueOf(Math.max(rows, 1)), 2, RoundingMode.HALF_UP);
        return new Object[] {table.schema(), table.name(), column.name(), encoding, rows, symbols, bitsPerRow, bytes};
    }
}
