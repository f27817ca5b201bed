package io.colonnade.planner.functions;

import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.UsualForms;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.ByteSink;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Casts between text and the types that are held as longs, without a Java value in between. */
final class TextCasts {
    private TextCasts() {}

    /** Null if the type has no quick way. */
    static Kernel.@Nullable Writing toText(SqlType from) {
        return from.id().isNumber() || from.category() == TypeId.Category.DATETIME ? new Printing(from) : null;
    }

    /** Reads the usual spellings, and throws {@link ArithmeticException} for others. Null if the type has none. */
    static Kernel.@Nullable BytesToLong fromText(SqlType type) {
        if (type == Types.DATE || type == Types.TIMESTAMP || type == Types.TIMESTAMPTZ) {
            return (data, from, to) -> usual(UsualForms.moment(data, from, to, type));
        } else if (type == Types.NUMERIC) {
            return (data, from, to) -> usual(UsualForms.ofOwnScale(data, from, to));
        } else if (type == Types.DOUBLE) {
            return TextCasts::toDouble;
        } else if (!type.id().isExact() || Casts.roundsToTens(type) || Casts.scale(type) < 0) {
            return null;
        }
        int scale = Casts.scale(type);
        long least = type.minimum();
        long most = type.maximum();
        return (data, from, to) -> NumericType.within(usual(UsualForms.decimal(data, from, to, scale)), least, most);
    }

    private static long toDouble(byte[] data, int from, int to) {
        String text = new String(data, from, to - from, StandardCharsets.UTF_8);
        long physical = UsualForms.ofDouble(text);
        return physical == UsualForms.UNUSUAL
                ? FloatType.toPhysical((Double) Types.DOUBLE.parse(text, TimeContext.UTC))
                : physical;
    }

    private static long usual(long physical) {
        if (physical == UsualForms.UNUSUAL) {
            throw new ArithmeticException();
        }
        return physical;
    }

    private record Printing(SqlType type) implements Kernel.Writing {
        @Override
        public ByteSink write(Arguments arguments, ByteSink out) {
            return arguments.write(0, type, out);
        }
    }
}
