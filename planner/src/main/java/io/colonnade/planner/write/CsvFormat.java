package io.colonnade.planner.write;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.catalog.TableDefinition;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Name;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The options of a COPY, checked. */
final class CsvFormat {
    enum Header {
        ABSENT,
        PRESENT,
        /** Present, and must name the columns. */
        MATCH
    }

    char delimiter = ',';
    char quote = '"';
    String nullText = "";
    Header header = Header.ABSENT;
    java.nio.charset.Charset encoding = StandardCharsets.UTF_8;
    final Set<String> neverNull = new HashSet<>();
    final Set<String> nullWhenQuoted = new HashSet<>();

    CsvFormat(List<Command.Option> options, TableDefinition table) {
        String format = "text";
        Character escape = null;
        Set<String> seen = new HashSet<>();
        for (Command.Option option : options) {
            if (!seen.add(option.name())) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "conflicting or redundant options").at(option.token());
            }
            switch (option.name()) {
                case "format" -> format = text(option).toLowerCase(Locale.ROOT);
                case "delimiter" -> delimiter = character(option);
                case "quote" -> quote = character(option);
                case "escape" -> escape = character(option);
                case "null" -> nullText = text(option);
                case "header" -> header = header(option);
                case "encoding" -> encoding = encoding(text(option));
                case "force_not_null" -> addColumns(option, table, neverNull);
                case "force_null" -> addColumns(option, table, nullWhenQuoted);
                case "freeze", "force_quote" ->
                    throw SqlError.unsupported("the COPY option " + option.name())
                            .at(option.token());
                default ->
                    throw new SqlError(SqlState.SYNTAX_ERROR, "option \"" + option.name() + "\" not recognized")
                            .at(option.token());
            }
        }
        if (format.equals("text") || format.equals("binary")) {
            throw SqlError.unsupported("COPY in " + format + " format").withHint("Use FORMAT csv.");
        } else if (!format.equals("csv")) {
            throw invalid("COPY format \"" + format + "\" not recognized");
        } else if (escape != null && escape != quote) {
            throw SqlError.unsupported("a COPY escape character other than the quote");
        } else if (delimiter == quote) {
            throw invalid("COPY delimiter and quote must be different");
        } else if (nullText.indexOf(delimiter) >= 0 || nullText.indexOf(quote) >= 0) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    "COPY delimiter and quote must not appear in the NULL specification");
        }
    }

    private static void addColumns(Command.Option option, TableDefinition table, Set<String> into) {
        for (Name column : option.columns()) {
            into.add(table.column(column).name());
        }
    }

    private static Header header(Command.Option option) {
        String value = option.value() == null ? "true" : option.value().toLowerCase(Locale.ROOT);
        return switch (value) {
            case "true", "on", "1" -> Header.PRESENT;
            case "false", "off", "0" -> Header.ABSENT;
            case "match" -> Header.MATCH;
            default ->
                throw new SqlError(SqlState.SYNTAX_ERROR, "header requires a Boolean value or \"match\"")
                        .at(option.token());
        };
    }

    private static java.nio.charset.Charset encoding(String name) {
        return switch (name.toUpperCase(Locale.ROOT).replace("-", "").replace("_", "")) {
            case "UTF8", "UNICODE" -> StandardCharsets.UTF_8;
            case "LATIN1", "ISO88591" -> StandardCharsets.ISO_8859_1;
            case "WIN1252", "WINDOWS1252" -> java.nio.charset.Charset.forName("windows-1252");
            default -> throw SqlError.unsupported("the encoding " + name).withHint("Use UTF8, LATIN1 or WIN1252.");
        };
    }

    private static String text(Command.Option option) {
        if (option.value() == null) {
            throw new SqlError(SqlState.SYNTAX_ERROR, option.name() + " requires a parameter").at(option.token());
        }
        return option.value();
    }

    private static char character(Command.Option option) {
        String text = text(option);
        if (text.length() != 1 || text.charAt(0) > Byte.MAX_VALUE) {
            throw new SqlError(
                    SqlState.FEATURE_NOT_SUPPORTED, "COPY " + option.name() + " must be a single one-byte character");
        }
        if (text.equals("\n") || text.equals("\r")) {
            throw invalid("COPY " + option.name() + " cannot be newline or carriage return");
        }
        return text.charAt(0);
    }

    private static SqlError invalid(String message) {
        return new SqlError(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
