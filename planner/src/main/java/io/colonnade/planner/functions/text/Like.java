package io.colonnade.planner.functions.text;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.functions.CallSite;
import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.Kernel;
import io.colonnade.planner.functions.Kernel.Body;
import io.colonnade.planner.functions.Overload;
import io.colonnade.planner.functions.ScalarFunction;
import io.colonnade.planner.functions.ScalarFunction.Trait;
import io.colonnade.planner.types.Types;
import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Scratch;

/** The operators behind LIKE and ILIKE. */
public enum Like implements Overload.Specializer {
    EXACT_CASE,
    ANY_CASE;

    public void declare(Declarations f) {
        f.takes(Types.TEXT, Types.TEXT).specialized(Types.BOOLEAN, this);
        f.takes(Types.CHAR, Types.TEXT).specialized(Types.BOOLEAN, this);
    }

    @Override
    public ScalarFunction specialize(CallSite call) {
        Body general = a -> {
            byte[] text = Utf8.bytes(a.text(0));
            return matcher(a.text(1)).apply(text, 0, text.length) != 0;
        };
        Kernel.Preparer prepare = constants ->
                constants.nullable(1) instanceof String pattern && isValid(pattern) ? matcher(pattern) : null;
        return call.with(Trait.INFALLIBLE_ONCE_PREPARED).runs(new Kernel.Preparing(0, prepare, general));
    }

    private static boolean isValid(String pattern) {
        return !pattern.replace("\\\\", "").endsWith("\\");
    }

    private Kernel.BytesToLong matcher(String pattern) {
        byte[] bytes = Utf8.bytes(pattern);
        if (this == EXACT_CASE) {
            return new LikePattern(bytes);
        }
        return new AnyCase(new LikePattern(CaseMapping.LOWER.of(bytes, 0, bytes.length)));
    }

    private record AnyCase(LikePattern lower) implements Kernel.BytesToLong {
        @Override
        public long apply(byte[] data, int from, int to) {
            byte[] text = CaseMapping.LOWER.of(data, from, to);
            return lower.apply(text, 0, text.length);
        }

        @Override
        public boolean applyToAll(BytesVector text, long[] out, Scratch scratch) {
            BytesVector folded = CaseMapping.LOWER.applyToAll(text, scratch);
            if (folded != null && !lower.applyToAll(folded, out, scratch)) {
                for (int row = 0; row < text.size(); row++) {
                    out[row] = lower.apply(folded.data(), folded.offsets()[row], folded.offsets()[row + 1]);
                }
            }
            return folded != null;
        }
    }

    /** What all text that matches a pattern begins with. */
    public static String literalStart(String pattern) {
        int end = 0;
        while (end < pattern.length() && "%_\\".indexOf(pattern.charAt(end)) < 0) {
            end++;
        }
        return pattern.substring(0, end);
    }
    /** The one character of an ESCAPE clause, or -1 if it is empty. */
    static int escapeCharacter(String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw new SqlError(SqlState.INVALID_ESCAPE_SEQUENCE, "invalid escape string")
                    .withHint("Escape string must be empty or one character.");
        }
        return escape.isEmpty() ? -1 : escape.codePointAt(0);
    }
    /** Rewrites a pattern with another escape character into one that uses the backslash. */
    static String withBackslashes(String pattern, String escape) {
        int marker = escapeCharacter(escape);
        StringBuilder out = new StringBuilder();
        boolean escaped = false;
        for (int point : pattern.codePoints().toArray()) {
            if (!escaped && (point == marker || point == '\\')) {
                out.append('\\');
            }
            escaped = !escaped && point == marker;
            if (!escaped) {
                out.appendCodePoint(point);
            }
        }
        return out.toString();
    }
}
