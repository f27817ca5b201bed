package io.colonnade.planner.functions;

import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.TypeId.Category;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.storage.vector.ByteSink;
import io.colonnade.storage.vector.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which types convert to which, and the fastest kernel for each pair. */
public final class Casts {
    /** Every whole number up to this is exact as a double, and so is every power of ten that a long holds. */
    private static final long EXACT_IN_DOUBLE = 1L << 53;

    private static final String CAST = "cast";
    private static final String TRUNCATING_CAST = "truncating cast";

    private Casts() {}

    public static boolean exists(SqlType from, SqlType to, Coercion allowed) {
        Coercion needed = needed(from, to);
        return needed != null && needed.compareTo(allowed) <= 0;
    }
    /** The type for a written cast: {@code to}, unless a numeric of fixed scale holds the same values. */
    public static SqlType narrowest(SqlType from, SqlType to) {
        if (!to.equals(Types.NUMERIC)) {
            return to;
        }
        return from.id().isInteger()
                ? Types.fixedNumeric(0)
                : from.scale() >= 0 ? Types.fixedNumeric(from.scale()) : to;
    }
    /** The cast, which also applies the modifiers of {@code to}; null if there is none at this level. */
    public static @Nullable ScalarFunction find(SqlType from, SqlType to, Coercion allowed) {
        if (!exists(from, to, allowed)) {
            return null;
        }
        General general = new General(from, to, allowed == Coercion.EXPLICIT);
        if (keepsPhysicalValue(from, to)) {
            return general.as(
                    Trait.RELABEL,
                    from.kind() == Kind.OBJECT
                            ? general
                            : from.kind() == Kind.LONG ? new Unchanged() : new Fitting(Integer.MAX_VALUE, general));
        }
        if (from.id().isExact() && to.id().isExact()) {
            return betweenExact(general);
        }
        if (from.id().isExact() && to.id() == TypeId.DOUBLE) {
            return toDouble(general);
        }
        if (from instanceof FloatType floating && to.id().isExact() && !roundsToTens(to)) {
            return general.as(Trait.NONE, new Kernel.Widening(FloatCasts.toExact(floating, to), general));
        }

        if (from.id() == TypeId.DATE && to.id() == TypeId.TIMESTAMP) {
            return general.as(Trait.INCREASING, (Kernel.LongUnary) DateTimes::startOf);
        }
        if (from.id() == TypeId.TIMESTAMP && to.id() == TypeId.DATE) {
            return general.as(Trait.INCREASING, (Kernel.LongUnary) DateTimes::dayOf);
        }
        if (from.id() == TypeId.TIMESTAMPTZ && to.id() == TypeId.DATE) {
            return general.as(Trait.NONE, (Body) a -> DateTimes.dayOf(DateTimes.toLocal(a.whole(0), a.zone())));
        }
        if (isUnpaddedText(from) && to.id() == TypeId.VARCHAR) {
            return general.as(Trait.NONE, new Fitting(to.length(), general));
        }
        if (from.id() == TypeId.BOOLEAN && to.id() == TypeId.INTEGER) {
            return general.as(Trait.INFALLIBLE, new Unchanged());
        }
        boolean toAnyText = to.category() == Category.STRING && to.length() <= 0;
        Kernel quick = toAnyText ? TextCasts.toText(from) : isUnpaddedText(from) ? TextCasts.fromText(to) : null;
        return general.as(
                toAnyText ? Trait.INFALLIBLE : Trait.NONE,
                quick == null ? general : new Kernel.Widening(quick, general));
    }

    /** Whether the function is a cast that {@link Conversions#convert} does when it is not told to be explicit. */
    public static boolean isPlainCast(ScalarFunction function) {
        return function.name().equals(CAST);
    }

    private static @Nullable Coercion needed(SqlType from, SqlType to) {
        TypeId source = from.id();
        TypeId target = to.id();
        if (source == TypeId.ARRAY && target == TypeId.ARRAY) {
            return needed(from.element(), to.element());
        }
        if (source == TypeId.UNKNOWN || (source == target && from.base().equals(to.base()))) {
            return Coercion.IMPLICIT;
        }
        if (from.category() == Category.STRING) {
            return to.category() == Category.STRING || target == TypeId.REGCLASS
                    ? Coercion.IMPLICIT
                    : Coercion.EXPLICIT;
        }
        if (to.category() == Category.STRING) {
            return Coercion.ASSIGNMENT;
        }
        if ((source.isNumber() && target.isNumber()) || (hasDate(source) && hasDate(target))) {
            return source.compareTo(target) < 0 ? Coercion.IMPLICIT : Coercion.ASSIGNMENT;
        }
        return switch (source) {
            case SMALLINT, BIGINT -> target == TypeId.OID || target == TypeId.REGCLASS ? Coercion.IMPLICIT : null;
            case INTEGER ->
                target == TypeId.OID ? Coercion.IMPLICIT : target == TypeId.BOOLEAN ? Coercion.EXPLICIT : null;
            case OID, REGCLASS ->
                target == TypeId.OID || target == TypeId.REGCLASS
                        ? Coercion.IMPLICIT
                        : target.isInteger() ? Coercion.ASSIGNMENT : null;
            case BOOLEAN -> target == TypeId.INTEGER ? Coercion.EXPLICIT : null;
            case TIMESTAMP, TIMESTAMPTZ, INTERVAL -> target == TypeId.TIME ? Coercion.ASSIGNMENT : null;
            case TIME -> target == TypeId.INTERVAL ? Coercion.IMPLICIT : null;
            case JSON -> target == TypeId.JSONB ? Coercion.ASSIGNMENT : null;
            case JSONB ->
                target == TypeId.JSON
                        ? Coercion.ASSIGNMENT
                        : target.isNumber() || target == TypeId.BOOLEAN ? Coercion.EXPLICIT : null;
            default -> null;
        };
    }

    private static boolean hasDate(TypeId id) {
        return id.category() == Category.DATETIME && id != TypeId.TIME;
    }

    private static boolean isUnpaddedText(SqlType type) {
        return type.category() == Category.STRING && type.isPlain();
    }

    private static boolean keepsPhysicalValue(SqlType from, SqlType to) {
        if (from.id().isExact() && to.id().isExact()) {
            boolean holdsAll = to instanceof NumericType numeric && numeric.precision() == SqlType.NONE;
            boolean widerInteger = from.id().isInteger() && to.id().isInteger() && from.maximum() <= to.maximum();
            return from.equals(to) || widerInteger || (holdsAll && scale(from) == scale(to));
        }
        if (isUnpaddedText(from) && to.category() == Category.STRING) {
            boolean fits = to.length() <= 0 || (from.length() > 0 && from.length() <= to.length());
            return fits && (to.id() != TypeId.CHAR || (from.id() == TypeId.CHAR && to.isPlain()));
        }
        return from.equals(to) || from.base().equals(to) || (from.id() == TypeId.REAL && to.id() == TypeId.DOUBLE);
    }

    /** Whether the type is a numeric with a negative declared scale. */
    public static boolean roundsToTens(SqlType type) {
        return type instanceof NumericType numeric && numeric.declaredScale() != numeric.scale();
    }

    /** The scale of an integer or numeric type; negative if it varies. */
    public static int scale(SqlType exact) {
        return exact.id().isInteger() ? 0 : exact.scale();
    }

    private static ScalarFunction betweenExact(General general) {
        SqlType to = general.to;
        int fromScale = scale(general.from);
        if (roundsToTens(to)) {
            return general.as(Trait.NONE, general);
        }
        boolean unbounded = to.id() == TypeId.NUMERIC && to.precision() == SqlType.NONE;
        Trait trait = fromScale >= 0 && scale(to) >= 0 ? Trait.INCREASING : unbounded ? Trait.INFALLIBLE : Trait.NONE;
        return general.as(
                trait, new Kernel.Widening(new Rescaling(fromScale, scale(to), to.minimum(), to.maximum()), general));
    }

    private static ScalarFunction toDouble(General general) {
        if (general.from instanceof NumericType numeric) {
            Kernel.LongUnary fast = value -> {
                long unscaled = numeric.unscaled(value);
                if (Math.absExact(unscaled) > EXACT_IN_DOUBLE) {
                    throw new ArithmeticException();
                }
                return FloatType.toPhysical(
                        (double) unscaled / (double) NumericType.powerOfTen(numeric.scaleAt(value)));
            };
            return general.as(Trait.NONE, new Kernel.Widening(fast, general));
        }
        return general.as(Trait.INFALLIBLE, (Kernel.Rising)
                value -> FloatType.ofBits(Double.doubleToRawLongBits((double) value)));
    }

    // The kernels that INSERT uses are classes, because lambdas are slow to link in a new JVM.
    private record General(SqlType from, SqlType to, boolean explicit) implements Body {
        @Override
        public @Nullable Object call(Arguments arguments) {
            return Conversions.convert(arguments.value(0), from, to, explicit, arguments.environment());
        }

        ScalarFunction as(Trait trait, Kernel kernel) {
            boolean parsesTime = (from.category() == Category.STRING || from.id() == TypeId.UNKNOWN)
                    && scalar(to).category() == Category.DATETIME;
            // In PostgreSQL the text of a date depends on a setting, so no index or generated column may use it.
            boolean writesDate = hasDate(from.id()) && to.category() == Category.STRING;
            Volatility volatility = parsesTime
                            || writesDate
                            || (from.id() != to.id() && (needsSession(from) || needsSession(to)))
                            || (to.id() == TypeId.ARRAY && needsSession(to))
                    ? Volatility.STABLE
                    : Volatility.IMMUTABLE;
            boolean cutsText = explicit && scalar(to).length() > 0;
            return new ScalarFunction(
                    cutsText ? TRUNCATING_CAST : CAST, List.of(from), to, volatility, true, trait, kernel);
        }

        private static SqlType scalar(SqlType type) {
            return type.id() == TypeId.ARRAY ? type.element() : type;
        }

        private static boolean needsSession(SqlType type) {
            return scalar(type).id() == TypeId.TIMESTAMPTZ || scalar(type).id() == TypeId.REGCLASS;
        }
    }

    private static final class Unchanged implements Kernel.LongUnary {
        @Override
        public long apply(long value) {
            return value;
        }
    }
    /** A negative scale stands for the tagged form. What is out of bounds is left to the general cast to report. */
    private record Rescaling(int from, int to, long least, long most) implements Kernel.LongUnary {
        @Override
        public long apply(long value) {
            if (to < 0) {
                return NumericType.tag(value, from);
            }
            long result = from < 0
                    ? NumericType.rescale(NumericType.unscaledOf(value), NumericType.scaleOf(value), to)
                    : NumericType.rescale(value, from, to);
            return NumericType.within(result, least, most);
        }
    }
    /** Text of no more bytes than the declared length fits without being counted. */
    private record Fitting(int length, General cast) implements Kernel.Writing {
        @Override
        public ByteSink write(Arguments arguments, ByteSink out) {
            Slice text = arguments.slice(0);
            return text.size() <= length
                    ? text.writeTo(out)
                    : out.put((byte[]) cast.to.encode(cast.to.fit(arguments.text(0), cast.explicit)));
        }
    }
}
