package io.colonnade.planner.functions;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.TimeContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a function may ask of the session that runs it. Names of relations arrive as SQL text: qualified or quoted. */
public interface Environment extends TimeContext {
    /** When the statement began, in microseconds from 1970. */
    long statementTime();
    /** The value of a setting as SHOW gives it; null if there is no such setting. */
    @Nullable
    String setting(String name);
    /** Changes a setting, until the end of the transaction if {@code local}; null restores its default. */
    void changeSetting(String name, @Nullable String value, boolean local);

    String databaseName();

    String userName();
    /** A number that tells this session from the database's others. */
    int sessionId();
    /** The schemas of the search path that exist, in order. */
    List<String> searchPath();

    long nextValue(String sequence);
    /** What {@link #nextValue} last gave this session from the sequence, or from any sequence if that is null. */
    long currentValue(@Nullable String sequence);

    void setValue(String sequence, long value, boolean called);
    /** The qualified name of the sequence behind a serial or identity column, if there is one. */
    @Nullable
    String serialSequence(String table, String column);
    /** The object id of a table, view, index or sequence; null if there is none of that name. */
    @Nullable
    Long relationId(String name);
    /** The reverse of {@link #relationId}; the number itself if there is no such relation. */
    String relationName(long id);
    /** What any session last took from the sequence; null if it has not been used. */
    @Nullable
    Long lastValue(String sequence);
    /** The type with an object id; null if there is none. */
    @Nullable
    SqlType type(long id);
    /** The comment on an object, or on its column counted from one. */
    @Nullable
    String comment(long id, int column);
    /** Takes an advisory lock, and returns whether it did. Only without {@code wait} can that be false. */
    boolean lockAdvisory(String key, boolean shared, boolean forTransaction, boolean wait);
    /** Gives back one hold on an advisory lock of the session, and returns whether it had one. */
    boolean unlockAdvisory(String key, boolean shared);

    void unlockAllAdvisory();
    /** Raises 57014 if the statement has been cancelled or has run out of time. */
    void checkCancelled();
}
