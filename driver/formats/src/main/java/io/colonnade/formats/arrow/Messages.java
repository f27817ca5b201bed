package io.colonnade.formats.arrow;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.arrow.flatbuf.Message;
import org.jspecify.annotations.Nullable;

/** The framing of Arrow's messages. */
final class Messages {
    private Messages() {}

    /** Gives exactly as many bytes as it is asked for, or fewer at the end. */
    interface Bytes {
        byte[] take(int count) throws IOException;
    }

    /** The next message without its body; null at the end of the stream. */
    static @Nullable Message read(Bytes in) throws IOException {
        byte[] first = in.take(Integer.BYTES);
        int length = first.length == 0 ? 0 : whole(first, Integer.BYTES).getInt();
        if (length == ArrowFormat.CONTINUATION) {
            length = whole(in.take(Integer.BYTES), Integer.BYTES).getInt();
        }
        return length == 0 ? null : Message.getRootAsMessage(whole(in.take(Math.max(0, length)), length));
    }

    static ByteBuffer whole(byte[] bytes, int expected) throws EOFException {
        if (bytes.length != expected) {
            throw new EOFException("it is cut short");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
