package io.colonnade.planner.evaluate;

import io.colonnade.planner.functions.Casts;
import io.colonnade.planner.functions.format.FormatFunctions;
import io.colonnade.planner.functions.time.Extraction;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.types.Types;
import io.colonnade.planner.types.time.TimeField;

/** Recognises expressions that see only the day of a timestamp, which {@link PerValue} can run once for each day. */
final class DayOnly {
    private DayOnly() {}

    /** Whether all timestamps of one day, in the session's zone, give an expression of just that column the same value. */
    static boolean holdsFor(Expr expr) {
        for (Expr operand : expr.operands()) {
            if (operand instanceof Column
                    ? !(expr instanceof Expr.Call call && ignoresClock(call))
                    : !holdsFor(operand)) {
                return false;
            }
        }
        return true;
    }

    private static boolean ignoresClock(Expr.Call call) {
        String name = call.function().name();
        return switch (name) {
            case "date_trunc", "date_part" -> call.operands().size() == 2 && isOfCalendar(textOf(call, 0));
            case "to_char" -> FormatFunctions.showsOnlyDates(textOf(call, 1));
            default ->
                name.startsWith(Extraction.PREFIX)
                        ? isOfCalendar(name.substring(Extraction.PREFIX.length()))
                        : Casts.isPlainCast(call.function()) && call.type().equals(Types.DATE);
        };
    }

    private static boolean isOfCalendar(String name) {
        TimeField field = TimeField.find(name);
        return field != null && !field.isAtMost(TimeField.HOUR) && field.isAtMost(TimeField.ISOYEAR);
    }

    private static String textOf(Expr.Call call, int index) {
        return call.operands().get(index) instanceof Expr.Constant constant && constant.value() instanceof String text
                ? text
                : "";
    }
}
