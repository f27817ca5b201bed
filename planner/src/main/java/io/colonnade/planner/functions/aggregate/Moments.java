package io.colonnade.planner.functions.aggregate;

import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.Types;
import org.jspecify.annotations.Nullable;

/** The count, sums and centred sums of squares of one or two variables, kept by the method of Youngs and Cramer. */
final class Moments implements Reducer.OfDoubles {
    /** A statistic of at least one row. */
    interface Statistic {
        @Nullable
        Object of(Moments moments);
    }

    private static final double FAR_FROM_OVERFLOW = 1e100;

    double count;
    double sumX;
    double sumY;
    double squaresX;
    double squaresY;
    double products;
    private final Statistic statistic;

    Moments(Statistic statistic) {
        this.statistic = statistic;
    }
    /** The dependent variable comes first. With one argument, it is both. */
    @Override
    public void add(Environment environment, @Nullable Object[] arguments) {
        if (arguments[0] instanceof Double y && arguments[arguments.length - 1] instanceof Double x) {
            add(y, x);
        }
    }

    @Override
    public void add(double y, double x) {
        count++;
        sumX += x;
        sumY += y;
        double offsetX = x * count - sumX;
        double offsetY = y * count - sumY;
        double weight = count == 1 ? 0 : 1 / (count * (count - 1));
        squaresX += offsetX * offsetX * weight;
        squaresY += offsetY * offsetY * weight;
        products += offsetX * offsetY * weight;
        // An infinite input makes its squares NaN, so only finite ones can make them infinite.
        if (Double.isInfinite(squaresX + squaresY) || Double.isNaN(squaresX + squaresY)) {
            Types.DOUBLE.checked(Double.isFinite(x) ? squaresX : 0, false, true);
            Types.DOUBLE.checked(Double.isFinite(y) ? squaresY : 0, false, true);
        }
    }

    /** Sums the rows' distances from their first, which keeps the squares small, and merges them in as one lot. */
    @Override
    public void add(long[] ys, long[] xs, int[] rows, int from, int to) {
        Moments lot = new Moments(statistic);
        if (to > from) {
            lot.measure(ys, xs, rows, from, to);
        }
        if (Math.abs(lot.sumX) + Math.abs(lot.sumY) + lot.squaresX + lot.squaresY < FAR_FROM_OVERFLOW) {
            merge(lot);
            return;
        }
        for (int i = from; i < to; i++) {
            add(FloatType.toDouble(ys[rows[i]]), FloatType.toDouble(xs[rows[i]]));
        }
    }

    private void measure(long[] ys, long[] xs, int[] rows, int from, int to) {
        double originX = FloatType.toDouble(xs[rows[from]]);
        double originY = FloatType.toDouble(ys[rows[from]]);
        double x1 = 0;
        double y1 = 0;
        double xx = 0;
        double yy = 0;
        double xy = 0;
        for (int i = from; i < to; i++) {
            double x = FloatType.toDouble(xs[rows[i]]) - originX;
            double y = FloatType.toDouble(ys[rows[i]]) - originY;
            x1 += x;
            y1 += y;
            xx += x * x;
            yy += y * y;
            xy += x * y;
        }
        count = to - from;
        sumX = x1 + count * originX;
        sumY = y1 + count * originY;
        squaresX = Math.max(0, xx - x1 * x1 / count);
        squaresY = Math.max(0, yy - y1 * y1 / count);
        products = xy - x1 * y1 / count;
    }

    @Override
    public void merge(Reducer other) {
        Moments that = (Moments) other;
        if (count > 0 && that.count > 0) {
            double offsetX = sumX / count - that.sumX / that.count;
            double offsetY = sumY / count - that.sumY / that.count;
            double weight = count * that.count / (count + that.count);
            squaresX += weight * offsetX * offsetX;
            squaresY += weight * offsetY * offsetY;
            products += weight * offsetX * offsetY;
        }
        count += that.count;
        sumX += that.sumX;
        sumY += that.sumY;
        squaresX += that.squaresX;
        squaresY += that.squaresY;
        products += that.products;
    }

    @Override
    public @Nullable Object result() {
        return count == 0 ? null : statistic.of(this);
    }
}
