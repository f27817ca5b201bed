package io.colonnade.planner.functions.format;

import static io.colonnade.planner.types.Types.BIGINT;
import static io.colonnade.planner.types.Types.DATE;
import static io.colonnade.planner.types.Types.DOUBLE;
import static io.colonnade.planner.types.Types.INTEGER;
import static io.colonnade.planner.types.Types.INTERVAL;
import static io.colonnade.planner.types.Types.NUMERIC;
import static io.colonnade.planner.types.Types.TEXT;
import static io.colonnade.planner.types.Types.TIMESTAMP;
import static io.colonnade.planner.types.Types.TIMESTAMPTZ;

import io.colonnade.planner.functions.Arguments;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Memo;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.types.NumericType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.time.DateTimes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/** Declares the functions that take a template. */
public final class FormatFunctions {
    private static final Memo<String, List<TimeTemplate.Part>> TIME_TEMPLATES = new Memo<>(TimeTemplate::parse);
    private static final Memo<String, NumberTemplate> NUMBER_TEMPLATES = new Memo<>(NumberTemplate::new);

    private FormatFunctions() {}

    public static void declare(Declarations f) {
        if (f.named(
                "to_char", "A date, time or number as text, by a template such as `YYYY-MM-DD` or `FM999,990.00`.")) {
            for (SqlType type : List.of(TIMESTAMP, TIMESTAMPTZ, INTERVAL)) {
                f.takes(type, TEXT).stable().specialized(TEXT, FormatFunctions::timeWriter);
            }
            for (SqlType type : List.of(INTEGER, BIGINT, NUMERIC)) {
                f.takes(type, TEXT)
                        .stable()
                        .specialized(
                                TEXT,
                                call -> call.taking(0, call.numeric(0))
                                        .does(a -> NUMBER_TEMPLATES
                                                .get(a.text(1))
                                                .write(a.decimal(0), RoundingMode.HALF_UP)));
            }
            f.takes(DOUBLE, TEXT).stable().returns(TEXT, a -> {
                if (!Double.isFinite(a.real(0))) {
                    throw NumericType.notFinite();
                }
                return NUMBER_TEMPLATES.get(a.text(1)).write(new BigDecimal(a.real(0)), RoundingMode.HALF_EVEN);
            });
        }
        if (f.named("to_date", "Reads a date by a template.")) {
            f.takes(TEXT, TEXT).stable().returns(DATE, a -> reader(a).day());
        }
        if (f.named("to_timestamp", "Reads a moment by a template, or makes one from seconds since 1970.")) {
            f.takes(TEXT, TEXT).stable().returns(TIMESTAMPTZ, a -> reader(a).instant(a.zone()));
            f.takes(DOUBLE).returns(TIMESTAMPTZ, a -> {
                if (Double.isNaN(a.real(0))) {
                    throw DateTimes.outOfRange("timestamp");
                }
                long micros = (long) Math.rint(a.real(0) * DateTimes.SECOND);
                return Double.isInfinite(a.real(0)) ? micros : DateTimes.checkedTimestamp(micros);
            });
        }
        if (f.named("to_number", "Reads a number by a template.")) {
            f.takes(TEXT, TEXT)
                    .stable()
                    .returns(
                            NUMERIC,
                            a -> a.text(1).isEmpty()
                                    ? null
                                    : NUMBER_TEMPLATES.get(a.text(1)).read(a.text(0)));
        }
    }

    /** Whether a template has patterns, and all of them are for parts of a date. */
    public static boolean showsOnlyDates(String template) {
        return !template.isEmpty() && TIME_TEMPLATES.get(template).stream().noneMatch(TimeTemplate.Part::isOfClock);
    }

    private static TimeReader reader(Arguments a) {
        return new TimeReader(a.text(0), TIME_TEMPLATES.get(a.text(1)));
    }

    private static ScalarFunction timeWriter(CallSite call) {
        SqlType type = call.type(0);
        return call.writes((a, out) -> {
            if (a.text(1).isEmpty() || (type != INTERVAL && !DateTimes.isFinite(a.whole(0)))) {
                return null;
            }
            TimeWriter writer = type == INTERVAL
                    ? new TimeWriter(a.interval(0), out)
                    : new TimeWriter(a.whole(0), type == TIMESTAMPTZ ? a.zone() : null, out);
            return writer.write(TIME_TEMPLATES.get(a.text(1)));
        });
    }
}
