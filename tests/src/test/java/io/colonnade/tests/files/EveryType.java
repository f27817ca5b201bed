package io.colonnade.tests.files;

import java.util.List;

/** A table with a column of each type, and rows of ordinary, extreme and absent values. */
final class EveryType {
    static final String SETUP = """
            SET TIME ZONE 'UTC';
            CREATE TYPE mood AS ENUM ('sad', 'glad');
            CREATE TABLE every (n int, b bool, i2 int2, i8 int8, o oid, f4 real, f8 float8, d4 numeric(4,1), d12 numeric(12,3),
                d38 numeric(38,10), hundreds numeric(3,-2), free numeric, t text, v varchar(5), c char(3), raw bytea, day date,
                clock time, stamp timestamp, moment timestamptz, span interval, u uuid, j json, jb jsonb, m mood,
                ints int[], texts text[], decimals numeric[], days date[], moods mood[]);
            INSERT INTO every VALUES
                (1, true, 1, 2, 3, 1.5, 0.1, 1.5, -1234.567, 1.25, 1200, 1.50, 'é😀', 'abc', 'abc', '\\x00ff', '2024-02-29',
                    '12:34:56.789012', '2024-02-29 12:34:56.789012', '2024-02-29 12:00:00+02', '1 year 2 mons 3 days 04:05:06.007',
                    '123e4567-e89b-12d3-a456-426614174000', '{"a": [1, null]}', '{"b": "x"}', 'glad',
                    '{1,NULL,3}', '{"a,b",NULL,""}', '{1.25,-3.50}', '{2024-01-01}', '{sad,glad}'),
                (2, false, -32768, -9223372036854775808, 4294967295, '-Infinity', 'NaN', -999.9, 999999999.999,
                    -9999999999999999999999999999.9999999999, -99900, 123456789012345678901234.25, '', '', 'xyz', '', '0001-01-01',
                    '00:00', '1969-12-31 23:59:59.999999', '9999-12-31 23:59:59+00', '0', 'ffffffff-ffff-ffff-ffff-ffffffffffff',
                    '"x"', '[]', 'sad', '{}', '{}', '{NULL}', '{}', '{}');
            INSERT INTO every (n) VALUES (3);
            CREATE TABLE many AS SELECT every.* FROM generate_series(1, 700) copy, every ORDER BY copy, n
            """;

    /** In the first table each value is written plainly, and in the second through a dictionary. */
    static final List<String> TABLES = List.of("every", "many");

    private EveryType() {}
}
