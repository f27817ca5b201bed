package io.colonnade.formats.parquet;

import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import io.colonnade.resource.Cancellation;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Apache Parquet. */
public final class ParquetFormat implements FileFormat {
    static final String MAGIC = "PAR1";

    /** Called by the service loader. */
    public ParquetFormat() {}

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public List<FileTable> open(List<DataFile> files, FileOptions options, Cancellation cancellation) {
        options.requireAllKnown();
        List<FileTable> tables = new ArrayList<>();
        for (DataFile file : files) {
            cancellation.check();
            tables.add(new ParquetTable(file));
        }
        return tables;
    }

    @Override
    public GroupWriter writer(OutputStream out, FileOptions options, WriteSetting setting) {
        String codec = options.choice("compression", "snappy", "snappy", "zstd", "gzip", "uncompressed");
        options.requireAllKnown();
        return new ParquetWriter(
                out, org.apache.parquet.format.CompressionCodec.valueOf(codec.toUpperCase(Locale.ROOT)), setting);
    }
}
