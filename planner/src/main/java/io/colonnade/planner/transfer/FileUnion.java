package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileColumn;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.files.LazyBatch;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One or more files as one table, with their columns matched by name. Whatever a damaged file throws becomes an error. */
final class FileUnion implements FileTable {
    private final String name;
    private final List<FileTable> files;
    private final List<FileColumn> columns = new ArrayList<>();
    /** For each file, the place in it of each column. */
    private final List<List<Integer>> places = new ArrayList<>();

    private final int width;

    /** @param withFileName whether a last column holds the name of each row's file */
    FileUnion(String name, List<FileTable> files, boolean withFileName) {
        this.name = name;
        this.files = files;
        columns.addAll(files.get(0).columns());
        width = columns.size();
        List<String> names = namesOf(columns);
        for (FileTable file : files) {
            places.add(match(names, file));
        }
        if (withFileName) {
            columns.add(new FileColumn("filename", Types.TEXT));
        }
        List<String> distinct = namesOf(columns);
        for (int i = 0; i < columns.size(); i++) {
            columns.set(i, columns.get(i).named(distinct.get(i)));
        }
    }

    /** Where a name stands in a list, in another letter case if need be; or -1. */
    static int placeOf(String name, List<String> names) {
        int place = names.indexOf(name);
        return place >= 0
                ? place
                : IntStream.range(0, names.size())
                        .filter(i -> names.get(i).equalsIgnoreCase(name))
                        .findFirst()
                        .orElse(-1);
    }

    static List<String> namesOf(List<FileColumn> columns) {
        return FileColumn.distinctNames(columns.stream().map(FileColumn::name).toList());
    }

    private List<Integer> match(List<String> names, FileTable file) {
        List<String> own = namesOf(file.columns());
        List<Integer> found = own.equals(names)
                ? IntStream.range(0, width).boxed().toList()
                : names.stream().map(column -> placeOf(column, own)).toList();
        if (found.contains(-1) || own.size() != width || Set.copyOf(found).size() != width) {
            throw mismatch(file, "different columns").withDetail("One has " + names + ", and the other " + own + ".");
        }
        for (int i = 0; i < width; i++) {
            FileColumn column = columns.get(i);
            FileColumn other = file.columns().get(found.get(i));
            if (column.refusal() == null && other.refusal() != null) {
                columns.set(i, new FileColumn(column.name(), column.type(), other.refusal()));
            } else if (column.refusal() == null
                    && !column.type().equals(other.type())
                    && column.type().id().isExact()
                    && other.type().id().isExact()) {
                boolean whole =
                        column.type().id().isInteger() && other.type().id().isInteger();
                columns.set(i, new FileColumn(column.name(), whole ? Types.BIGINT : Types.NUMERIC));
            } else if (column.refusal() == null && !column.type().equals(other.type())) {
                String difference =
                        "the types " + column.type() + " and " + other.type() + " in column \"" + column.name() + "\"";
                columns.set(i, new FileColumn(column.name(), column.type(), () -> mismatch(file, difference)));
            }
        }
        return found;
    }

    private SqlError mismatch(FileTable file, String difference) {
        return new SqlError(
                        SqlState.DATATYPE_MISMATCH,
                        "\"" + files.get(0).name() + "\" and \"" + file.name() + "\" have " + difference)
                .withHint("Read them apart, and combine them with UNION ALL.");
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public double estimatedRows() {
        return files.stream().mapToDouble(FileTable::estimatedRows).sum();
    }

    @Override
    public boolean isNeverNull(int column) {
        return column == width
                || (columns.get(column).refusal() == null
                        && IntStream.range(0, files.size())
                                .allMatch(file -> isNeverNull(
                                        files.get(file), places.get(file).get(column))));
    }

    private static boolean isNeverNull(FileTable file, int place) {
        try {
            return file.isNeverNull(place);
        } catch (RuntimeException damaged) {
            // Reading the column says what is wrong, if the query needs it.
            return false;
        }
    }

    @Override
    public List<String> notes() {
        return files.stream().flatMap(file -> file.notes().stream()).distinct().toList();
    }

    @Override
    public Pieces read(Request request) {
        List<Integer> stored =
                request.columns().stream().filter(column -> column < width).toList();
        List<Pieces> parts = new ArrayList<>();
        // The number of each file's first piece, for the files that have any.
        TreeMap<Integer, Integer> firstPieces = new TreeMap<>();
        int total = 0;
        for (FileTable file : files) {
            List<Integer> own = places.get(parts.size());
            Request translated = new Request(
                    stored.stream().map(own::get).toList(),
                    (column, least, greatest) -> request.ranges()
                            .mayPass(
                                    own.indexOf(column),
                                    widened(least, own.indexOf(column)),
                                    widened(greatest, own.indexOf(column))),
                    request.time());
            firstPieces.put(total, parts.size());
            parts.add(DataFile.guarded(file.name(), () -> file.read(translated)));
            total += parts.get(parts.size() - 1).count();
        }
        return Pieces.of(total, () -> new Rows(parts, firstPieces, request.columns()));
    }

    /** A file's Java value as one of the table's column, which may be a numeric where the file has integers. */
    private Object widened(Object value, int column) {
        return value instanceof Long whole && columns.get(column).type().id() == TypeId.NUMERIC
                ? BigDecimal.valueOf(whole)
                : value;
    }

    private Vector widened(Vector values, int file, int column) {
        SqlType own =
                files.get(file).columns().get(places.get(file).get(column)).type();
        SqlType type = columns.get(column).type();
        if (type.id() != TypeId.NUMERIC || type.equals(own)) {
            return values;
        }
        VectorBuilder wide = VectorBuilder.of(type.kind(), values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = own.valueAt(values, row);
            type.append(wide, value == null ? null : widened(value, column));
        }
        return wide.view();
    }

    private final class Rows implements Reader {
        private final List<Pieces> parts;
        private final java.util.NavigableMap<Integer, Integer> firstPieces;
        private final List<Integer> wanted;
        private int file = -1;
        private @Nullable Reader reader;

        Rows(List<Pieces> parts, java.util.NavigableMap<Integer, Integer> firstPieces, List<Integer> wanted) {
            this.parts = parts;
            this.firstPieces = firstPieces;
            this.wanted = wanted;
        }

        @Override
        public void seek(int piece) {
            Map.Entry<Integer, Integer> first = requireNonNull(firstPieces.floorEntry(piece));
            Reader next = first.getValue() == file && reader != null
                    ? reader
                    : parts.get(first.getValue()).reader();
            file = first.getValue();
            reader = DataFile.guarded(files.get(file).name(), () -> {
                next.seek(piece - first.getKey());
                return next;
            });
        }

        @Override
        public @Nullable Batch next() {
            String fileName = files.get(file).name();
            Batch batch = DataFile.guarded(
                            fileName,
                            () -> Optional.ofNullable(requireNonNull(reader).next()))
                    .orElse(null);
            if (batch == null) {
                return null;
            }
            int namePlace = wanted.indexOf(width);
            return new LazyBatch(
                    batch.size(),
                    wanted.size(),
                    place -> place == namePlace
                            ? new ConstantVector(Kind.BYTES, Types.TEXT.encode(fileName), batch.size())
                            : widened(
                                    DataFile.guarded(
                                            fileName,
                                            () -> batch.column(
                                                    namePlace >= 0 && place > namePlace ? place - 1 : place)),
                                    file,
                                    wanted.get(place)));
        }
    }
}
