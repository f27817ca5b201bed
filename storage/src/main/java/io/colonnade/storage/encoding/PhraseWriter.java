package io.colonnade.storage.encoding;

import io.colonnade.storage.vector.BytesVector;
import io.colonnade.storage.vector.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows of text in a {@link PhraseMatcher}'s codes, a block of bytes at a time. Each match waits for the one before
 * it, so a block is divided into lanes, which take turns. The loop knows nothing of rows: it is told how far the next
 * stop is, which no phrase may cross, and notes where each code went.
 */
final class PhraseWriter {
    private static final int LANES = 8;
    private static final int LANE_BYTES = 1535;
    private static final int BLOCK_BYTES = LANES * LANE_BYTES;
    private static final int LANE_ROOM = 2 * LANE_BYTES + Long.BYTES;

    // The parts of the work area. It is one array because the loop has no registers for more.
    private static final int TEXT = 0;
    /** For each byte of text, how many bits of the word that starts there lie beyond a stop. */
    private static final int OVERHANGS = TEXT + BLOCK_BYTES + Long.BYTES;

    private static final int CODES = OVERHANGS + BLOCK_BYTES;
    /** The overhangs of the eight bytes before a stop. */
    private static final long NEARING_STOP = 0x38_30_28_20_18_10_08_00L;

    // A lane's place in the text, its end there, and its place among the codes.
    private static final int READ = 0;
    private static final int END = 1;
    private static final int WRITE = 2;
    private static final int LANE_FIELDS = 3;

    private final PhraseMatcher matcher;
    private final BytesVector text;
    private final int length;
    private final byte[] area = new byte[CODES + LANES * LANE_ROOM];
    private final int[] lanes = new int[LANES * LANE_FIELDS];
    /** For each byte of the block at which a phrase starts, where its code is. */
    private final char[] places = new char[BLOCK_BYTES];

    private final int[] starts;
    private byte[] codes;
    private int rowsStarted;
    private int read;
    private int written;

    private PhraseWriter(BytesVector text, PhraseMatcher matcher) {
        this.matcher = matcher;
        this.text = text;
        length = text.offsets()[text.size()];
        starts = new int[text.size() + 1];
        codes = new byte[length / 3];
    }

    /** The text in codes, row for row; or null, as soon as it is clear that they are more than {@code worstRatio} of it. */
    static @Nullable BytesVector write(BytesVector text, PhraseMatcher matcher, double worstRatio) {
        PhraseWriter writer = new PhraseWriter(text, matcher);
        while (writer.read < writer.length && writer.written <= worstRatio * writer.read + BLOCK_BYTES) {
            writer.writeBlock();
        }
        if (writer.written > worstRatio * writer.read) {
            return null;
        }
        Arrays.fill(writer.starts, writer.rowsStarted, text.size() + 1, writer.written);
        return new BytesVector(Arrays.copyOf(writer.codes, writer.written), writer.starts, text.size(), null);
    }

    private void writeBlock() {
        int size = Math.min(BLOCK_BYTES, length - read);
        System.arraycopy(text.data(), read, area, TEXT, size);
        Arrays.fill(area, OVERHANGS, CODES, (byte) 0);
        for (int lane = 0; lane < LANES; lane++) {
            int end = Math.min(size, (lane + 1) * LANE_BYTES);
            lanes[lane * LANE_FIELDS + READ] = Math.min(size, lane * LANE_BYTES);
            lanes[lane * LANE_FIELDS + END] = end;
            lanes[lane * LANE_FIELDS + WRITE] = CODES + lane * LANE_ROOM;
        }
        markStops(size);
        boolean busy = true;
        while (busy) {
            busy = takeTurns();
        }
        for (int lane = 0; lane < LANES; lane++) {
            collect(lane);
        }
        read += size;
    }

    private void markStops(int size) {
        int[] offsets = text.offsets();
        int row = rowsStarted;
        while (offsets[row] < read + size) {
            row++;
        }
        // Backwards, since the nearer stop counts where marks overlap.
        for (int lane = LANES - 1; lane >= 0; lane--) {
            markStop(lanes[lane * LANE_FIELDS + END]);
            int start = read + lanes[lane * LANE_FIELDS + READ];
            while (row > rowsStarted && offsets[row - 1] > start) {
                markStop(offsets[--row] - read);
            }
        }
    }

    private void markStop(int offset) {
        Words.put(area, OVERHANGS + offset - Long.BYTES, NEARING_STOP);
    }

    /** Writes one code in each lane that has text left, and says whether any had. */
    private boolean takeTurns() {
        boolean busy = false;
        for (int lane = 0; lane < LANES * LANE_FIELDS; lane += LANE_FIELDS) {
            int next = lanes[lane + READ];
            if (next < lanes[lane + END]) {
                busy = true;
                int at = lanes[lane + WRITE];
                places[next] = (char) at;
                // A shift heeds only the lowest byte.
                int overhang = (int) Words.at(area, OVERHANGS + next);
                long word = Words.at(area, TEXT + next) << overhang >>> overhang;
                int match = matcher.match(word);
                int code = PhraseMatcher.codeOf(match);
                lanes[lane + READ] = next + PhraseMatcher.lengthOf(match);
                // The text's first byte follows every code, and stays only after an escape.
                lanes[lane + WRITE] = at + 1 + ((code + 1) >>> Byte.SIZE);
                Words.put(area, at, word << Byte.SIZE | code);
            }
        }
        return busy;
    }

    /** Appends a lane's codes to the others, and notes the rows that start in it. */
    private void collect(int lane) {
        int origin = CODES + lane * LANE_ROOM;
        int count = lanes[lane * LANE_FIELDS + WRITE] - origin;
        if (codes.length - written < count) {
            codes = Arrays.copyOf(codes, (written + count) * 3 / 2);
        }
        System.arraycopy(area, origin, codes, written, count);
        int[] offsets = text.offsets();
        int end = read + lanes[lane * LANE_FIELDS + END];
        int row = rowsStarted;
        for (; offsets[row] < end; row++) {
            starts[row] = written + places[offsets[row] - read] - origin;
        }
        rowsStarted = row;
        written += count;
    }
}
