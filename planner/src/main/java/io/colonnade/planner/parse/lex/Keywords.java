package io.colonnade.planner.parse.lex;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/** The words that PostgreSQL does not allow as a plain name. */
public final class Keywords {
    private static final Set<String> RESERVED = words("""
            all analyse analyze and any array as asc asymmetric both case cast check collate column constraint create \
            current_catalog current_date current_role current_time current_timestamp current_user default deferrable \
            desc distinct do else end except false fetch for foreign from grant group having in initially intersect \
            into lateral leading limit localtime localtimestamp not null offset on only or order placing primary \
            references returning select session_user some symmetric table then to trailing true union unique user \
            using variadic when where window with""");

    private static final Set<String> FUNCTION_NAMES_ONLY = words("""
            authorization binary collation concurrently cross current_schema freeze full ilike inner is isnull join \
            left like natural notnull outer overlaps right similar tablesample verbose""");

    private static final Set<String> LABELS_NEEDING_AS = words("""
        array as char character create day except fetch filter for from grant group having hour intersect into \
        isnull limit minute month notnull offset on order over overlaps precision returning second to union \
        varying where window with within without year""");

    private Keywords() {}

    public static boolean canBeBareLabel(String word) {
        return !LABELS_NEEDING_AS.contains(word);
    }

    public static Set<String> words(String spaced) {
        return new HashSet<>(Arrays.asList(spaced.split(" ", -1)));
    }

    static boolean canNameColumn(String word) {
        return !RESERVED.contains(word) && !FUNCTION_NAMES_ONLY.contains(word);
    }

    public static boolean canNameFunction(String word) {
        return !RESERVED.contains(word);
    }
}
