-- Both engines make the same rows from arithmetic. r and s are scattered numbers below 2^31.
CREATE VIEW scattered AS
SELECT n, (n * 48271 % 2147483647) * (n % 65521 + 7) % 2147483647 AS r, (n * 69621 % 2147483647) * (n % 32749 + 11) % 2147483647 AS s
FROM generate_series(1::bigint, :rows) g(n);
CREATE TABLE word AS
SELECT i, w FROM (VALUES (0, 'amber'), (1, 'birch'), (2, 'copper'), (3, 'delta'), (4, 'ember'), (5, 'fjord'), (6, 'granite'),
  (7, 'harbour'), (8, 'Iris'), (9, 'juniper'), (10, 'kestrel'), (11, 'Larch'), (12, 'meadow')) v(i, w);
CREATE TABLE fact AS
SELECT n AS id, (r % 10)::integer AS k10, (r % 1000)::integer AS k1k, (s % 100000)::integer AS k100k, r % :rows AS k_all,
  s % 1000000 * 1000003 AS sparse,
  CASE WHEN r % 100 = 0 THEN (s % 100000)::integer END AS mostly_null,
  CASE WHEN r % 2 = 0 THEN 42 ELSE (s % 100000)::integer END AS skewed,
  'kind ' || r % 10 AS t10, 'customer ' || s % 100000 AS t100k,
  a.w || ' ' || r % 9973 || ' ' || b.w || ' by ' || s % 7919 AS note,
  DATE '2015-01-01' + (s % 3650)::integer AS day,
  TIMESTAMP '2020-01-01 00:00:00' + r % 100000000 * INTERVAL '1 second' AS moment,
  (s % 1000000 * 0.01)::numeric(12,2) AS price, (r % 50 + 1)::integer AS quantity, (s % 100000)::float8 / 8 AS ratio
FROM scattered JOIN word a ON a.i = r % 13 JOIN word b ON b.i = s % 13;
CREATE TABLE customer AS
SELECT (n - 1)::integer AS id, 'customer ' || n - 1 AS name, (r % 25)::integer AS region FROM scattered WHERE n <= 100000;
CREATE TABLE item AS SELECT (n - 1) * 1000003 AS code, (r % 100)::integer AS weight FROM scattered WHERE n <= 1000000;
CREATE TABLE pair AS
SELECT (n % 1000)::integer AS k1k, (n / 1000)::integer AS quantity, r % 7 AS bonus FROM scattered WHERE n <= 40000;
CREATE TABLE band AS SELECT n AS id, (n * 10)::numeric(12,2) AS low, (n * 10 + 14)::numeric(12,2) AS high FROM scattered WHERE n <= 1000;
CREATE TABLE sample AS SELECT * FROM fact WHERE id % 5 = 0;
---
-- group-int-10
SELECT k10, count(*), sum(quantity), avg(price) FROM fact GROUP BY 1
-- group-int-1k
SELECT k1k, min(price), max(price) FROM fact GROUP BY 1
-- group-int-100k
SELECT count(*), max(total) FROM (SELECT sum(price) AS total FROM fact GROUP BY k100k) t
-- group-int-all
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY k_all) t
-- group-sparse-1m
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY sparse) t
-- group-two-keys
SELECT count(*), max(n) FROM (SELECT sum(quantity) AS n FROM fact GROUP BY k1k, t10, day) t
-- group-text-10
SELECT t10, count(*), sum(price * quantity) FROM fact GROUP BY 1
-- group-text-100k
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY t100k) t
-- group-text-unique
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM sample GROUP BY note) t
-- group-date
SELECT day, sum(price) FROM fact GROUP BY 1
-- group-numeric-1m
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY price) t
-- group-double-100k
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY ratio) t
-- rollup
SELECT t10, quantity, sum(price) FROM fact GROUP BY ROLLUP (t10, quantity)
-- distinct-count
SELECT count(DISTINCT k100k), count(DISTINCT t100k) FROM fact
-- distinct-count-grouped
SELECT k10, count(DISTINCT k100k), sum(price) FROM fact GROUP BY 1
-- statistics
SELECT k10, stddev(ratio), corr(ratio, quantity) FROM fact GROUP BY 1
-- conditional-sums
SELECT sum(CASE WHEN k10 < 3 THEN price ELSE 0 END), count(*) FILTER (WHERE quantity > 25), sum(coalesce(mostly_null, 1)) FROM fact
-- float-arithmetic
SELECT sum(sqrt(ratio) * 1.5 + quantity), max(ratio * ratio) FROM fact
-- sort-number
SELECT max(place * k10) FROM (SELECT k10, row_number() OVER (ORDER BY price, id) AS place FROM sample) t
-- sort-text
SELECT id FROM sample ORDER BY note, id OFFSET (:rows / 5 - 10)
-- top-number
SELECT id, note FROM fact ORDER BY price DESC, id LIMIT 100
-- top-text
SELECT id FROM fact ORDER BY note, id LIMIT 10
-- window-rank
SELECT sum(place) FROM (SELECT rank() OVER (PARTITION BY k100k ORDER BY day) AS place FROM sample) t
-- window-running
SELECT max(total) FROM (SELECT sum(price) OVER (PARTITION BY k1k ORDER BY id) AS total FROM sample) t
-- window-moving
SELECT sum(most) FROM (SELECT max(quantity) OVER (ORDER BY id ROWS BETWEEN 50 PRECEDING AND CURRENT ROW) AS most FROM sample) t
-- window-lag
SELECT sum(change) FROM (SELECT price - lag(price) OVER (PARTITION BY t10 ORDER BY id) AS change FROM sample) t
-- percentile
SELECT k10, percentile_cont(0.5) WITHIN GROUP (ORDER BY ratio), percentile_disc(0.9) WITHIN GROUP (ORDER BY quantity) FROM fact GROUP BY 1
-- like-prefix
SELECT count(*) FROM fact WHERE note LIKE 'granite 1%'
-- like-infix
SELECT count(*) FROM fact WHERE note LIKE '%77 kes%'
-- ilike
SELECT count(*) FROM fact WHERE note ILIKE '%larch%'
-- text-functions
SELECT sum(length(upper(note))), max(substring(note, 3, 6)) FROM sample
-- text-concatenation
SELECT sum(length(replace(note, ' by ', '/') || t10)) FROM sample
-- date-parts
SELECT extract(year FROM day), extract(dow FROM day), count(*) FROM fact GROUP BY 1, 2
-- timestamp-trunc
SELECT max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY date_trunc('month', moment), extract(hour FROM moment)) t
-- join-dense
SELECT region, sum(price) FROM fact JOIN customer c ON c.id = k100k GROUP BY 1
-- join-sparse
SELECT sum(weight), count(*) FROM fact JOIN item ON code = sparse
-- join-composite
SELECT sum(bonus), count(*) FROM fact JOIN pair USING (k1k, quantity)
-- join-text
SELECT region, count(*) FROM fact JOIN customer ON name = t100k GROUP BY 1
-- join-skewed
SELECT region, count(*) FROM fact JOIN customer c ON c.id = skewed GROUP BY 1
-- join-mostly-null
SELECT region, count(*) FROM fact LEFT JOIN customer c ON c.id = mostly_null GROUP BY 1
-- join-many-to-many
SELECT count(*), sum(b.quantity) FROM fact a JOIN sample b ON a.k_all = b.k_all
-- join-range
SELECT count(*), sum(b.id) FROM sample JOIN band b ON price BETWEEN low AND high
-- not-in
SELECT count(*) FROM fact WHERE mostly_null NOT IN (SELECT id FROM customer WHERE region < 12)
-- not-exists
SELECT count(*) FROM fact f WHERE NOT EXISTS (SELECT 1 FROM item WHERE code = f.sparse AND weight < 50)
-- union
SELECT count(*) FROM (SELECT k100k, k10 FROM fact UNION SELECT id, region FROM customer) t
-- except
SELECT count(*) FROM (SELECT sparse FROM fact EXCEPT SELECT code FROM item WHERE weight > 3) t
-- intersect
SELECT count(*) FROM (SELECT t100k FROM fact INTERSECT SELECT name FROM customer WHERE region = 3) t
-- insert-select
DROP TABLE IF EXISTS scratch; CREATE TABLE scratch AS SELECT id, k1k, t10, day, price FROM sample WHERE false;
INSERT INTO scratch SELECT id, k1k, t10, day, price FROM sample
-- update
DROP TABLE IF EXISTS scratch; CREATE TABLE scratch AS SELECT id, k1k, t10, day, price FROM sample;
UPDATE scratch SET price = price + 1 WHERE k1k < 300
-- delete
DROP TABLE IF EXISTS scratch; CREATE TABLE scratch AS SELECT id, k1k, t10, day, price FROM sample;
DELETE FROM scratch WHERE k1k < 300
