package io.colonnade.planner.syntax;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The options that a statement gives a sequence.
 *
 * @param numbers those that were written; NO MINVALUE, NO MAXVALUE and a bare RESTART map to null
 * @param ownedBy the parts of a column's name; empty for OWNED BY NONE
 * @param name an identity's SEQUENCE NAME
 */
public record SequenceOptions(
        @Nullable TypeName type,
        Map<Setting, @Nullable Long> numbers,
        @Nullable Boolean cycle,
        @Nullable List<String> ownedBy,
        @Nullable QualifiedName name) {

    public enum Setting {
        INCREMENT,
        MINVALUE,
        MAXVALUE,
        START,
        RESTART,
        CACHE
    }
}
