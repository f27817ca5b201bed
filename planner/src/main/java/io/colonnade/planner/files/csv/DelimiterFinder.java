package io.colonnade.planner.files.csv;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Picks the delimiter under which the most lines have the same number of fields. */
final class DelimiterFinder {
    private static final Pattern PLAIN_COMMA = Pattern.compile("(?<![0-9]),|,(?![0-9])");

    private DelimiterFinder() {}

    /** The commonest number of fields among the rows that hold anything, the larger of equals, and its share of them. */
    record Width(int fields, double share) {
        static Width of(List<Sample.Row> rows) {
            Map<Integer, Integer> counts = new TreeMap<>();
            rows.stream()
                    .filter(row -> row.filled() > 0)
                    .forEach(row -> counts.merge(row.cells().size(), 1, Integer::sum));
            double total = counts.values().stream().mapToInt(Integer::intValue).sum();
            Width best = new Width(0, 0);
            for (Map.Entry<Integer, Integer> count : counts.entrySet()) {
                best = count.getValue() / total >= best.share
                        ? new Width(count.getKey(), count.getValue() / total)
                        : best;
            }
            return best;
        }
    }

    static Dialect find(Sample sample, String candidates, char quote) {
        Dialect best = dialect(sample, candidates.charAt(0), quote);
        Width bestWidth = new Width(1, 0);
        for (int i = 0; i < candidates.length(); i++) {
            char delimiter = candidates.charAt(i);
            if (delimiter == quote || sample.raw.indexOf(delimiter) < 0) {
                continue;
            }
            Dialect dialect = dialect(sample, delimiter, quote);
            Width width = Width.of(sample.rows(dialect));
            boolean winsTie = width.fields() > bestWidth.fields()
                    || (best.delimiter() == ','
                            && !PLAIN_COMMA.matcher(sample.raw).find());
            if (width.fields() > 1
                    && (width.share() > bestWidth.share() || (width.share() == bestWidth.share() && winsTie))) {
                best = dialect;
                bestWidth = width;
            }
        }
        return best;
    }

    /** Quotes are spaced if, read strictly, an unquoted field would start with a space and a quote. */
    private static Dialect dialect(Sample sample, char delimiter, char quote) {
        Dialect strict = new Dialect(delimiter, quote, Dialect.Quoting.AT_START);
        boolean spaced = delimiter != ' '
                && sample.raw.contains(delimiter + " " + quote)
                && sample.rows(strict).stream()
                        .anyMatch(row -> row.cells().stream().anyMatch(cell -> cell.startsWith(" " + quote)));
        return spaced ? new Dialect(delimiter, quote, Dialect.Quoting.AFTER_SPACES) : strict;
    }
}
