package io.colonnade.planner.types;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.types.time.DateTimes;
import io.colonnade.planner.types.time.TimeContext;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class TypesTest {
    private final Random random = new Random(2);

    @Test
    void numericsSurviveEncodingAndTheirKeysSortAsTheyDo() {
        for (int round = 0; round < 20_000; round++) {
            BigDecimal one = decimal();
            BigDecimal other = round % 10 == 0 ? one.setScale(one.scale() + 3) : decimal();
            assertEquals(one, Types.NUMERIC.decode(Types.NUMERIC.encode(one)));
            assertEquals(one, Types.ofLiteral(one).decode(Types.ofLiteral(one).encode(one)));
            assertEquals(
                    one.unscaledValue().bitLength() < Long.SIZE,
                    Types.ofLiteral(one).encode(one) instanceof Long);
            assertEquals(
                    one.compareTo(other),
                    Integer.signum(Arrays.compareUnsigned(Types.NUMERIC.sortKey(one), Types.NUMERIC.sortKey(other))));
        }
    }

    @Test
    void floatsSurviveTheirTextAndSortAsLongs() {
        for (int round = 0; round < 5000; round++) {
            double one = round % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : random.nextGaussian();
            double other = random.nextGaussian();
            assertEquals(one, Types.DOUBLE.parse(Types.DOUBLE.format(one, TimeContext.UTC), TimeContext.UTC));
            assertEquals(
                    Double.compare(one, other), Long.compare(FloatType.toPhysical(one), FloatType.toPhysical(other)));
        }
    }

    @Test
    void daysKnowTheirYearAndSurviveTheirText() {
        for (long day = DateTimes.FIRST_DAY; day < 4_000_000; day += 97) {
            assertEquals(LocalDate.ofEpochDay(day).getYear(), DateTimes.yearOf(day));
            assertEquals(day, Types.DATE.parse(Types.DATE.format(day, TimeContext.UTC), TimeContext.UTC));
        }
    }

    @Test
    void aLabelAddedInBetweenKeepsStoredValuesAndOrder() {
        EnumType before = new EnumType("mood", 1, List.of("sad", "glad"));
        EnumType after = before.withLabel(1, "fine");
        assertEquals("glad", after.decode(before.encode("glad")));
        assertTrue(after.compare("sad", "fine") < 0 && after.compare("fine", "glad") < 0);
    }

    private BigDecimal decimal() {
        BigDecimal size = new BigDecimal(new BigInteger(random.nextInt(80), random), random.nextInt(70));
        return random.nextBoolean() ? size : size.negate();
    }
}
