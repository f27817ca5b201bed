package io.colonnade.storage.table;

/**
 * The tags of the steps that records consist of. A commit's record leads from the state before it, and a checkpoint's
 * from nothing. Released files depend on them; docs/file-format.md gives each step's fields.
 */
final class Step {
    static final int INCLUDE = 1;
    static final int DEFINE = 2;
    static final int UNDEFINE = 3;
    static final int NEXT_ID = 4;
    static final int COUNTER = 5;
    static final int TABLE = 6;
    static final int DROP = 7;
    static final int SYMBOLS = 8;
    static final int STATISTICS = 9;
    static final int SEGMENT = 10;
    static final int FORGET = 11;
    static final int INSERT = 12;
    static final int LIVE = 13;
    static final int DELETE = 14;

    private Step() {}
}
