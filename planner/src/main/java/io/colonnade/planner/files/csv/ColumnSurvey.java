package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.UsualForms;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers what one column's values say about its type and spelling, over all the files that have it. */
final class ColumnSurvey {
    /** After this many more misfits than values, the column is plainly text. */
    private static final int PATIENCE = 20;

    /** A number with a currency, a percent sign, spaces between its thousands, or another way of being negative. */
    private static final Pattern DECORATED_NUMBER =
            Pattern.compile("[-(\u2212\\p{Sc}\\h]*[0-9][0-9.,\\h]*[-)%\\p{Sc}]*");

    /** A value and where it stands. */
    record Example(String value, Supplier<String> place) {}

    /** The verdict on a column. */
    record Finding(
            Spelling spelling,
            @Nullable Supplier<SqlError> refusal,
            @Nullable String note) {
        Finding(Spelling spelling) {
            this(spelling, null, null);
        }
    }

    final NumberSurvey points = new NumberSurvey('.');
    final NumberSurvey commas = new NumberSurvey(',');

    private final String name;
    private final ReadOptions options;
    private final @Nullable SqlType declared;
    private final DateSurvey dates;
    private final NumberShapes shapes = new NumberShapes();
    private long count;
    private long misfits;
    private long truths;
    private long falsehoods;
    private long booleanWords;
    private @Nullable Example firstMisfit;
    private @Nullable Example firstMarked;
    private @Nullable Example firstUnordered;

    ColumnSurvey(String name, ReadOptions options) {
        this.name = name;
        this.options = options;
        declared = options.types.getOrDefault(name.toLowerCase(Locale.ROOT), options.allText ? Types.TEXT : null);
        dates = new DateSurvey(options.dateOrder);
        points.possible = options.decimalMark != ',';
        commas.possible = options.decimalMark != '.';
    }

    /** Takes a column of the current rows, for as long as more values could change the finding. */
    void add(LooseRecords rows, int rowCount, int column) {
        byte[] nullText = rows.layout.text().encode(options.nullText);
        for (int row = 0; row < rowCount && misfits <= count - misfits + PATIENCE; row++) {
            int field = rows.field(row, column);
            if (field == Records.MISSING) {
                continue;
            }
            if (nullText.length == 0 && isFamiliar(rows.cells.text, rows.cells.from(field), rows.cells.to(field))) {
                count++;
            } else {
                add(field, nullText, new Where(rows, field - column, column));
            }
        }
    }

    private boolean isFamiliar(byte[] text, int from, int to) {
        return from < to
                && (dates.isPossible() ? dates.isUsual(text, from, to) : shapes.has(NumberShapes.of(text, from, to)));
    }

    private void add(int field, byte[] nullText, Where where) {
        Cells cells = where.rows().cells;
        int from = LooseRecords.trimmedFrom(cells, field);
        int to = LooseRecords.trimmedTo(cells, field, from);
        if (from < to && !Arrays.equals(cells.text, from, to, nullText, 0, nullText.length)) {
            count++;
            if (!isFamiliar(cells.text, from, to)) {
                add(cells.text, from, to, where);
            }
        }
    }

    private record Where(LooseRecords rows, int firstField, int column) {}

    private void add(byte[] text, int from, int to, Where where) {
        boolean number = points.add(text, from, to);
        if (number) {
            shapes.add(NumberShapes.of(text, from, to));
        }
        if (commas.possible) {
            number |= commas.add(text, from, to);
        }
        if (number) {
            dates.type = TypeId.TEXT;
            if (firstMarked == null && (points.sawMarks() || commas.sawMarks())) {
                firstMarked = example(text, from, to, where);
            }
            return;
        }
        long truth = SpelledField.truth(text, from, to);
        if (truth != UsualForms.UNUSUAL) {
            dates.type = TypeId.TEXT;
            truths += truth;
            falsehoods += 1 - truth;
            booleanWords += to - from > 1 ? 1 : 0;
        } else if (!dates.add(text, from, to)) {
            misfits++;
            firstMisfit = firstMisfit == null ? example(text, from, to, where) : firstMisfit;
        } else if (firstUnordered == null && dates.lastDependsOnOrder) {
            firstUnordered = example(text, from, to, where);
        }
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Whether a later value might yet tell the day from the month. */
    boolean isOrderOpen() {
        return dates.isOrderOpen()
                && firstUnordered != null
                && (declared == null ? dates.isPossible() : declared.category() == TypeId.Category.DATETIME);
    }

    /** Whether the column is one of numbers that have a fraction and can be read with this decimal mark only. */
    boolean proves(NumberSurvey reading) {
        return reading.possible && reading.sawFraction && !(reading == points ? commas : points).possible;
    }

    /** @param shownMark the decimal mark that other columns prove, or {@link ReadOptions#OPEN} */
    Finding find(char delimiter, char shownMark) {
        int order = Integer.bitCount(dates.orders) == 1 ? dates.orders : Moment.ANY_ORDER;
        if (isOrderOpen()) {
            return ambiguous(
                    requireNonNull(firstUnordered),
                    "the day or the month may come first",
                    "date_order => 'dmy' or 'mdy' says which");
        } else if (declared != null && !declared.id().isNumber()) {
            return new Finding(new Spelling(declared, false, '.', order));
        } else if (count > 0 && (points.possible || commas.possible)) {
            return numbers(delimiter, shownMark);
        } else if (declared != null) {
            return new Finding(
                    new Spelling(declared, false, options.decimalMark == ',' || shownMark == ',' ? ',' : '.', order));
        } else if (dates.isPossible()) {
            return new Finding(new Spelling(dates.sqlType(), true, '.', order));
        } else if (truths + falsehoods == count && (booleanWords > 0 || (truths > 0 && falsehoods > 0))) {
            return new Finding(new Spelling(Types.BOOLEAN, true, '.', order));
        } else if (firstMisfit == null
                || (4 * misfits > count
                        && !DECORATED_NUMBER.matcher(firstMisfit.value()).matches())) {
            return new Finding(Spelling.TEXT);
        }
        return new Finding(
                Spelling.TEXT,
                null,
                "column \"" + name + "\" is read as text because of \"" + firstMisfit.value() + "\" ("
                        + firstMisfit.place().get()
                        + "); the option nullstr of read_csv names a text that stands for NULL, and to_number reads other spellings");
    }

    private Finding numbers(char delimiter, char shownMark) {
        NumberSurvey reading = points.possible ? points : commas;
        boolean doubtful = false;
        if (options.decimalMark == ReadOptions.OPEN && firstMarked != null) {
            if (points.possible && commas.possible) {
                // Every mark is followed by three digits, as in 1.234 or 1,234.
                reading = shownMark == ',' ? commas : points;
                doubtful = shownMark == ReadOptions.OPEN && (delimiter == ';' || points.sawGroups);
            } else if (commas.possible
                    && declared == null
                    && (commas.sawFraction ? delimiter == ',' : delimiter != ';')
                    && !(shownMark == ',' && delimiter != ',')) {
                // Where commas part the fields, "1,2" may be a list, and 192.168.100.200 an address.
                if (shownMark == '.' || !commas.sawFraction) {
                    return new Finding(Spelling.TEXT);
                }
                doubtful = true;
            }
        }
        return doubtful
                ? ambiguous(
                        requireNonNull(firstMarked),
                        "the decimal mark may be a point or a comma",
                        "decimal => '.' or ',' says which")
                : new Finding(new Spelling(
                        declared == null ? reading.type() : declared,
                        declared == null,
                        reading.mark,
                        Moment.ANY_ORDER));
    }

    private Finding ambiguous(Example example, String doubt, String remedy) {
        String hint =
                "In read_csv, " + remedy + ", and " + Survey.typesOption(name, "text") + " keeps the column as text.";
        return new Finding(
                Spelling.TEXT,
                () -> new SqlError(
                                SqlState.BAD_COPY_FILE_FORMAT, "ambiguous CSV: in \"" + example.value() + "\" " + doubt)
                        .withDetail(example.place().get())
                        .withHint(hint),
                null);
    }

    private static Example example(byte[] text, int from, int to, Where where) {
        Layout layout = where.rows().layout;
        LongSupplier line = where.rows().line(where.firstField());
        int column = where.column();
        return new Example(Survey.shown(text, from, to), () -> layout.place(line.getAsLong(), column));
    }
}
