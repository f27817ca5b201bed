package io.colonnade.planner.types.describe;

/** Writes names and strings as SQL that reads back as the same. */
public final class Quoting {
    /** The keywords that PostgreSQL does not take as a name everywhere. */
    private static final String KEYWORDS =
            " all analyse analyze and any array as asc asymmetric authorization between bigint binary bit boolean both"
                    + " case cast char character check coalesce collate collation column concurrently constraint create cross"
                    + " current_catalog current_date current_role current_schema current_time current_timestamp current_user"
                    + " dec decimal default deferrable desc distinct do else end except exists extract false fetch float for"
                    + " foreign freeze from full grant greatest group grouping having ilike in initially inner inout int"
                    + " integer intersect interval into is isnull join lateral leading least left like limit localtime"
                    + " localtimestamp national natural nchar none normalize not notnull null nullif numeric offset on only"
                    + " or order out outer overlaps overlay placing position precision primary real references returning"
                    + " right row select session_user setof similar smallint some substring symmetric table tablesample then"
                    + " time timestamp to trailing treat trim true union unique user using values varchar variadic verbose"
                    + " when where window with ";

    private Quoting() {}
    /** Quotes the name only if it needs that. */
    public static String identifier(String name) {
        boolean plain = !name.isEmpty() && !KEYWORDS.contains(" " + name + " ");
        for (int i = 0; plain && i < name.length(); i++) {
            char next = name.charAt(i);
            plain = (next >= 'a' && next <= 'z') || next == '_' || (i > 0 && next >= '0' && next <= '9');
        }
        return plain ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    public static String literal(String text) {
        return (text.indexOf('\\') < 0 ? "'" : "E'")
                + text.replace("\\", "\\\\").replace("'", "''") + "'";
    }
}
