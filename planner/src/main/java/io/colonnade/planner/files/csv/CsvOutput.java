package io.colonnade.planner.files.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.RowGroup;
import io.colonnade.planner.types.SqlType;
import io.colonnade.storage.vector.Batch;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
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
    private final boolean[] alwaysQuoted;
    private boolean headerDue;

    CsvOutput(OutputStream out, FileOptions options, FileFormat.WriteSetting setting) {
        this.out = out;
        this.setting = setting;
        dialect = Dialect.ofCopy(options);
        charset = Dialect.encoding(options);
        nullText = options.text("null", "");
        alwaysQuoted = options.chosen("force_quote", setting.columns());
        headerDue = options.flag("header", !options.has("format"));
        options.requireAllKnown();
    }

    @Override
    public int groupRows() {
        return GROUP_ROWS;
    }

    @Override
    public void write(RowGroup group, boolean last) throws IOException {
        if (headerDue) {
            headerDue = false;
            Lines header = new Lines(new boolean[alwaysQuoted.length]);
            Arrays.setAll(header.values, column -> setting.columns().get(column).name());
            header.endLine();
            out.write(header.bytes());
        }
        byte[][] texts = new byte[group.batches().size()][];
        setting.tasks()
                .accept(
                        texts.length,
                        index -> texts[index] = text(group.batches().get(index)));
        for (byte[] text : texts) {
            out.write(text);
        }
    }

    private byte[] text(Batch batch) {
        Lines lines = new Lines(alwaysQuoted);
        SqlType[] types = setting.columns().stream().map(FileColumn::type).toArray(SqlType[]::new);
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < types.length; column++) {
                Object value = types[column].valueAt(batch.column(column), row);
                lines.nulls[column] = value == null;
                lines.values[column] = value == null ? nullText : types[column].format(value, setting.time());
            }
            lines.endLine();
        }
        return lines.bytes();
    }

    /** Some lines in the making. The library quotes what holds a delimiter, quote or line break, and this the rest. */
    private final class Lines implements QuoteStrategy {
        final String[] values = new String[alwaysQuoted.length];
        final boolean[] nulls = new boolean[values.length];

        private final boolean[] forced;
        private final StringWriter text = new StringWriter();
        private final CsvWriter writer;

        Lines(boolean[] forced) {
            this.forced = forced;
            writer = CsvWriter.builder()
                    .fieldSeparator(dialect.delimiter())
                    .quoteCharacter(dialect.quote())
                    .commentCharacter(Dialect.NO_COMMENTS)
                    .lineDelimiter(LineDelimiter.LF)
                    .quoteStrategy(this)
                    .build(text);
        }

        void endLine() {
            writer.writeRecord(values);
        }

        byte[] bytes() {
            try {
                writer.close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            String all = text.toString();
            if (!charset.equals(StandardCharsets.UTF_8) && !charset.newEncoder().canEncode(all)) {
                throw new SqlError(
                        SqlState.UNTRANSLATABLE_CHARACTER,
                        "a character has no equivalent in encoding \"" + charset + "\"");
            }
            return all.getBytes(charset);
        }

        @Override
        public boolean quoteEmpty(int line, int column) {
            return !nulls[column] && (forced[column] || nullText.isEmpty());
        }

        // Spaces at either end are quoted too, since lenient readers drop bare ones.
        @Override
        public boolean quoteValue(int line, int column, String value) {
            return !nulls[column]
                    && (forced[column]
                            || value.equals(nullText)
                            || value.charAt(0) <= ' '
                            || value.charAt(value.length() - 1) <= ' '
                            || (values.length == 1 && value.equals("\\.")));
        }
    }
}
