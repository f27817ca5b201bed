-- What format-1.db.gz holds: every type, encoding, kind of object and step. Neither file may change.
CREATE SCHEMA shop;
CREATE EXTENSION pgcrypto;
CREATE TYPE mood AS ENUM ('sad', 'glad');
ALTER TYPE mood ADD VALUE 'calm' BEFORE 'glad';
CREATE TABLE every_type (
    b boolean, s smallint, i integer, l bigint, o oid, n numeric, d numeric(30,2), r real, f double precision,
    t text, v varchar(9), c char(3), p bpchar, y bytea, da date, ti time(3), ts timestamp(0), tz timestamptz,
    iv interval, ds interval day to second(1), u uuid, j json, jb jsonb, m mood,
    ab boolean[], ai int[], an numeric[], af real[], ax text[], ay bytea[], au uuid[], av interval[], am mood[], ad date[]);
INSERT INTO every_type VALUES (
    true, -32768, 2147483647, -9223372036854775808, 42, 1.500, 1234567890123456789012345.67, 1.5, '-0',
    'é😀', 'nine', 'a', 'b  ', '\x00ff', '2024-02-29', '12:34:56.789', '1999-12-31 23:59:59', '2020-01-01 00:00:00.000001+02',
    '1 year 2 days 00:00:03', '4 days 05:06:07.8', 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11', '{"b": 1,  "a": 2}', '{"b": [1.0], "a": null}', 'calm',
    '{t,f}', '{1,NULL}', '{1.10,1e30}', '{0.1,NaN}', '{"",x}', '{"\\x01"}', '{a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11}', '{1 day}', '{glad,sad}', '{2001-02-03}');
INSERT INTO every_type DEFAULT VALUES;
CREATE TABLE packed AS
SELECT n AS running, n % 4 * 100 AS stepped, (ARRAY[1, 99999999, -777777])[n % 3 + 1] AS listed,
    CASE WHEN n % 50 > 0 THEN 'colour ' || n % 5 END AS coded,
    CASE WHEN n % 20 = 0 THEN 'the quick brown fox number ' || n || ' jumps' END AS phrased
FROM generate_series(1, 16400) AS s (n);
DELETE FROM packed WHERE running % 1000 = 7;
CREATE TABLE shop.customer (
    id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    email text NOT NULL CHECK (email LIKE '%@%'),
    mood mood DEFAULT 'calm',
    shouted text GENERATED ALWAYS AS (upper(email)) STORED);
CREATE UNIQUE INDEX one_email ON shop.customer (lower(email)) WHERE mood <> 'sad';
CREATE TABLE shop.sale (
    id serial,
    customer int REFERENCES shop.customer ON DELETE CASCADE ON UPDATE SET NULL DEFERRABLE INITIALLY DEFERRED,
    total numeric(8,2),
    UNIQUE NULLS NOT DISTINCT (id, total));
CREATE SEQUENCE shop.countdown AS smallint INCREMENT -2 MINVALUE 1 MAXVALUE 9 START 5 CYCLE;
CREATE VIEW shop.spending AS
SELECT c.email, sum(s.total) AS spent, ROW(c.id, c.mood) AS pair FROM shop.customer c JOIN shop.sale s ON s.customer = c.id GROUP BY c.id;
CREATE VIEW shop.best AS SELECT email, (SELECT count(*) FROM information_schema.schemata WHERE schema_name = 'shop') FROM shop.spending WHERE spent > 5;
COMMENT ON TABLE shop.sale IS 'One row for each till receipt';
COMMENT ON COLUMN shop.sale.total IS 'With tax';
INSERT INTO shop.customer (email) VALUES ('a@example.com'), ('b@example.com');
CREATE TABLE churned AS SELECT 0 AS gone, n FROM generate_series(1, 300) AS s (n);
CREATE TABLE dropped (n serial);
CHECKPOINT;
ALTER TABLE churned DROP COLUMN gone;
ALTER TABLE shop.customer RENAME COLUMN email TO address;
INSERT INTO shop.sale (customer, total) VALUES (1, 2.5), (1, 4), (2, 1);
SELECT nextval('shop.countdown');
INSERT INTO every_type SELECT * FROM every_type;
INSERT INTO packed SELECT n, 0, 1, 'new colour', NULL FROM generate_series(20001, 21500) AS s (n);
DELETE FROM churned WHERE n % 3 > 0;
UPDATE churned SET n = -n WHERE n < 10;
DROP TABLE dropped;
CREATE TABLE long_text AS SELECT repeat('x', 300000) AS t;
UPDATE shop.sale SET total = 7 WHERE id = 3;
