package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.bind.Binder;
import io.colonnade.planner.catalog.ColumnDefinition;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.files.csv.CsvCopy;
import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.write.BulkLoad;
import io.colonnade.planner.write.WriteContext;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Loads a table from files or a stream. */
public final class CopyFrom {
    private final BulkLoad load;
    private final WriteContext context;

    public CopyFrom(BulkLoad load, WriteContext context) {
        this.load = load;
        this.context = context;
    }

    /** Returns the number of rows. */
    public long run(Command.Copy copy, FileAccess access) {
        String name = requireNonNull(copy.file());
        FileOptions options = new FileOptions(copy.options());
        String format = FileFormats.ofCopy(name, options);
        List<DataFile> files = access.find(name);
        if (!format.equals("csv")) {
            options.requireAllKnown();
            return byName(access.open(name, files, format, List.of()));
        }
        List<FileColumn> columns = load.targets().stream()
                .map(column -> new FileColumn(column.name(), column.type()))
                .toList();
        List<FileTable> tables = new ArrayList<>();
        for (DataFile file : files) {
            tables.add(new CsvCopy(file, load.table().name(), columns, options));
        }
        return insert(Plan.FileScan.of(new FileUnion(name, tables, false)));
    }

    public long run(InputStream stream, String format) {
        FileFormat reader = FileFormats.named(format);
        FileTable table = DataFile.guarded("the stream", () -> reader.open(stream));
        return byName(new FileUnion(table.name(), List.of(table), false));
    }

    /** Text is read as the column's type would read it; any other value is converted as an INSERT converts it. */
    private long byName(FileTable file) {
        List<Integer> places = places(file);
        Plan.FileScan scan = Plan.FileScan.of(file);
        Binder binder = context.binder(Literals.NONE, context.namespace());
        List<Column> outputs = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (ColumnDefinition target : load.targets()) {
            Expr value = scan.outputs().get(places.get(outputs.size()));
            if (isText(value.type()) && !isText(target.type())) {
                value = binder.cast(value, target.type());
            }
            values.add(binder.assign(value, target.type(), target.name(), SqlError.NO_POSITION));
            outputs.add(new Column(target.name(), target.type()));
        }
        return insert(new Plan.Project(scan, outputs, values));
    }

    private static boolean isText(SqlType type) {
        return (type.id() == TypeId.ARRAY ? type.element() : type).category() == TypeId.Category.STRING;
    }

    /** By name if the file has every column; otherwise by position, unless a name speaks against that. */
    private List<Integer> places(FileTable file) {
        List<String> names = FileUnion.namesOf(file.columns());
        List<Integer> named = load.targets().stream()
                .map(target -> FileUnion.placeOf(target.name(), names))
                .toList();
        if (!named.contains(-1)) {
            return named;
        } else if (names.size() == named.size()
                && IntStream.range(0, named.size()).allMatch(i -> named.get(i) < 0 || named.get(i) == i)) {
            return IntStream.range(0, named.size()).boxed().toList();
        }
        throw new SqlError(
                        SqlState.BAD_COPY_FILE_FORMAT,
                        "\"" + file.name() + "\" has no column \""
                                + load.targets().get(named.indexOf(-1)).name() + "\"")
                .withHint("It has " + String.join(", ", names)
                        + ". List the table's columns to fill, or use INSERT ... SELECT.");
    }

    private long insert(Plan plan) {
        try (RowStream rows = context.open(plan, Map.of())) {
            return load.load(rows);
        }
    }
}
