package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Writes CSV as PostgreSQL's COPY does, each batch of a group on whichever thread is free. */
final class CsvOutput implements FileFormat.GroupWriter {
    private static final int GROUP_ROWS = 32 * Batch.CAPACITY;

    private final OutputStream out;
    private final FileFormat.WriteSetting setting;
    private final Dialect dialect;
    private final Charset charset;
    private final String nullText;
    private final FieldWriter[] fields;
    private boolean headerDue;
    private int usualBatchBytes;

    CsvOutput(OutputStream out, FileOptions options, FileFormat.WriteSetting setting) {
        this.out = out;
        this.setting = setting;
        dialect = Dialect.ofCopy(options);
        charset = Dialect.encoding(options);
        nullText = options.text("null", "");
        boolean[] alwaysQuoted = options.chosen("force_quote", setting.columns());
        headerDue = options.flag("header", !options.has("format"));
        options.requireAllKnown();
        fields = new FieldWriter[alwaysQuoted.length];
        Arrays.setAll(
                fields,
                i -> new FieldWriter(
                        setting.columns().get(i).type(), dialect, nullText, alwaysQuoted[i], setting.time()));
    }

    @Override
    public int groupRows() {
        return GROUP_ROWS;
    }

    @Override
    public void write(RowGroup group, boolean last) throws IOException {
        if (headerDue) {
            headerDue = false;
            FieldWriter[] writers = new FieldWriter[fields.length];
            Arrays.fill(writers, new FieldWriter(Types.TEXT, dialect, nullText, false, setting.time()));
            Vector[] names = setting.columns().stream()
                    .map(column -> new ConstantVector(Kind.BYTES, Types.TEXT.encode(column.name()), 1))
                    .toArray(Vector[]::new);
            lines(Batch.of(1, names), writers).writeTo(out);
        }
        ByteSink[] texts = new ByteSink[group.batches().size()];
        setting.tasks()
                .accept(
                        texts.length,
                        index -> texts[index] = lines(group.batches().get(index), fields));
        for (ByteSink text : texts) {
            text.writeTo(out);
            usualBatchBytes = text.size() + text.size() / 8;
        }
    }

    private ByteSink lines(Batch batch, FieldWriter[] writers) {
        ByteSink text = new ByteSink().reserve(usualBatchBytes);
        Vector[] columns = new Vector[writers.length];
        Arrays.setAll(columns, batch::column);
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < columns.length; column++) {
                text.put(dialect.delimiter(), column == 0 ? 0 : 1);
                writers[column].write(columns[column], row, text);
            }
            text.put('\n', 1);
        }
        if (charset.equals(StandardCharsets.UTF_8)) {
            return text;
        }
        String all = new String(text.array(), 0, text.size(), StandardCharsets.UTF_8);
        if (!charset.newEncoder().canEncode(all)) {
            throw new SqlError(
                    SqlState.UNTRANSLATABLE_CHARACTER, "a character has no equivalent in encoding \"" + charset + "\"");
        }
        return new ByteSink().put(all.getBytes(charset));
    }
}
