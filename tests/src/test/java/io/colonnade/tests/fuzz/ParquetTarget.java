package io.colonnade.tests.fuzz;

import java.util.List;

final class ParquetTarget extends FileTarget {
    ParquetTarget() {
        super("parquet");
    }

    @Override
    public List<byte[]> seeds() throws Exception {
        return written("COMPRESSION uncompressed", "COMPRESSION snappy", "COMPRESSION zstd");
    }
}
