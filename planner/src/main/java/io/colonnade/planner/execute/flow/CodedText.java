package io.colonnade.planner.execute.flow;

import io.colonnade.resource.Cancellation;
import io.colonnade.storage.vector.Bits;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.CodesBuilder;
import io.colonnade.storage.vector.ConstantVector;
import io.colonnade.storage.vector.DictionaryVector;
import io.colonnade.storage.vector.Vector;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins pieces of text into one vector of codes, so that work further on is still done once for each symbol. */
final class CodedText {
    private CodedText() {}

    /** Null unless most rows have codes already, into dictionaries that are small beside them or are all the same. */
    static @Nullable Vector concatenate(List<Vector> pieces, int rows) {
        IdentityHashMap<int[], BytesVector> dictionaries = new IdentityHashMap<>(4);
        long uncoded = 0;
        for (Vector piece : pieces) {
            if (piece instanceof DictionaryVector coded && coded.isLasting()) {
                BytesVector known = dictionaries.get(coded.entries().offsets());
                dictionaries.put(
                        coded.entries().offsets(),
                        known != null && known.size() > coded.entries().size() ? known : coded.entries());
            } else {
                uncoded += piece instanceof ConstantVector constant ? (constant.value() == null ? 0 : 1) : piece.size();
            }
        }
        if (dictionaries.size() == 1 && uncoded == 0) {
            return keepingCodes(dictionaries.values().iterator().next(), pieces, rows);
        }
        long work = uncoded;
        for (BytesVector dictionary : dictionaries.values()) {
            work += dictionary.size();
        }
        return work > 0 && work < rows / 2 ? recoded(pieces, rows) : null;
    }

    private static Vector keepingCodes(BytesVector dictionary, List<Vector> pieces, int rows) {
        int[] codes = new int[rows];
        int start = 0;
        for (Vector piece : pieces) {
            if (piece instanceof DictionaryVector coded) {
                System.arraycopy(coded.codes(), 0, codes, start, piece.size());
            }
            start += piece.size();
        }
        return new DictionaryVector(dictionary, true, codes, rows, validityOf(pieces, rows));
    }

    private static Vector recoded(List<Vector> pieces, int rows) {
        CodesBuilder codes = new CodesBuilder(rows);
        for (Vector piece : pieces) {
            Cancellation.checkCurrent();
            codes.appendAll(piece);
        }
        return codes.view();
    }

    private static long @Nullable [] validityOf(List<Vector> pieces, int rows) {
        long[] validity = null;
        int start = 0;
        for (Vector piece : pieces) {
            if (piece.validity() != null) {
                validity = validity == null ? Bits.allSet(rows) : validity;
                Bits.clearWhereClear(piece.validity(), piece.size(), validity, start);
            }
            start += piece.size();
        }
        return validity;
    }
}
