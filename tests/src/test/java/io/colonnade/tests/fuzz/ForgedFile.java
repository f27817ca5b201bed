package io.colonnade.tests.fuzz;

import io.colonnade.storage.file.Block;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import io.colonnade.storage.vector.Words;
import io.colonnade.tests.durable.SimulatedDisk;
import io.colonnade.tests.referee.Answer;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/** A small database file, of which one part at a time is replaced under a checksum that fits, so that it gets read. */
final class ForgedFile {
    private static final int HEADER_BYTES = 88;
    private static final int SECOND_HEADER = 4096;
    private static final int FIRST_BLOCK = 8192;
    // The header's words.
    private static final int ROOT_OFFSET = 32;
    private static final int ROOT_LENGTH = 40;
    private static final int ROOT_CHECKSUM = 48;
    private static final int LOG_OFFSET = 56;
    private static final int LOG_LENGTH = 64;
    private static final int SALT = 72;
    private static final int CHECKSUM = 80;
    private static final int FRAME_HEADER = 16;

    private static final String CHECKPOINTED = """
            CREATE TYPE mood AS ENUM ('sad', 'glad');
            CREATE TABLE p (id serial PRIMARY KEY, t text UNIQUE CHECK (t <> ''), m mood DEFAULT 'sad', d numeric, a int[], i interval);
            CREATE TABLE c (p int REFERENCES p ON DELETE CASCADE, u uuid, j jsonb, s timestamp(0));
            CREATE INDEX ON c (abs(p)) WHERE p > 0; CREATE VIEW v AS SELECT t FROM p; COMMENT ON TABLE p IS 'p';
            INSERT INTO p (t, d, a, i) VALUES ('x', 1e30, '{1,NULL}', '1 day'), (NULL, 1.5, NULL, NULL);
            INSERT INTO c VALUES (1, 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '[1]', '2024-01-01');
            CREATE TABLE packed AS SELECT n, (ARRAY[1, 99999999, -777])[n % 3 + 1] AS listed, 'c' || n % 2 AS coded,
                CASE WHEN n % 100 = 0 THEN repeat('a long phrase ', 9) || n END AS phrased FROM generate_series(1, 16400) AS s (n);
            DELETE FROM packed WHERE n = 3""";
    private static final List<String> LOGGED = List.of(
            "INSERT INTO p (t, d, a) VALUES ('y', 2, '{3}'); UPDATE c SET j = '{}'; DELETE FROM p WHERE id = 2",
            "CREATE TABLE n (id int GENERATED ALWAYS AS IDENTITY, b bytea); INSERT INTO n (b) VALUES ('a'); DROP VIEW v; TRUNCATE c",
            "ALTER TABLE p ADD COLUMN e real DEFAULT 1; CREATE SCHEMA s; CREATE VIEW s.v AS SELECT ROW(id, m) FROM p");
    private static final List<String> STATEMENTS = List.of(
            "TABLE p",
            "TABLE c",
            "TABLE v",
            "TABLE n",
            "TABLE s.v",
            "SELECT * FROM packed WHERE n BETWEEN 90 AND 110",
            "SELECT coded, sum(listed), max(phrased) FROM packed WHERE n > 15000 AND listed > 0 GROUP BY coded",
            "INSERT INTO p (t) VALUES ('new') RETURNING *",
            "DELETE FROM p WHERE id = 1",
            "CHECKPOINT");

    /** The file after its checkpoint, without a log. */
    private final byte[] closed;

    private final byte[] root;
    private final List<Block> blocks = new ArrayList<>();

    ForgedFile() throws SQLException {
        SimulatedDisk disk = new SimulatedDisk();
        try (Connection connection = disk.connect()) {
            Answer.of(connection, CHECKPOINTED).orThrow();
        }
        closed = disk.content();
        root = part(closed, word(closed, ROOT_OFFSET), word(closed, ROOT_LENGTH));
        for (int at = 0; at < root.length; at++) {
            try {
                Block block = Block.read(new ByteReader(part(root, at, root.length - at)));
                if (block.offset() >= FIRST_BLOCK
                        && block.length() > 0
                        && block.offset() <= closed.length - block.length()
                        && checksum(part(closed, block.offset(), block.length())) == block.checksum()) {
                    blocks.add(block);
                }
            } catch (ByteReader.Malformed e) {
                // No reference starts here.
            }
        }
    }

    /** The header, the root and each block that it refers to. */
    List<byte[]> parts() {
        List<byte[]> parts = new ArrayList<>(List.of(part(closed, 0, CHECKSUM), root));
        blocks.forEach(block -> parts.add(part(closed, block.offset(), block.length())));
        return parts;
    }

    /** The records of some commits that could follow the checkpoint. */
    List<byte[]> records() throws SQLException {
        List<byte[]> records = new ArrayList<>();
        for (String sql : LOGGED) {
            SimulatedDisk disk = new SimulatedDisk(closed);
            try (Connection connection = disk.connect()) {
                // Otherwise the commit would start with a checkpoint that takes in its rows.
                Answer.of(connection, "CHECKPOINT").orThrow();
                Answer.of(connection, sql).orThrow();
                byte[] file = disk.content();
                long log = word(file, LOG_OFFSET);
                records.add(part(file, log + FRAME_HEADER, word(file, (int) log + Long.BYTES) >>> Integer.SIZE));
            }
        }
        return records;
    }

    byte[] withPart(int number, byte[] content) {
        int part = number % (blocks.size() + 2);
        if (part == 0) {
            byte[] file = closed.clone();
            System.arraycopy(content, 0, file, 0, Math.min(CHECKSUM, content.length));
            return sealed(file);
        } else if (part == 1) {
            return withRoot(closed, content);
        }
        String changed = text(root)
                .replace(
                        text(reference(blocks.get(part - 2))),
                        text(reference(new Block(closed.length, content.length, checksum(content)))));
        return withRoot(joined(closed, content), changed.getBytes(StandardCharsets.ISO_8859_1));
    }

    /** With a log of one frame that holds the records, and then the same bytes again as they are. */
    byte[] withLog(byte[] records) {
        long header = (long) records.length << Integer.SIZE | Integer.toUnsignedLong(checksum(records));
        byte[] log =
                joined(new ByteWriter().word(word(closed, SALT)).word(header).toArray(), joined(records, records));
        byte[] file = joined(closed, log);
        Words.put(file, LOG_OFFSET, closed.length);
        Words.put(file, LOG_LENGTH, log.length);
        return sealed(file);
    }

    /**
     * Opens a file, reads it and changes it. Forged values can contradict their column's type or bounds, and reading does
     * not check each one, so once the file is open an internal error counts as a refusal.
     */
    static void use(byte[] file) throws SQLException {
        try (Connection connection = new SimulatedDisk(file).connect(";threads=1");
                Statement statement = connection.createStatement()) {
            statement.setMaxRows(1000);
            statement.setQueryTimeout(2);
            for (String sql : STATEMENTS) {
                try {
                    if (statement.execute(sql)) {
                        readEveryValue(statement.getResultSet());
                    }
                } catch (SQLException e) {
                    if (e.getCause() instanceof Error) {
                        throw e;
                    }
                }
            }
        }
    }

    private static void readEveryValue(ResultSet rows) throws SQLException {
        while (rows.next()) {
            for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                if (rows.getObject(column) instanceof java.sql.Array array) {
                    array.getArray();
                }
                rows.getString(column);
            }
        }
    }

    private static byte[] withRoot(byte[] before, byte[] root) {
        byte[] file = joined(before, root);
        Words.put(file, ROOT_OFFSET, before.length);
        Words.put(file, ROOT_LENGTH, root.length);
        Words.put(file, ROOT_CHECKSUM, checksum(root));
        return sealed(file);
    }

    private static byte[] sealed(byte[] file) {
        Words.put(file, CHECKSUM, checksum(part(file, 0, CHECKSUM)));
        System.arraycopy(file, 0, file, SECOND_HEADER, HEADER_BYTES);
        return file;
    }

    private static byte[] reference(Block block) {
        ByteWriter out = new ByteWriter();
        block.write(out);
        return out.toArray();
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private static long word(byte[] bytes, int at) {
        return Words.at(bytes, at);
    }

    private static byte[] part(byte[] bytes, long from, long length) {
        return Arrays.copyOfRange(bytes, (int) from, (int) (from + length));
    }

    static byte[] joined(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }

    private static int checksum(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
