package io.colonnade.formats.arrow;

import java.nio.ByteBuffer;

/** Some bytes of a message's body, in a file or in memory. */
interface Region {
    /** They hold until the next call. */
    ByteBuffer slice(long from, int count);

    /** A message's body, which hands each reader of a buffer a region of its own. */
    interface Body {
        Region region(long offset, long length);

        static Body of(ByteBuffer bytes) {
            return (offset, length) -> Region.of(bytes.slice(Math.toIntExact(offset), Math.toIntExact(length)));
        }
    }

    static Region of(ByteBuffer bytes) {
        return (from, count) -> bytes.slice(Math.toIntExact(from), count);
    }
}
