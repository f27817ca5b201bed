-- greatest
SELECT sum(greatest(k1k, quantity, k10)), sum(least(price, 100)) FROM fact
-- abs-round
SELECT sum(abs(k1k - 500)), sum(round(price, 1)), sum(floor(ratio)) FROM fact
-- num-div
SELECT k10, round(sum(price / quantity), 2) FROM sample GROUP BY 1
-- num-mul-float
SELECT avg(price * ratio), avg(price::float8 / quantity) FROM fact
-- int-stddev
SELECT k1k, round(stddev(quantity), 3), round(var_pop(price), 1) FROM fact GROUP BY 1
-- case-text
SELECT CASE WHEN price < 100 THEN 'low' WHEN price < 5000 AND quantity > 3 THEN 'mid' ELSE 'high' END, count(*) FROM fact GROUP BY 1
-- coalesce-nullif
SELECT sum(coalesce(nullif(k10, 3), k1k)), count(nullif(t10, 'kind 1')) FROM fact
-- cast-text
SELECT count(DISTINCT k_all::text) FROM sample
-- text-to-int
SELECT sum(substr(t100k, 10)::integer) FROM fact
-- split-part
SELECT split_part(note, ' ', 1), count(*) FROM sample GROUP BY 1
-- regex
SELECT count(*) FROM sample WHERE note ~ '[0-9]{4} (amber|birch)'
-- regex-replace
SELECT max(length(regexp_replace(note, '^(\w+) .*$', '\1'))) FROM sample
-- concat
SELECT max(concat(t10, '-', k1k)) FROM sample
-- md5
SELECT max(md5(note)) FROM sample
-- right-pad
SELECT max(right(note, 4)), max(lpad(note, 40, '.')), count(*) FILTER (WHERE starts_with(note, 'am')) FROM sample
-- ts-interval
SELECT count(*) FROM fact WHERE moment + INTERVAL '3 days' > day
-- ts-diff
SELECT max(moment - day::timestamp) > INTERVAL '1 day', avg(extract(epoch FROM moment)) FROM sample
-- ts-minute
SELECT count(*), max(n) FROM (SELECT count(*) AS n FROM fact GROUP BY date_trunc('minute', moment)) t
-- date-part
SELECT date_part('year', moment)::integer, count(*) FROM fact GROUP BY 1
-- in-list
SELECT count(*) FROM fact WHERE k100k IN (5, 77, 1234, 9999, 50000) OR t100k IN ('customer 5', 'customer 77')
-- or-filter
SELECT sum(price) FROM fact WHERE k10 = 1 OR quantity > 45 OR day < DATE '2015-03-01'
-- point
SELECT * FROM fact WHERE k_all = 4242
-- point-text
SELECT count(*) FROM fact WHERE note = 'amber 77 birch by 12'
-- count-star
SELECT count(*), min(day), max(day) FROM fact
-- min-text
SELECT k1k, min(note), max(t100k) FROM sample GROUP BY 1
-- top-groups
SELECT k_all, count(*) AS n, sum(quantity) FROM fact GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
-- top-text-groups
SELECT t100k, count(DISTINCT k1k) AS n FROM fact GROUP BY 1 ORDER BY n DESC, 1 LIMIT 10
-- multi-distinct
SELECT t10, count(DISTINCT k100k), count(DISTINCT day), sum(quantity) FROM fact GROUP BY 1
-- distinct-all
SELECT count(DISTINCT k_all), count(DISTINCT sparse) FROM fact
-- group-six
SELECT count(*) FROM (SELECT sum(ratio) FROM sample GROUP BY t10, t100k, k10, k1k, day, quantity) t
-- string-agg
SELECT max(length(s)) FROM (SELECT string_agg(t10, ',') AS s FROM sample GROUP BY k1k) t
-- array-agg
SELECT count(s) FROM (SELECT array_agg(quantity ORDER BY id) AS s FROM sample GROUP BY k100k) t
-- median-many
SELECT max(m) FROM (SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY ratio) AS m FROM fact GROUP BY k1k, k10) t
-- top-per-group
SELECT sum(price) FROM (SELECT price, row_number() OVER (PARTITION BY k1k ORDER BY price DESC) AS r FROM fact) t WHERE r <= 2
-- distinct-on
SELECT sum(id) FROM (SELECT DISTINCT ON (k100k) id FROM fact ORDER BY k100k, moment DESC, id) t
-- window-share
SELECT max(s) > 0 FROM (SELECT ratio / sum(ratio) OVER (PARTITION BY k1k) AS s FROM fact) t
-- window-avg
SELECT round(max(s)) FROM (SELECT avg(price) OVER (PARTITION BY k10 ORDER BY id ROWS 6 PRECEDING) AS s FROM sample) t
-- correlated
SELECT count(*) FROM sample a WHERE price > (SELECT avg(price) FROM sample b WHERE b.k100k = a.k100k)
-- self-join
SELECT count(*), sum(a.quantity - b.quantity) FROM fact a JOIN fact b ON b.id = a.id + 1
-- big-join-text
SELECT count(*) FROM sample a JOIN sample b ON a.note = b.note
-- full-join
SELECT count(*), count(code) FROM sample FULL JOIN item ON code = sparse
-- cube
SELECT count(*) FROM (SELECT sum(price) FROM fact GROUP BY CUBE (k10, t10, quantity)) t
-- bool-agg
SELECT k1k, bool_or(quantity = 50), bit_or(quantity) FROM fact GROUP BY 1
-- many-sums
SELECT sum(k1k), sum(k1k + 1), sum(k1k + 2), sum(k1k + 3), sum(k1k + 4), avg(quantity), avg(ratio) FROM fact
-- mod-div
SELECT id / 100000, sum(k_all % 7) FROM fact GROUP BY 1
-- ts-seconds
SELECT round(avg(extract(epoch FROM moment - day::timestamp))) FROM fact
-- sum-case
SELECT sum(CASE WHEN k10 < 5 THEN quantity ELSE 0 END), sum(CASE WHEN k1k > 300 THEN price ELSE 0 END) FROM fact
-- count-filter
SELECT count(*) FILTER (WHERE k10 = 1), count(*) FILTER (WHERE t10 = 'kind 3'), count(mostly_null), sum(price) FILTER (WHERE quantity > 10) FROM fact
-- is-null
SELECT sum(quantity) FROM fact WHERE mostly_null IS NULL
-- round-tens
SELECT round(price, -2) b, count(*) FROM fact GROUP BY 1 ORDER BY 1
-- mode
SELECT k10, mode() WITHIN GROUP (ORDER BY k1k) FROM sample GROUP BY 1 ORDER BY 1
-- row-number
SELECT sum(rn + k10) FROM (SELECT k10, row_number() OVER () rn FROM fact) t
-- unnest
SELECT count(*), max(x) FROM (SELECT unnest(string_to_array(note, ' ')) x FROM sample) t
-- update-wide
DROP TABLE IF EXISTS changed; CREATE TABLE changed AS SELECT * FROM sample;
UPDATE changed SET quantity = quantity + 1 WHERE k10 < 2
-- update-joined
DROP TABLE IF EXISTS changed; CREATE TABLE changed AS SELECT * FROM sample;
UPDATE changed SET k1k = c.region FROM customer c WHERE c.id = changed.k100k AND c.region < 12
-- delete-most
DROP TABLE IF EXISTS changed; CREATE TABLE changed AS SELECT * FROM sample;
DELETE FROM changed WHERE k10 < 6
-- merge
DROP TABLE IF EXISTS changed; CREATE TABLE changed AS SELECT id, quantity FROM sample;
MERGE INTO changed USING (SELECT id, k10 FROM fact WHERE id <= 1000000) s ON changed.id = s.id WHEN MATCHED THEN UPDATE SET quantity = s.k10 WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.k10)
