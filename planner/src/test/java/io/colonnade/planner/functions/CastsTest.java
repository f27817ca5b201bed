package io.colonnade.planner.functions;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.colonnade.planner.types.FloatType;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CastsTest {
    @Test
    void theFastCastsFromFloatingPointAgreeWithTheGeneralOnes() {
        Random random = new Random(3);
        int fast = 0;
        for (int round = 0; round < 100_000; round++) {
            FloatType from = round % 4 == 0 ? Types.REAL : Types.DOUBLE;
            SqlType to =
                    List.of(Types.NUMERIC, Types.numeric(12, 2), Types.INTEGER).get(round % 3);
            double drawn = random.nextBoolean()
                    ? random.nextGaussian() * Math.pow(10, random.nextInt(20) - 5)
                    : (random.nextInt(200_000) - 100_000) / 1000.0;
            double value = from.checked(drawn, true, true);
            Kernel.Widening kernel =
                    (Kernel.Widening) Casts.find(from, to, Coercion.EXPLICIT).kernel();
            long result;
            try {
                result = ((Kernel.LongUnary) kernel.fast()).apply(FloatType.toPhysical(value));
            } catch (ArithmeticException tooWide) {
                continue;
            }
            assertEquals(
                    kernel.wide().call(Arguments.of(null, new Object[] {value})),
                    to.decode(result),
                    from + " " + value);
            fast++;
        }
        assertTrue(fast > 75_000);
    }
}
