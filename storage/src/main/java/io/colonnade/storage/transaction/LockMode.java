package io.colonnade.storage.transaction;

/** How a lock is held. A transaction never conflicts with itself. */
public enum LockMode {
    /** Keeps writers out. */
    SHARE,
    /** Held on a table by each transaction that changes its rows. */
    WRITE,
    EXCLUSIVE;

    boolean conflictsWith(LockMode other) {
        return this != other || this == EXCLUSIVE;
    }
}
