package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The named arguments of {@code read_csv}. What they leave open is worked out from the file. */
final class ReadOptions {
    static final char OPEN = 0;
    static final int UNSAID = -1;

    private static final Pattern TYPED_COLUMN = Pattern.compile(
            "\\G\\s*(?:\"((?:[^\"]++|\"\")++)\"|([^\\s\"]++))\\s++([A-Za-z0-9 ]++)(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?(\\[])?\\s*(?:,|$)");

    final char delimiter;
    final char quote;
    final char decimalMark;
    final Charset encoding;
    final int skip;
    final int headerRows;
    final String nullText;
    /** One of dmy, mdy and ymd, or empty. */
    final String dateOrder;
    /** One of keep and skip, or empty. */
    final String totals;

    final boolean trim;
    final boolean nullPadding;
    final boolean allText;
    final boolean scanAll;
    /** By column name in lower case. */
    final Map<String, SqlType> types = new LinkedHashMap<>();

    ReadOptions(FileOptions options) {
        delimiter = Dialect.character(options, options.has("delim") ? "delim" : "delimiter", OPEN);
        quote = options.is("quote", "") ? Dialect.NO_QUOTE : Dialect.character(options, "quote", '"');
        decimalMark = options.choice("decimal", String.valueOf(OPEN), ".", ",").charAt(0);
        encoding = Dialect.encoding(options);
        skip = options.count("skip", UNSAID);
        headerRows =
                options.count("header_rows", !options.has("header") ? UNSAID : options.flag("header", true) ? 1 : 0);
        nullText = options.text("nullstr", "");
        dateOrder = options.choice("date_order", "", "dmy", "mdy", "ymd");
        totals = options.choice("totals", "", "keep", "skip");
        trim = options.flag("trim", true);
        nullPadding = options.flag("null_padding", false);
        allText = options.flag("all_text", false);
        scanAll = options.flag("scan_all", false);
        readTypes(options);
        options.requireAllKnown();
    }

    private void readTypes(FileOptions options) {
        String list = options.text("types", "").strip();
        Matcher column = TYPED_COLUMN.matcher(list);
        for (int end = 0; end < list.length(); end = column.end()) {
            if (!column.find()) {
                throw options.invalid(
                        "types", "must list columns with their types, as in 'zip text, \"unit price\" numeric(8,2)'");
            }
            String typeName = column.group(3).strip().toLowerCase(Locale.ROOT);
            SqlType type = Types.named(
                    typeName,
                    Stream.of(column.group(4), column.group(5))
                            .filter(Objects::nonNull)
                            .map(Integer::valueOf)
                            .toList());
            if (type == null) {
                throw new SqlError(SqlState.UNDEFINED_OBJECT, "type \"" + typeName + "\" does not exist");
            }
            String name =
                    column.group(1) == null ? column.group(2) : column.group(1).replace("\"\"", "\"");
            types.put(name.toLowerCase(Locale.ROOT), column.group(6) == null ? type : Types.arrayOf(type));
        }
    }
}
