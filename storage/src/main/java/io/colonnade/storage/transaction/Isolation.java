package io.colonnade.storage.transaction;

/** How much of other transactions' work a transaction may see. */
public enum Isolation {
    /** A new snapshot for each statement. */
    READ_COMMITTED,
    /** One snapshot throughout. */
    REPEATABLE_READ,
    /** One snapshot, and a transaction that writes commits only if what it read is still current. */
    SERIALIZABLE
}
