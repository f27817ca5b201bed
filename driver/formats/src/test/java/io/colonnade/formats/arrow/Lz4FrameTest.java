package io.colonnade.formats.arrow;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class Lz4FrameTest {
    @Test
    void aMatchMayReachIntoAnEarlierBlockAndOverlapItself() {
        // A stored block "abc"; then no literal, a match of 20 bytes from 3 back, and the literal "!".
        byte[] frame = HexFormat.of()
                .parseHex(
                        "04224d18" + "4040c0" + "03000080" + "616263" + "06000000" + "0f030001" + "1021" + "00000000");
        byte[] out = new byte[24];
        assertEquals(out.length, Lz4Frame.expand(ByteBuffer.wrap(frame), out));
        assertEquals("abc".repeat(7) + "ab!", new String(out, StandardCharsets.US_ASCII));
    }
}
