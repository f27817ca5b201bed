package io.colonnade.planner.functions.registry;

import static io.colonnade.planner.types.Polymorphic.ARRAY;
import static io.colonnade.planner.types.Polymorphic.ELEMENT;
import static io.colonnade.planner.types.Polymorphic.NON_ARRAY;
import static io.colonnade.planner.types.Types.BYTEA;
import static io.colonnade.planner.types.Types.TEXT;

import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.array.ArrayFunctions;
import io.colonnade.planner.functions.json.JsonFunctions;
import io.colonnade.planner.functions.number.Arithmetic;
import io.colonnade.planner.functions.number.Sign;
import io.colonnade.planner.functions.text.Concatenation;
import io.colonnade.planner.functions.text.Like;
import io.colonnade.planner.functions.time.TimeArithmetic;
import java.nio.ByteBuffer;

/** Declares the operators that serve several families of types. */
final class Operators {
    private Operators() {}

    static void declare(Declarations f) {
        if (f.named("+", "Addition.")) {
            Arithmetic.ADD.declare(f);
            Sign.KEEP.declare(f);
            TimeArithmetic.ADD.declare(f);
        }
        if (f.named("-", "Subtraction and negation; a `jsonb` document without a key or element.")) {
            Arithmetic.SUBTRACT.declare(f);
            Sign.NEGATE.declare(f);
            TimeArithmetic.SUBTRACT.declare(f);
            JsonFunctions.extend(f, "-");
        }
        if (f.named("*", "Multiplication.")) {
            Arithmetic.MULTIPLY.declare(f);
            TimeArithmetic.MULTIPLY.declare(f);
        }
        if (f.named("/", "Division; that of integers drops the remainder.")) {
            Arithmetic.DIVIDE.declare(f);
            TimeArithmetic.DIVIDE.declare(f);
        }
        if (f.named("% mod", "The remainder of a division.")) {
            Arithmetic.MODULO.declare(f);
        }
        if (f.named("abs @", "The absolute value.")) {
            Sign.DROP.declare(f);
        }
        if (f.named("~~", "`LIKE`.")) {
            Like.EXACT_CASE.declare(f);
        }
        if (f.named("~~*", "`ILIKE`.")) {
            Like.ANY_CASE.declare(f);
        }
        if (f.named("||", "Concatenation.")) {
            f.takes(TEXT, TEXT).infallible().specialized(TEXT, new Concatenation());
            f.takes(TEXT, NON_ARRAY).infallible().specialized(TEXT, new Concatenation());
            f.takes(NON_ARRAY, TEXT).infallible().specialized(TEXT, new Concatenation());
            f.takes(BYTEA, BYTEA)
                    .returns(
                            BYTEA,
                            a -> ByteBuffer.allocate(a.bytes(0).length + a.bytes(1).length)
                                    .put(a.bytes(0))
                                    .put(a.bytes(1))
                                    .array());
            ArrayFunctions.declareJoin(f, ARRAY, ARRAY);
            ArrayFunctions.declareJoin(f, ARRAY, ELEMENT);
            ArrayFunctions.declareJoin(f, ELEMENT, ARRAY);
            JsonFunctions.extend(f, "||");
        }
        if (f.named("@>", "Whether the left side contains the right.")) {
            ArrayFunctions.declareContainment(f, 0, true);
            JsonFunctions.extend(f, "@>");
        }
        if (f.named("<@", "Whether the right side contains the left.")) {
            ArrayFunctions.declareContainment(f, 1, true);
            JsonFunctions.extend(f, "<@");
        }
        if (f.named("&&", "Whether two arrays have an element in common.")) {
            ArrayFunctions.declareContainment(f, 0, false);
        }
    }
}
