/** Transactions: snapshots, the log of changes that commit or roll back together, locks and deadlock detection. */
@NullMarked
package io.colonnade.storage.transaction;

import org.jspecify.annotations.NullMarked;
