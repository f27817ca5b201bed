package io.colonnade.planner.files.csv;

import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import io.colonnade.resource.Cancellation;
import java.io.OutputStream;
import java.util.List;

/** CSV as people save it, for queries; and as PostgreSQL writes it. {@link CsvCopy} is for COPY FROM. */
public final class CsvFormat implements FileFormat {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<FileTable> open(List<DataFile> files, FileOptions given, Cancellation cancellation) {
        ReadOptions options = new ReadOptions(given);
        Survey survey = new Survey(options, cancellation);
        for (DataFile file : files) {
            survey.read(new LayoutFinder(new CsvText(file, options.encoding), options).find());
        }
        return survey.tables();
    }

    @Override
    public GroupWriter writer(OutputStream out, FileOptions options, WriteSetting setting) {
        return new CsvOutput(out, options, setting);
    }
}
