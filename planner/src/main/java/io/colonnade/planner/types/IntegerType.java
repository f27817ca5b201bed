package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;

/** The integer types, each a {@code Long} within its bounds. */
public final class IntegerType extends SqlType {
    private final long minimum;
    private final long maximum;

    IntegerType(TypeId id, long minimum, long maximum) {
        super(id);
        this.minimum = minimum;
        this.maximum = maximum;
    }
    /** Returns the value, if the type can hold it. */
    public long checked(long value) {
        if (value < minimum || value > maximum) {
            throw outOfRange();
        }
        return value;
    }

    public SqlError outOfRange() {
        return new SqlError(SqlState.NUMERIC_VALUE_OUT_OF_RANGE, name() + " out of range");
    }

    @Override
    public Kind kind() {
        return Kind.LONG;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        String digits = text.trim();
        int start = digits.startsWith("-") || digits.startsWith("+") ? 1 : 0;
        if (start == digits.length()) {
            throw invalidText(text);
        }
        for (int i = start; i < digits.length(); i++) {
            if (digits.charAt(i) < '0' || digits.charAt(i) > '9') {
                throw invalidText(text);
            }
        }
        try {
            return checked(Long.parseLong(digits));
        } catch (NumberFormatException | SqlError e) {
            throw new SqlError(
                    SqlState.NUMERIC_VALUE_OUT_OF_RANGE,
                    "value \"" + text + "\" is out of range for type " + name(),
                    e);
        }
    }

    @Override
    public String format(Object value, TimeContext context) {
        return value.toString();
    }

    @Override
    public ByteSink write(long physical, TimeContext context, ByteSink out) {
        return out.put('-', physical < 0 ? 1 : 0).putDigits(physical, 1);
    }

    @Override
    public long minimum() {
        return minimum;
    }

    @Override
    public long maximum() {
        return maximum;
    }
}
