package io.colonnade.planner.types;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** {@code bytea}: a {@code byte[]}. */
final class ByteaType extends SqlType {
    ByteaType() {
        super(TypeId.BYTEA);
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    public Object parse(String text, TimeContext context) {
        if (text.startsWith("\\x")) {
            try {
                return HexFormat.of().parseHex(text.substring(2).replaceAll("\\s", ""));
            } catch (IllegalArgumentException e) {
                throw new SqlError(SqlState.INVALID_PARAMETER_VALUE, "invalid hexadecimal data", e);
            }
        }
        byte[] in = text.getBytes(StandardCharsets.UTF_8);
        ByteArrayOutputStream out = new ByteArrayOutputStream(in.length);
        int at = 0;
        while (at < in.length) {
            if (in[at] != '\\') {
                out.write(in[at++]);
            } else if (at + 1 < in.length && in[at + 1] == '\\') {
                out.write('\\');
                at += 2;
            } else if (at + 3 < in.length
                    && isDigit(in[at + 1], '3')
                    && isDigit(in[at + 2], '7')
                    && isDigit(in[at + 3], '7')) {
                out.write((in[at + 1] - '0') << 6 | (in[at + 2] - '0') << 3 | (in[at + 3] - '0'));
                at += 4;
            } else {
                throw invalidText(text);
            }
        }
        return out.toByteArray();
    }

    private static boolean isDigit(byte next, char greatest) {
        return next >= '0' && next <= greatest;
    }

    @Override
    public String format(Object value, TimeContext context) {
        return "\\x" + HexFormat.of().formatHex((byte[]) value);
    }
}
