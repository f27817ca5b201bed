package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.UsualForms;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.math.BigInteger;

/** Reads one column's fields by its {@link Spelling}. */
final class SpelledField extends FieldReader {
    /** As many as are needed to tell any two doubles apart. */
    static final int DOUBLE_DIGITS = 17;

    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private final String name;
    private final Spelling spelling;
    private final boolean trims;
    private final int scale;
    private final Numeral numeral = new Numeral();

    SpelledField(Layout layout, int column, Spelling spelling, ReadOptions options, TimeContext time) {
        super(
                column,
                spelling.type(),
                new Usual(
                        layout.text().encode(options.nullText),
                        true,
                        spelling.decimalMark() == '.',
                        !spelling.guessed()),
                layout.text(),
                time);
        this.spelling = spelling;
        name = layout.names().get(column);
        trims = options.trim;
        scale = usualScale(type);
    }

    @Override
    void readUnusual(Cells cells, int field) {
        if (field == Records.MISSING) {
            values.appendNull();
            return;
        }
        int from = LooseRecords.trimmedFrom(cells, field);
        int to = LooseRecords.trimmedTo(cells, field, from);
        boolean isText = type.category() == TypeId.Category.STRING;
        boolean quoted = cells.isQuoted(field);
        try {
            if (isText
                    && (quoted
                            || (!trims
                                    && cells.from(field) < cells.to(field)
                                    && !isNullText(cells.text, cells.from(field), cells.to(field))))) {
                parse(cells.text, cells.from(field), cells.to(field));
            } else if (from == to || isNullText(cells.text, from, to)) {
                values.appendNull();
            } else if (isText || !readSpelled(cells.text, from, to)) {
                if (!isText && spelling.guessed()) {
                    throw misfit(cells.text, from, to);
                }
                parse(cells.text, from, to);
            }
        } catch (SqlError e) {
            throw Layout.withEncodingHint(e);
        }
    }

    private boolean readSpelled(byte[] text, int from, int to) {
        if (type.id().isNumber()) {
            return readNumber(text, from, to);
        } else if (type.category() == TypeId.Category.DATETIME) {
            return appendIfFits(UsualForms.moment(text, from, to, type)) || readMoment(CsvText.raw(text, from, to));
        }
        return type == Types.BOOLEAN && appendIfFits(truth(text, from, to));
    }

    /** One or zero for a word that is surely a boolean. */
    static long truth(byte[] text, int from, int to) {
        if (to - from > "false".length() || "tTfF".indexOf(text[from]) < 0) {
            return UsualForms.UNUSUAL;
        }
        String word = CsvText.raw(text, from, to);
        return word.equals("t") || word.equalsIgnoreCase("true")
                ? 1
                : word.equals("f") || word.equalsIgnoreCase("false") ? 0 : UsualForms.UNUSUAL;
    }

    private boolean readNumber(byte[] text, int from, int to) {
        if (!numeral.read(text, from, to, spelling.decimalMark()) && (spelling.guessed() || !numeral.isCode)) {
            return false;
        } else if (numeral.isShort() && appendIfFits(physical())) {
            return true;
        }
        String plain = Numeral.plain(CsvText.raw(text, from, to), spelling.decimalMark());
        if (spelling.guessed() && !keepsValue(plain)) {
            return false;
        }
        parse(plain);
        return true;
    }

    private long physical() {
        long digits = numeral.unscaled;
        if (type == Types.DOUBLE) {
            return digits != 0 && Math.abs(digits) < EXACT_IN_DOUBLE
                    ? FloatType.toPhysical((double) digits / NumericType.powerOfTen(numeral.scale))
                    : UsualForms.UNUSUAL;
        } else if (type == Types.NUMERIC) {
            return NumericType.canTag(digits, numeral.scale)
                    ? NumericType.tag(digits, numeral.scale)
                    : UsualForms.UNUSUAL;
        }
        return numeral.scale <= scale && numeral.wholeDigits + scale <= NumericType.LONG_DIGITS
                ? digits * NumericType.powerOfTen(scale - numeral.scale)
                : UsualForms.UNUSUAL;
    }

    private boolean keepsValue(String plain) {
        if (type == Types.DOUBLE) {
            return numeral.significantDigits() <= DOUBLE_DIGITS
                    && (numeral.scale > 0 || numeral.scientific || Math.abs(numeral.unscaled) < EXACT_IN_DOUBLE);
        } else if (!numeral.finite) {
            return false;
        }
        return type == Types.BIGINT
                ? numeral.scale == 0 && !numeral.scientific && new BigInteger(plain).bitLength() < Long.SIZE
                : scale < 0 || fits(new BigDecimal(plain).stripTrailingZeros());
    }

    private boolean fits(BigDecimal number) {
        return number.scale() <= scale && number.precision() - number.scale() <= type.precision() - scale;
    }

    private boolean readMoment(String text) {
        Moment moment = Moment.read(text);
        if (moment == null || (spelling.guessed() && DateSurvey.common(type.id(), moment.type()) != type.id())) {
            return false;
        }
        int orders = moment.columnOrders() & spelling.dateOrder();
        boolean unsettled = spelling.dateOrder() == Moment.ANY_ORDER && (moment.dependsOnOrder() || moment.shortYear());
        if (orders == 0
                || (unsettled
                        && (spelling.guessed()
                                || moment.columnOrders() != Moment.ANY_ORDER
                                || moment.dependsOnOrder()))) {
            throw new SqlError(
                            SqlState.INVALID_DATETIME_FORMAT,
                            "the date \"" + text + "\" is not written like those before it")
                    .withHint("In read_csv, date_order => 'dmy', 'mdy' or 'ymd' says how dates are written, and "
                            + asText() + " keeps them as text.");
        }
        int order = Integer.highestOneBit(orders);
        if (type != Types.DATE
                || moment.type() != TypeId.DATE
                || !appendIfFits(moment.dateIn(order).toEpochDay())) {
            parse(moment.iso(order));
        }
        return true;
    }

    private SqlError misfit(byte[] text, int from, int to) {
        return new SqlError(
                        SqlState.INVALID_TEXT_REPRESENTATION,
                        "the value \"" + Survey.shown(text, from, to) + "\" does not fit the type " + type
                                + ", which was guessed from the start of the file")
                .withHint("In read_csv, scan_all => true guesses from every row, and " + asText() + " names the type.");
    }

    private String asText() {
        return Survey.typesOption(name, "text");
    }
}
