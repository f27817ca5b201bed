package io.colonnade.planner.files.csv;

import io.colonnade.error.SqlError;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.StoredText;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/**
 * A file's text as bytes in which ASCII means ASCII: unzipped, and UTF-8 where the file is UTF-16. Only the fields
 * that are wanted, and not plain ASCII, are ever decoded.
 */
final class CsvText {
    private static final int BUFFER = 1 << 16;

    final DataFile file;
    final Charset charset;
    /** Where the text starts, after a byte order mark. */
    final int start;

    private final boolean zipped;
    private final boolean wide;

    CsvText(DataFile file, Charset named) {
        this.file = file;
        zipped = startsWith(file.read(0, (int) Math.min(2, file.size())), 0x1F, 0x8B);
        byte[] first;
        try (InputStream in = unzipped()) {
            first = in.readNBytes(3);
        } catch (IOException e) {
            throw unreadable(e);
        }
        wide = startsWith(first, 0xFF, 0xFE) || startsWith(first, 0xFE, 0xFF);
        start = startsWith(first, 0xEF, 0xBB, 0xBF) ? 3 : 0;
        charset = wide || start > 0 ? StandardCharsets.UTF_8 : named;
    }

    /** Whether the text is the file's own bytes, so that it can be read from anywhere. */
    boolean isSeekable() {
        return !zipped && !wide;
    }

    /** The text from an offset on. */
    InputStream from(long offset) throws IOException {
        InputStream in = wide ? new Narrowed(unzipped()) : unzipped();
        in.skipNBytes(offset);
        return in;
    }

    /** The number of the line that has an offset, counted from one. Reads all that comes before, so it is for errors. */
    long lineAt(long offset) {
        long line = 1;
        try (InputStream in = from(0)) {
            byte[] buffer = new byte[BUFFER];
            byte previous = 0;
            for (long rest = offset; rest > 0; rest -= BUFFER) {
                int count = in.readNBytes(buffer, 0, (int) Math.min(rest, BUFFER));
                for (int at = 0; at < count; at++) {
                    line += buffer[at] == '\r' || (buffer[at] == '\n' && previous != '\r') ? 1 : 0;
                    previous = buffer[at];
                }
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return line;
    }

    /** The offset of the line that follows some others. */
    long afterLines(long count) {
        long offset = start;
        try (InputStream in = new BufferedInputStream(from(start))) {
            int next = in.read();
            for (long line = 0; line < count && next >= 0; offset++) {
                int current = next;
                next = in.read();
                line += current == '\n' || (current == '\r' && next != '\n') ? 1 : 0;
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
        return offset;
    }

    /** Bytes as one character each, which is enough to recognize ASCII in them. */
    static String raw(byte[] text, int from, int to) {
        return new String(text, from, to - from, StandardCharsets.ISO_8859_1);
    }

    /** What some {@link #raw} characters stand for. */
    String decode(String raw) {
        return StoredText.decode(raw.getBytes(StandardCharsets.ISO_8859_1), 0, raw.length(), charset);
    }

    byte[] encode(String text) {
        return text.getBytes(charset);
    }

    SqlError unreadable(IOException failure) {
        return failure instanceof CharacterCodingException
                ? StoredText.invalid(StandardCharsets.UTF_16, failure)
                : DataFile.damaged(
                        file.name(), Objects.requireNonNullElse(failure.getMessage(), "it is cut short"), failure);
    }

    private InputStream unzipped() throws IOException {
        return zipped ? new GZIPInputStream(file.stream(), BUFFER) : file.stream();
    }

    private static boolean startsWith(byte[] bytes, int... prefix) {
        for (int i = 0; i < prefix.length; i++) {
            if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
                return false;
            }
        }
        return true;
    }

    /** UTF-16 as UTF-8. */
    private static final class Narrowed extends InputStream {
        private final Reader source;
        private final char[] characters = new char[BUFFER + 1];
        private ByteBuffer ready = ByteBuffer.allocate(0);

        Narrowed(InputStream wide) {
            source = new InputStreamReader(wide, StandardCharsets.UTF_16.newDecoder());
        }

        @Override
        public int read() throws IOException {
            return fill() ? ready.get() & 0xFF : -1;
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            if (length > 0 && !fill()) {
                return -1;
            }
            int count = Math.min(length, ready.remaining());
            ready.get(into, from, count);
            return count;
        }

        private boolean fill() throws IOException {
            int count = ready.hasRemaining() ? 0 : source.read(characters, 0, BUFFER);
            if (count > 0) {
                // The decoder never ends a read of this size between the halves of a character.
                ready = ByteBuffer.wrap(new String(characters, 0, count).getBytes(StandardCharsets.UTF_8));
            }
            return count >= 0;
        }
    }
}
