package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileColumn;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Works out a file's delimiter, title lines and header from its first records. Where two readings are likely, it asks. */
final class LayoutFinder {
    private static final int MOST_COLUMNS = 1 << 14;
    private static final int LONGEST_PREAMBLE = 12;
    private static final Pattern SEPARATOR_LINE = Pattern.compile("\"?sep=([\\t -~])\"?[\\r\\n]");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)|#.*|n/?a|null|none|\\\\n|[-?.]+");
    private static final Pattern YEAR = Pattern.compile("(19|20)[0-9][0-9]");

    private final CsvText text;
    private final ReadOptions options;
    private final Dialect dialect;
    /** The records that hold anything, and the places among them of those that follow an empty one. */
    private final List<Sample.Row> rows = new ArrayList<>();

    private final BitSet afterGap = new BitSet();
    private final int width;
    private final int skipped;

    LayoutFinder(CsvText text, ReadOptions options) {
        this.text = text;
        this.options = options;
        int lines = Math.max(0, options.skip);
        Sample sample = new Sample(text, text.afterLines(lines));
        String delimiters = Dialect.USUAL_DELIMITERS;
        Matcher separator = SEPARATOR_LINE.matcher(sample.raw);
        if (separator.lookingAt()) {
            delimiters = separator.group(1);
            sample = new Sample(text, text.afterLines(++lines));
        }
        skipped = lines;
        dialect = DelimiterFinder.find(
                sample,
                options.delimiter == ReadOptions.OPEN ? delimiters : String.valueOf(options.delimiter),
                options.quote);
        for (Sample.Row row : sample.rows(dialect)) {
            if (row.filled() > 0) {
                rows.add(row);
            } else {
                afterGap.set(rows.size());
            }
        }
        width = DelimiterFinder.Width.of(rows).fields();
    }

    Layout find() {
        if (rows.isEmpty()) {
            throw new SqlError(
                    SqlState.BAD_COPY_FILE_FORMAT, "the file \"" + text.file.name() + "\" holds no rows and no header");
        } else if (Math.max(width, rows.get(0).cells().size()) > MOST_COLUMNS) {
            throw new SqlError(
                    SqlState.TOO_MANY_COLUMNS,
                    "the file \"" + text.file.name() + "\" has more than " + MOST_COLUMNS + " columns");
        }
        int first = options.skip == ReadOptions.UNSAID && options.headerRows != 0 ? afterTitles() : 0;
        int headerRows = options.headerRows == ReadOptions.UNSAID ? headerRows(first) : options.headerRows;
        Sample.Row header = rows.get(first);
        List<String> names = new ArrayList<>();
        int named = 0;
        for (int column = 0; column < Math.max(header.cells().size(), headerRows > 0 ? 0 : width); column++) {
            names.add(headerRows > 0 ? name(header, column) : "");
            named = names.get(column).isEmpty() ? named : column + 1;
        }
        List<String> notes = first == 0
                ? List.of()
                : List.of("the lines above line " + lineOf(first) + " of \"" + text.file.name()
                        + "\" were taken for a title; the option skip of read_csv says how many lines to pass over");
        return new Layout(
                text,
                dialect,
                text.afterLines(lineOf(first) - 1),
                headerRows,
                FileColumn.distinctNames(names),
                named == 0 ? 0 : names.size() - named,
                notes);
    }

    private String name(Sample.Row header, int column) {
        try {
            return text.decode(header.cell(column));
        } catch (SqlError e) {
            throw Layout.withEncodingHint(e).withDetail(place(rows.indexOf(header)) + ", field " + (column + 1));
        }
    }

    /** The place of the first row that is no title. */
    private int afterTitles() {
        int used = (int) IntStream.range(0, width)
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.cell(column).isEmpty()))
                .count();
        int first = 0;
        while (first < rows.size()
                && (rows.get(first).cells().size() < used || 2 * rows.get(first).filled() <= used)) {
            first++;
        }
        // Details of an export, such as its date, may be as wide as a narrow table.
        for (int later = afterGap.nextSetBit(first + 1);
                later > 0 && later < Math.min(rows.size(), LONGEST_PREAMBLE);
                later = afterGap.nextSetBit(later + 1)) {
            if (namesValues(later) && rows.get(later).filled() == used) {
                if (rows.subList(0, later).stream().allMatch(row -> 2 * row.filled() <= used + 1 && used > 2)) {
                    return later;
                }
                throw ambiguous(
                        later,
                        "either this line or line " + lineOf(first) + " may be the header",
                        "skip => " + (lineOf(later) - 1) + " starts the table here, and skip => " + (lineOf(first) - 1)
                                + " there.");
            }
        }
        if (first == 0 || first == rows.size() || !(hasOnlyWords(first) || hasYears(first))) {
            return 0;
        }
        List<Sample.Row> above = rows.subList(0, first);
        if (afterGap.get(first)
                || !valueColumns(first + 1).isEmpty()
                || above.stream().allMatch(row -> row.cells().size() == 1)) {
            return first;
        } else if (above.stream().allMatch(row -> row.filled() == 1)) {
            throw ambiguous(
                    first,
                    "the lines above this one may be a title or part of the table",
                    "skip => " + (lineOf(first) - 1) + " starts the table here, and skip => 0 reads every line.");
        }
        return 0;
    }

    private int headerRows(int first) {
        Sample.Row row = rows.get(first);
        List<Integer> typed = valueColumns(first + 1);
        if (!typed.isEmpty()
                && !hasYears(first)
                && typed.stream()
                        .allMatch(column ->
                                isValue(row.cell(column)) || row.cell(column).isEmpty())
                && typed.stream().anyMatch(column -> isValue(row.cell(column)))) {
            return 0;
        } else if (first + 1 < rows.size() && namesValues(first + 1)) {
            Sample.Row second = rows.get(first + 1);
            List<Integer> below = valueColumns(first + 2);
            if (below.stream().filter(column -> isWord(second.cell(column))).count() > 1
                    || second.filled() < second.cells().size()) {
                throw ambiguous(
                        first + 1,
                        "this line may be a row or more of the header",
                        "header_rows => 2 passes over it, skip => " + (lineOf(first + 1) - 1)
                                + " takes the names from it, and header_rows => 1 reads it as a row.");
            }
        }
        return 1;
    }

    /** Whether a row has only words, and some stand above numbers or dates. */
    private boolean namesValues(int place) {
        return hasOnlyWords(place)
                && valueColumns(place + 1).stream()
                        .anyMatch(column -> isWord(rows.get(place).cell(column)));
    }

    private boolean hasOnlyWords(int place) {
        return rows.get(place).cells().stream().noneMatch(cell -> isValue(cell.trim()));
    }

    /** Whether a row's only values are years in ascending order, as in the header of a time series. */
    private boolean hasYears(int place) {
        List<String> values = rows.get(place).cells().stream()
                .map(String::trim)
                .filter(LayoutFinder::isValue)
                .toList();
        return values.size() > 1
                && values.stream().allMatch(YEAR.asMatchPredicate())
                && values.equals(List.copyOf(new TreeSet<>(values)))
                && !rows.stream()
                        .skip(place + 1)
                        .flatMap(row -> row.cells().stream())
                        .map(String::trim)
                        .filter(LayoutFinder::isValue)
                        .allMatch(YEAR.asMatchPredicate());
    }

    /** The columns in which, from a row on, nearly all cells that hold anything are numbers or dates. */
    private List<Integer> valueColumns(int from) {
        List<Sample.Row> body =
                rows.subList(Math.min(from, rows.size()), Math.min(from + 4 * LONGEST_PREAMBLE, rows.size()));
        return IntStream.range(0, width)
                .filter(column -> {
                    long values = body.stream()
                            .filter(row -> isValue(row.cell(column)))
                            .count();
                    return values
                            > 4
                                    * body.stream()
                                            .filter(row -> isWord(row.cell(column)))
                                            .count();
                })
                .boxed()
                .toList();
    }

    private static boolean isValue(String cell) {
        byte[] text = cell.getBytes(StandardCharsets.ISO_8859_1);
        Numeral numeral = new Numeral();
        return (numeral.read(text, 0, text.length, '.')
                || numeral.read(text, 0, text.length, ',')
                || numeral.isCode
                || Moment.read(cell) != null
                || cell.equalsIgnoreCase("true")
                || cell.equalsIgnoreCase("false"));
    }

    private static boolean isWord(String cell) {
        return !isValue(cell) && !NO_VALUE.matcher(cell).matches();
    }

    private long lineOf(int place) {
        return skipped + rows.get(place).line();
    }

    private String place(int place) {
        return "File \"" + text.file.name() + "\", line " + lineOf(place);
    }

    private SqlError ambiguous(int place, String doubt, String remedy) {
        return new SqlError(SqlState.BAD_COPY_FILE_FORMAT, "ambiguous CSV: " + doubt)
                .withDetail(place(place))
                .withHint("In read_csv, " + remedy);
    }
}
