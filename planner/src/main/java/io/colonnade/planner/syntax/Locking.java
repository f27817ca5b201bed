package io.colonnade.planner.syntax;

import java.util.List;

/** FOR UPDATE or one of its kin; without tables it covers all of the FROM clause. */
public record Locking(Strength strength, List<Name> tables, Waiting waiting, int token) {
    public enum Strength {
        KEY_SHARE,
        SHARE,
        NO_KEY_UPDATE,
        UPDATE
    }

    public enum Waiting {
        WAIT,
        NOWAIT,
        SKIP_LOCKED
    }
}
