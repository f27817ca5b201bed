package io.colonnade.planner.files.csv;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.UsualForms;
import org.jspecify.annotations.Nullable;

/** What a column's values say about its type, if they are read as dates or times. */
final class DateSurvey {
    private static final int LONGEST = 48;

    /** Null before the first value, and TEXT once a value has been no such thing. */
    @Nullable
    TypeId type;
    /** The orders of day, month and year that every value allows. */
    int orders;
    /** Whether the last value could be read as different dates. */
    boolean lastDependsOnOrder;

    private final boolean orderGiven;

    DateSurvey(String givenOrder) {
        orders = Moment.order(givenOrder);
        orderGiven = !givenOrder.isEmpty();
    }

    /** The type that holds values of both, or TEXT. */
    static TypeId common(TypeId one, TypeId other) {
        if (one == other) {
            return one;
        }
        return (one == TypeId.DATE && other == TypeId.TIMESTAMP) || (one == TypeId.TIMESTAMP && other == TypeId.DATE)
                ? TypeId.TIMESTAMP
                : TypeId.TEXT;
    }

    /** Returns whether the value is a date or time like the others. */
    boolean add(byte[] text, int from, int to) {
        lastDependsOnOrder = false;
        Moment moment = to - from > LONGEST ? null : Moment.read(CsvText.raw(text, from, to));
        // Without its century a date is no surer a date than 1.2.10 is.
        if (moment == null || (moment.shortYear() && !orderGiven) || (orders & moment.columnOrders()) == 0) {
            type = TypeId.TEXT;
            return false;
        }
        orders &= moment.columnOrders();
        lastDependsOnOrder = moment.dependsOnOrder();
        type = type == null ? moment.type() : common(type, moment.type());
        return true;
    }

    /** Whether a value is of the type found so far and in its usual spelling, so that it need not be added. */
    boolean isUsual(byte[] text, int from, int to) {
        return UsualForms.moment(text, from, to, sqlType()) != UsualForms.UNUSUAL;
    }

    boolean isPossible() {
        return type != null && type != TypeId.TEXT;
    }

    boolean isOrderOpen() {
        return orders == (Moment.DMY | Moment.MDY);
    }

    SqlType sqlType() {
        return switch (requireNonNull(type)) {
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP -> Types.TIMESTAMP;
            default -> Types.TIMESTAMPTZ;
        };
    }
}
