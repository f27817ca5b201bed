package io.colonnade.planner.functions.aggregate;

import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.functions.Reducer;
import io.colonnade.planner.types.Types;
import org.jspecify.annotations.Nullable;

/** The count, sums and centred sums of squares of one or two variables, kept by the method of Youngs and Cramer. */
final class Moments implements Reducer.OfDoubles {
    /** A statistic of at least one row. */
    interface Statistic {
        @Nullable
        Object of(Moments moments);
    }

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
