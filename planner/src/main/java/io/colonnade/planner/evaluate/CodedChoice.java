package io.colonnade.planner.evaluate;

import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.Batch;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesBuilder;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Kind;
import io.colonnade.storage.vector.Scratch;
import io.colonnade.storage.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A CASE whose results are all constant text. It gives codes, so that grouping by it hashes no strings. */
final class CodedChoice extends Evaluator {
    private final Evaluator places;
    private final BytesVector labels;
    private final FlatLongs flat = new FlatLongs();
    private final Scratch scratch = new Scratch();

    private CodedChoice(Evaluator places, BytesVector labels) {
        this.places = places;
        this.labels = labels;
    }

    /** Null for any other CASE. */
    static @Nullable Evaluator of(Expr.Case choice, Compiler compiler) {
        if (choice.type().kind() != Kind.BYTES) {
            return null;
        }
        List<Expr> operands = new ArrayList<>(choice.operands());
        BytesBuilder labels = new BytesBuilder(operands.size());
        for (int i = 1; i <= operands.size(); i += 2) {
            int arm = Math.min(i, operands.size() - 1);
            if (!(operands.get(arm) instanceof Expr.Constant constant)) {
                return null;
            }
            operands.set(arm, Exprs.bigint(labels.size()));
            constant.type().append(labels, constant.value());
        }
        return new CodedChoice(compiler.compile(new Expr.Case(Types.BIGINT, operands)), labels.view());
    }

    @Override
    Vector compute(Batch batch) {
        int size = batch.size();
        long[] chosen = flat.of(places.evaluate(batch)).values();
        int[] codes = scratch.ints(size);
        for (int row = 0; row < size; row++) {
            codes[row] = (int) chosen[row];
        }
        return new DictionaryVector(labels, true, codes, size, Bits.gather(labels.validity(), codes, size, scratch));
    }
}
