package io.colonnade.planner.session;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.Coercion;
import io.colonnade.planner.functions.Conversions;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.types.IntegerType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.storage.vector.LongBuilder;
import io.colonnade.storage.vector.Vector;
import io.colonnade.storage.vector.VectorBuilder;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One column of an {@link Appender}. Each value is converted as an INSERT would convert it, or refused at once. */
public final class ColumnAppender {
    final String name;
    final SqlType type;

    private final Environment environment;
    private VectorBuilder values;

    ColumnAppender(String name, SqlType type, Environment environment) {
        this.name = name;
        this.type = type;
        this.environment = environment;
        values = VectorBuilder.of(type.kind(), 0);
    }

    public ColumnAppender appendNull() {
        values.appendNull();
        return this;
    }

    public ColumnAppender append(long value) {
        if (type instanceof IntegerType integer) {
            ((LongBuilder) values).appendLong(integer.checked(value));
            return this;
        }
        return convert(value, Types.BIGINT);
    }

    public ColumnAppender append(double value) {
        return convert(value, Types.DOUBLE);
    }

    public ColumnAppender append(boolean value) {
        return convert(value, Types.BOOLEAN);
    }

    /** Text, or the text form of a value of any type. */
    public ColumnAppender append(@Nullable String text) {
        if (text != null && text.indexOf(0) >= 0) {
            throw new SqlError(
                    SqlState.CHARACTER_NOT_IN_REPERTOIRE, "invalid byte sequence for encoding \"UTF8\": 0x00");
        }
        type.append(values, text == null ? null : type.parse(text, environment));
        return this;
    }

    public ColumnAppender append(@Nullable BigDecimal value) {
        return convert(value == null ? null : NumericType.normalized(value), Types.NUMERIC);
    }

    public ColumnAppender append(@Nullable LocalDate value) {
        return convert(value == null ? null : DateTimes.checkedDate(value.toEpochDay()), Types.DATE);
    }

    public ColumnAppender append(@Nullable LocalDateTime value) {
        return convert(value == null ? null : DateTimes.checkedTimestamp(DateTimes.micros(value)), Types.TIMESTAMP);
    }

    public ColumnAppender append(@Nullable Instant value) {
        return convert(value == null ? null : DateTimes.checkedTimestamp(DateTimes.micros(value)), Types.TIMESTAMPTZ);
    }

    public ColumnAppender append(@Nullable UUID value) {
        return convert(value, Types.UUID);
    }

    public ColumnAppender append(byte @Nullable [] value) {
        return convert(value, Types.BYTEA);
    }

    /** Hands over the values so far. */
    Vector take() {
        Vector taken = values.view();
        values = VectorBuilder.of(type.kind(), 0);
        return taken;
    }

    private ColumnAppender convert(@Nullable Object value, SqlType from) {
        if (value == null || from.id() == type.id()) {
            type.append(values, value == null ? null : type.fit(value, false));
        } else if (Casts.exists(from, type, Coercion.ASSIGNMENT)) {
            type.append(values, Conversions.convert(value, from, type, false, environment));
        } else {
            throw new SqlError(
                    SqlState.DATATYPE_MISMATCH,
                    "column \"" + name + "\" is of type " + type + " but the value is of type " + from);
        }
        return this;
    }
}
