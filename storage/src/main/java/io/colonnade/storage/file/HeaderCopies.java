package io.colonnade.storage.file;

import java.io.IOException;
import java.util.Arrays;

/** The two copies of the {@link Header}. They are replaced in turn, so that one is whole and true at every moment. */
final class HeaderCopies {
    private final boolean[] stale = new boolean[Header.COPIES];
    private Header current;
    private boolean damagedCopy;

    /** Takes the newer of the whole copies. An empty file is an empty database. */
    HeaderCopies(Disk.File file, FileErrors errors) throws IOException {
        long size = file.size();
        byte[][] copies = new byte[Header.COPIES][];
        Header newest = null;
        for (int i = 0; i < copies.length; i++) {
            byte[] present = new byte[(int) Math.max(0, Math.min(Header.BYTES, size - offsetOf(i)))];
            file.read(offsetOf(i), present);
            copies[i] = Arrays.copyOf(present, Header.BYTES);
            if (Header.isWhole(copies[i])) {
                requireKnownFormat(copies[i], errors);
                Header copy = Header.of(copies[i]);
                newest = newest == null || copy.generation() > newest.generation() ? copy : newest;
            }
        }
        if (newest == null && (size > Header.BYTES || !isUnfinishedFirstHeader(copies[0]))) {
            if (!Header.hasMagic(copies[0]) && !Header.hasMagic(copies[1])) {
                throw errors.foreign();
            }
            requireKnownFormat(copies[Header.hasMagic(copies[0]) ? 0 : 1], errors);
            throw errors.damaged(new ByteReader.Malformed("its header fails its checksum"));
        }
        current = newest == null ? Header.EMPTY : newest;
        for (int i = 0; i < copies.length; i++) {
            stale[i] = !Arrays.equals(copies[i], current.toBytes());
            damagedCopy |= size > Header.FIRST_BLOCK && !Header.isWhole(copies[i]);
        }
    }

    Header current() {
        return current;
    }

    /** Whether one copy failed its checksum when the file was opened. */
    boolean hadDamagedCopy() {
        return damagedCopy;
    }

    void replace(Header next, Disk.File file) throws IOException {
        current = next;
        Arrays.fill(stale, true);
        bringUpToDate(file);
    }

    /** Must precede the reuse of free space, to which a copy that a crash left behind may still lead. */
    void bringUpToDate(Disk.File file) throws IOException {
        for (int i = 0; i < stale.length; i++) {
            if (stale[i]) {
                file.write(offsetOf(i), current.toBytes(), Header.BYTES);
                file.sync();
                stale[i] = false;
            }
        }
    }

    private static long offsetOf(int copy) {
        return (long) copy * Header.COPY_SPACING;
    }

    private static void requireKnownFormat(byte[] copy, FileErrors errors) {
        if (Header.formatOf(copy) != Header.FORMAT) {
            throw errors.otherFormat(Header.formatOf(copy));
        }
    }

    private static boolean isUnfinishedFirstHeader(byte[] copy) {
        byte[] intended = Header.EMPTY.toBytes();
        for (int i = 0; i < copy.length; i++) {
            if (copy[i] != 0 && copy[i] != intended[i]) {
                return false;
            }
        }
        return true;
    }
}
