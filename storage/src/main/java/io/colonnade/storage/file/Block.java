package io.colonnade.storage.file;

import java.util.zip.CRC32C;

/** Some bytes of the file. The checksum is kept with the reference, so stale or misplaced bytes fail it too. */
public record Block(long offset, int length, int checksum) {
    public static Block read(ByteReader in) {
        return new Block(in.number(), in.upTo(Integer.MAX_VALUE), in.integer());
    }

    public void write(ByteWriter out) {
        out.number(offset).number(length).number(checksum);
    }

    long end() {
        return offset + length;
    }

    static int checksumOf(byte[] bytes, int from, int count) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, from, count);
        return (int) checksum.getValue();
    }
}
