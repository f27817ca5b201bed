package io.colonnade.planner.files.csv;

import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A CSV file whose layout and types have been worked out. */
final class CsvTable implements FileTable {
    private final Layout layout;
    private final ReadOptions options;
    private final double estimatedRows;
    private final List<ColumnSurvey.Finding> findings;
    private final List<FileColumn> columns = new ArrayList<>();

    CsvTable(Layout layout, ReadOptions options, double estimatedRows, List<ColumnSurvey.Finding> findings) {
        this.layout = layout;
        this.options = options;
        this.estimatedRows = estimatedRows;
        this.findings = findings;
        for (ColumnSurvey.Finding finding : findings) {
            columns.add(new FileColumn(
                    layout.names().get(columns.size()), finding.spelling().type(), finding.refusal()));
        }
    }

    @Override
    public String name() {
        return layout.text().file.name();
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public double estimatedRows() {
        return estimatedRows;
    }

    @Override
    public List<String> notes() {
        return Stream.concat(
                        layout.notes().stream(),
                        findings.stream().flatMap(finding -> Stream.ofNullable(finding.note())))
                .toList();
    }

    @Override
    public Pieces read(Request request) {
        Chunks chunks = layout.chunks();
        return Pieces.of(chunks.count(), () -> new Rows(chunks, request));
    }

    private final class Rows extends LooseRecords implements Reader {
        private final List<FieldReader> readers = new ArrayList<>();

        Rows(Chunks chunks, Request request) {
            super(CsvTable.this.layout, chunks, columns.size(), options);
            for (int column : request.columns()) {
                readers.add(
                        new SpelledField(layout, column, findings.get(column).spelling(), options, request.time()));
            }
        }

        @Override
        public @Nullable Batch next() {
            return nextBatch(readers);
        }
    }
}
