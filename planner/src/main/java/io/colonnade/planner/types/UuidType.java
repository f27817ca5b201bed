package io.colonnade.planner.types;

import io.colonnade.planner.types.time.TimeContext;
import io.colonnade.storage.vector.Kind;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.UUID;

/** {@code uuid}: a {@link UUID}, held as its sixteen bytes. */
final class UuidType extends SqlType {
    private static final int DIGITS = 32;

    UuidType() {
        super(TypeId.UUID);
    }

    @Override
    public Kind kind() {
        return Kind.BYTES;
    }

    @Override
    public Object encode(Object value) {
        UUID uuid = (UUID) value;
        return ByteBuffer.allocate(DIGITS / 2)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits())
                .array();
    }

    @Override
    public Object decode(Object physical) {
        ByteBuffer bytes = ByteBuffer.wrap((byte[]) physical);
        return new UUID(bytes.getLong(0), bytes.getLong(Long.BYTES));
    }

    @Override
    public Object parse(String text, TimeContext context) {
        String body = text.startsWith("{") && text.endsWith("}") ? text.substring(1, text.length() - 1) : text;
        StringBuilder digits = new StringBuilder(DIGITS);
        for (int i = 0; i < body.length(); i++) {
            char next = body.charAt(i);
            if (HexFormat.isHexDigit(next)) {
                digits.append(next);
            } else if (next != '-'
                    || i == 0
                    || body.charAt(i - 1) == '-'
                    || digits.length() % 4 != 0
                    || digits.length() == DIGITS) {
                throw invalidText(text);
            }
        }
        if (digits.length() != DIGITS) {
            throw invalidText(text);
        }
        return decode(HexFormat.of().parseHex(digits));
    }

    @Override
    public String format(Object value, TimeContext context) {
        return value.toString();
    }
}
