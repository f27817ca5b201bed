package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.types.describe.Quoting;
import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Batch;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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

    private final Map<Layout, Pass> passes = new IdentityHashMap<>();

    private record Pass(List<ColumnSurvey> columns, double estimatedRows) {}

    Survey(ReadOptions options, Cancellation cancellation) {
        this.options = options;
        this.cancellation = cancellation;
    }

    void read(Layout layout) {
        List<ColumnSurvey> own = new ArrayList<>();
        for (String name : layout.names()) {
            ColumnSurvey shared =
                    columns.computeIfAbsent(name.toLowerCase(Locale.ROOT), key -> new ColumnSurvey(name, options));
            // Two names of one file may differ in case alone.
            own.add(
                    own.contains(shared)
                            ? columns.computeIfAbsent(name + '\0', key -> new ColumnSurvey(name, options))
                            : shared);
        }
        Values values = new Values(layout, own);
        long rows = 0;
        boolean whole = true;
        for (int piece = 0; whole && piece < values.chunks.count(); piece++) {
            values.seek(piece);
            for (int count = 1; whole && count > 0; rows += count) {
                cancellation.check();
                count = values.readRows(Batch.CAPACITY);
                whole = options.scanAll
                        || values.chunkEnd() <= USUAL_BYTES
                        || own.stream().anyMatch(ColumnSurvey::isOrderOpen);
            }
        }
        if (whole && options.totals.isEmpty()) {
            values.requireNoTotal(rows);
        }
        double bytes = (double) layout.text().file.size() * (layout.text().isSeekable() ? 1 : TYPICAL_COMPRESSION);
        passes.put(layout, new Pass(own, whole ? rows : rows * Math.max(1, bytes / values.chunkEnd())));
    }

    List<FileTable> tables(List<Layout> layouts) {
        for (String name : options.types.keySet()) {
            if (!columns.containsKey(name)) {
                throw new SqlError(
                                SqlState.UNDEFINED_COLUMN,
                                "the option types names a column \"" + name + "\" that the file does not have")
                        .withHint("Its columns are "
                                + String.join(", ", layouts.get(0).names()) + ".");
            }
        }
        boolean points = columns.values().stream().anyMatch(column -> column.proves(column.points));
        boolean commas = columns.values().stream().anyMatch(column -> column.proves(column.commas));
        char delimiter = layouts.get(0).dialect().delimiter();
        char shownMark = points && (!commas || delimiter == ',')
                ? '.'
                : commas && !points && delimiter != ',' ? ',' : ReadOptions.OPEN;
        Map<ColumnSurvey, ColumnSurvey.Finding> findings = new IdentityHashMap<>();
        List<FileTable> tables = new ArrayList<>();
        for (Layout layout : layouts) {
            Pass pass = requireNonNull(passes.get(layout));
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
        private final ColumnSurvey[] surveys;
        private int totals;
        private @Nullable LongSupplier totalAtEnd;

        Values(Layout layout, List<ColumnSurvey> surveys) {
            super(layout, layout.chunks(), surveys.size(), Survey.this.options);
            this.surveys = surveys.toArray(new ColumnSurvey[0]);
            Arrays.fill(wanted, true);
        }

        @Override
        void value(byte[] text, int from, int to) {
            wanted[field] = surveys[field].add(text, from, to, this);
        }

        @Override
        void absent(int column, boolean quoted) {}

        @Override
        boolean keepsSpaces() {
            return false;
        }

        @Override
        boolean endRecord() {
            boolean row = super.endRecord();
            if (row) {
                totals += isTotal ? 1 : 0;
                totalAtEnd = isTotal ? line() : null;
            }
            return row;
        }

        /** A row of totals would count everything twice. Where several rows say "Total", it is one of the data's labels. */
        void requireNoTotal(long rows) {
            if (totalAtEnd != null && totals == 1 && rows > 1 && surveys.length > 1) {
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
