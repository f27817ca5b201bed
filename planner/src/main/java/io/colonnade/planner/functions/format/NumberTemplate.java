package io.colonnade.planner.functions.format;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A template for numbers, in the C locale. */
final class NumberTemplate {
    private static final Pattern PART = Pattern.compile(
            "(FM|MI|PL|SG|PR|TH|RN|EEEE|[90.,DGSLVBC])|\"([^\"]*)\"?|(.)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    /** A pattern in capitals, or empty for plain text. */
    private record Part(String pattern, String text) {
        boolean isDigit() {
            return pattern.equals("9") || pattern.equals("0");
        }
    }

    private final List<Part> parts = new ArrayList<>();
    private final Set<String> used = new HashSet<>();
    private int wholeDigits;
    private int fractionDigits;
    private int firstZero = Integer.MAX_VALUE;
    private int lastZero = -1;
    private boolean leadingSign;

    NumberTemplate(String template) {
        Matcher next = PART.matcher(template);
        while (next.find()) {
            String pattern = next.group(1) == null
                    ? ""
                    : next.group(1).toUpperCase(Locale.ROOT).replace("D", ".");
            switch (pattern) {
                case "RN", "EEEE", "V", "B", "C" ->
                    throw SqlError.unsupported("the number pattern \"" + pattern + "\"");
                case "S" -> leadingSign = wholeDigits + fractionDigits == 0;
                case "0" -> {
                    lastZero = wholeDigits + fractionDigits;
                    firstZero = Math.min(firstZero, lastZero);
                }
                default -> {}
            }
            Part part =
                    new Part(pattern.equals("G") ? "," : pattern, next.group(2) != null ? next.group(2) : next.group());
            if (!used.add(pattern) && pattern.equals(".")) {
                throw new SqlError(SqlState.SYNTAX_ERROR, "multiple decimal points");
            }
            fractionDigits += part.isDigit() && used.contains(".") ? 1 : 0;
            wholeDigits += part.isDigit() && !used.contains(".") ? 1 : 0;
            parts.add(part);
        }
    }

    String write(BigDecimal value, RoundingMode rounding) {
        BigDecimal rounded = value.setScale(fractionDigits, rounding);
        boolean negative = rounded.signum() < 0;
        boolean compact = used.contains("FM");
        String blank = compact ? "" : " ";
        String digits = digits(rounded, compact);
        StringBuilder out = new StringBuilder();
        boolean started = false;
        int place = 0;
        for (Part part : parts) {
            boolean point = part.pattern.equals(".");
            if (!started && (point || (part.isDigit() && digits.charAt(place) != ' '))) {
                started = true;
                out.append(signBefore(negative, blank));
            }
            out.append(
                    switch (part.pattern) {
                        case "9", "0" -> digits.charAt(place) == ' ' ? blank : digits.substring(place, place + 1);
                        case "." -> fractionDigits > 0 || wholeDigits == 0 || compact ? "." : "";
                        case "," -> started ? "," : blank;
                        case "MI" -> negative ? "-" : blank;
                        case "PL" -> negative ? blank : "+";
                        case "SG" -> negative ? "-" : "+";
                        case "L" -> " ";
                        case "TH" ->
                            negative || used.contains(".") || digits.contains("#")
                                    ? ""
                                    : TimeTemplate.ordinalSuffix(
                                            rounded.remainder(BigDecimal.valueOf(100))
                                                    .longValue(),
                                            part.text);
                        case "" -> part.text;
                        default -> "";
                    });
            if (part.isDigit() && ++place == digits.length()) {
                out.append(
                        used.contains("PR")
                                ? (negative ? ">" : blank)
                                : used.contains("S") && !leadingSign ? (negative ? "-" : "+") : "");
            }
        }
        return out.toString();
    }

    private String signBefore(boolean negative, String blank) {
        if (used.contains("PR")) {
            return negative ? "<" : blank;
        }
        return leadingSign
                ? (negative ? "-" : "+")
                : used.contains("S") || used.contains("MI") || used.contains("SG") ? "" : negative ? "-" : blank;
    }
    /** A character for each digit of the template, blank where none is shown. */
    private String digits(BigDecimal rounded, boolean compact) {
        int count = wholeDigits + fractionDigits;
        String significant =
                rounded.signum() == 0 ? "" : rounded.unscaledValue().abs().toString();
        if (significant.length() > count) {
            return "#".repeat(count);
        }
        char[] shown = ("0".repeat(count - significant.length()) + significant).toCharArray();
        int end = count;
        while (compact && end > Math.max(wholeDigits, lastZero + 1) && shown[end - 1] == '0') {
            shown[--end] = ' ';
        }
        int blanks = Math.min(
                Math.min(count - significant.length(), firstZero), end == wholeDigits ? wholeDigits - 1 : wholeDigits);
        Arrays.fill(shown, 0, Math.max(0, blanks), ' ');
        return new String(shown);
    }
    /** Takes as many digits as the template has, and a sign wherever one stands. */
    BigDecimal read(String text) {
        StringBuilder number =
                new StringBuilder(text.contains("-") || (used.contains("PR") && text.contains("<")) ? "-" : "");
        int room = wholeDigits;
        boolean afterPoint = false;
        for (int i = 0; i < text.length(); i++) {
            char next = text.charAt(i);
            if (next == '.' && !afterPoint) {
                afterPoint = true;
                room = fractionDigits;
                number.append(room > 0 ? "." : "");
            } else if (Character.isDigit(next) && room-- > 0) {
                number.append(next);
            } else if ((Character.isDigit(next) && !afterPoint)
                    || (next == ',' && !used.contains(",") && !used.contains("G"))) {
                throw SqlError.unsupported("to_number of a text that does not fit its template");
            }
        }
        return (BigDecimal) Types.NUMERIC.parse(number.toString(), TimeContext.UTC);
    }
}
