package io.colonnade.storage.file;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Says where the latest checkpoint and its log are.
 *
 * @param log its checksum is not used, since each frame has its own
 * @param salt marks this log's frames off from whatever lay in its place before
 */
record Header(long generation, Block root, Block log, long salt) {
    static final int FORMAT = 1;
    static final int COPIES = 2;
    static final int COPY_SPACING = 4096;
    static final int FIRST_BLOCK = COPIES * COPY_SPACING;
    static final int BYTES = 88;
    static final Block NOTHING = new Block(FIRST_BLOCK, 0, 0);
    static final Header EMPTY = new Header(0, NOTHING, NOTHING, 0);

    // The line ends show up a transfer in text mode.
    private static final byte[] MAGIC = "Colonnade db\r\n\032\n".getBytes(StandardCharsets.US_ASCII);
    private static final int CHECKED_BYTES = BYTES - Long.BYTES;

    static boolean hasMagic(byte[] copy) {
        return Arrays.equals(copy, 0, MAGIC.length, MAGIC, 0, MAGIC.length);
    }

    /** Every format starts with the magic bytes and this number. */
    static long formatOf(byte[] copy) {
        return new ByteReader(copy, MAGIC.length, Long.BYTES).word();
    }

    static boolean isWhole(byte[] copy) {
        return hasMagic(copy)
                && new ByteReader(copy, CHECKED_BYTES, Long.BYTES).word() == Block.checksumOf(copy, 0, CHECKED_BYTES);
    }

    static Header of(byte[] copy) {
        long[] words = new ByteReader(copy, MAGIC.length, CHECKED_BYTES - MAGIC.length).words(8);
        return new Header(
                words[1],
                new Block(words[2], (int) words[3], (int) words[4]),
                new Block(words[5], (int) words[6], 0),
                words[7]);
    }

    byte[] toBytes() {
        ByteWriter out =
                new ByteWriter().raw(MAGIC, 0, MAGIC.length).word(FORMAT).word(generation);
        out.word(root.offset()).word(root.length()).word(root.checksum());
        out.word(log.offset()).word(log.length()).word(salt);
        return out.word(Block.checksumOf(out.array(), 0, CHECKED_BYTES)).toArray();
    }
}
