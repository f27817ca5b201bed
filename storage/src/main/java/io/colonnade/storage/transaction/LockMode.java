package io.colonnade.storage.transaction;

/** How a lock is held. A transaction never conflicts with itself. */
public enum LockMode {
    /** Held on a table whose rows a transaction relies on: keeps out only changes of its definition. */
    RELY,
    /** Keeps writers out. */
    SHARE,
    /** Held on a table by each transaction that changes its rows. */
    WRITE,
    EXCLUSIVE;

    boolean conflictsWith(LockMode other) {
        return this == EXCLUSIVE || other == EXCLUSIVE || (this != other && this != RELY && other != RELY);
    }
}
