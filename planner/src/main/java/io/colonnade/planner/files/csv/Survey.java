package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.resource.Cancellation;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Reads the start of some files, or all of them, to learn their columns' types. */
final class Survey {
    private static final long USUAL_BYTES = 16 << 20;
    private static final int LONGEST_SHOWN = 60;
    private static final int TYPICAL_COMPRESSION = 4;

    private final ReadOptions options;
    private final Cancellation cancellation;
    /** By name in lower case. */
    private final Map<String, ColumnSurvey> columns = new HashMap<>();

    private final List<Pass> passes = new ArrayList<>();

    private record Pass(Layout layout, List<ColumnSurvey> columns, double estimatedRows) {}

    Survey(ReadOptions options, Cancellation cancellation) {
        this.options = options;
        this.cancellation = cancellation;
    }

    void read(Layout layout) {
        List<ColumnSurvey> own = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (String name : layout.names()) {
            // Two names of one file may differ in case alone.
            String key = name.toLowerCase(Locale.ROOT);
            own.add(columns.computeIfAbsent(
                    keys.add(key) ? key : name + '\0', absent -> new ColumnSurvey(name, options)));
        }
        Values values = new Values(layout, own.size());
        long rows = 0;
        boolean whole = true;
        for (int piece = 0; whole && piece < values.chunks.count(); piece++) {
            values.seek(piece);
            for (int count = 1; whole && count > 0; rows += count) {
                cancellation.check();
                count = values.nextRows();
                for (int column = 0; column < own.size(); column++) {
                    own.get(column).add(values, count, column);
                }
                whole = options.scanAll
                        || values.chunkEnd() <= USUAL_BYTES
                        || own.stream().anyMatch(ColumnSurvey::isOrderOpen);
            }
        }
        if (whole && options.totals.isEmpty() && rows > 1 && own.size() > 1) {
            values.requireNoTotal();
        }
        double bytes = (double) layout.text().file.size() * (layout.text().isSeekable() ? 1 : TYPICAL_COMPRESSION);
        passes.add(new Pass(layout, own, whole ? rows : rows * Math.max(1, bytes / values.chunkEnd())));
    }

    /** A table for each file that has been read. */
    List<FileTable> tables() {
        Layout first = passes.get(0).layout();
        for (String name : options.types.keySet()) {
            if (!columns.containsKey(name)) {
                throw new SqlError(
                                SqlState.UNDEFINED_COLUMN,
                                "the option types names a column \"" + name + "\" that the file does not have")
                        .withHint("Its columns are " + String.join(", ", first.names()) + ".");
            }
        }
        boolean points = columns.values().stream().anyMatch(column -> column.proves(column.points));
        boolean commas = columns.values().stream().anyMatch(column -> column.proves(column.commas));
        char delimiter = first.dialect().delimiter();
        char shownMark = points && (!commas || delimiter == ',')
                ? '.'
                : commas && !points && delimiter != ',' ? ',' : ReadOptions.OPEN;
        Map<ColumnSurvey, ColumnSurvey.Finding> findings = new HashMap<>();
        List<FileTable> tables = new ArrayList<>();
        for (Pass pass : passes) {
            Layout layout = pass.layout();
            int width = pass.columns().size();
            while (width > pass.columns().size() - layout.unnamedTail()
                    && pass.columns().get(width - 1).isEmpty()) {
                width--;
            }
            tables.add(new CsvTable(
                    layout,
                    options,
                    pass.estimatedRows(),
                    pass.columns().subList(0, width).stream()
                            .map(column -> findings.computeIfAbsent(column, key -> key.find(delimiter, shownMark)))
                            .toList()));
        }
        return tables;
    }

    /** A field as an error shows it. */
    static String shown(byte[] text, int from, int to) {
        return new String(text, from, Math.min(to - from, LONGEST_SHOWN), StandardCharsets.UTF_8)
                + (to - from > LONGEST_SHOWN ? "..." : "");
    }

    static String typesOption(String column, String type) {
        return "types => " + Quoting.literal(Quoting.identifier(column) + " " + type);
    }

    private final class Values extends LooseRecords {
        private int totals;
        private @Nullable LongSupplier totalAtEnd;

        Values(Layout layout, int columnCount) {
            super(layout, layout.chunks(), columnCount, options);
        }

        @Override
        boolean isRow(int first, int width) {
            boolean row = super.isRow(first, width);
            if (row) {
                totalAtEnd = isTotal(first, width) ? line(first) : null;
                totals += totalAtEnd == null ? 0 : 1;
            }
            return row;
        }

        /** A row of totals would count everything twice. Where several rows say "Total", it is one of the data's labels. */
        void requireNoTotal() {
            if (totalAtEnd != null && totals == 1) {
                throw new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT,
                                "ambiguous CSV: the last row may hold the totals of the others")
                        .withDetail(layout.place(totalAtEnd.getAsLong()))
                        .withHint(
                                "In read_csv, totals => 'skip' leaves it out, and totals => 'keep' reads it as a row.");
            }
        }
    }
}
