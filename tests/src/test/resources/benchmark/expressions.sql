-- int-to-text
SELECT max(length(id::text)) FROM fact
-- numeric-to-text
SELECT max(length(price::text)) FROM fact
-- float-to-text
SELECT count(*) FROM fact WHERE (ratio + 0.25)::text LIKE '%25'
-- timestamp-to-text
SELECT max(moment::text) FROM fact
-- text-to-numeric
SELECT sum((split_part(note, ' ', 2) || '.25')::numeric(12,2)) FROM fact
-- text-to-float
SELECT sum((split_part(note, ' ', 2) || '.5')::float8) FROM fact
-- text-to-date
SELECT max(day_text::date) FROM raw
-- text-to-timestamp
SELECT max(moment_text::timestamp) FROM raw
-- timestamp-to-date
SELECT count(*) FROM fact WHERE moment::date > day
-- number-casts
SELECT sum(price::integer), sum(ratio::numeric(12,3)), sum(k_all::float8) FROM fact
-- to-char
SELECT to_char(moment, 'YYYY-MM'), count(*) FROM fact GROUP BY 1
-- round-digits
SELECT sum(round(price * 1.075, 2)), sum(round(ratio::numeric, 1)) FROM fact
-- round-quotient
SELECT sum(round(price / quantity, 2)) FROM fact
-- quotient-filter
SELECT count(*) FROM fact WHERE price / quantity > 100
-- percentage
SELECT round(avg(100.0 * quantity / nullif(k1k, 0)), 2) FROM fact
-- float-signs
SELECT sum((ratio - 5000) / quantity), avg(abs(ratio - k1k)) FROM fact
-- logarithms
SELECT sum(ln(ratio + 1)), sum(exp(-ratio / 10000)), sum(power(ratio, 2)) FROM fact
-- trigonometry
SELECT sum(sin(radians(ratio)) * cos(radians(k1k))) FROM fact
-- buckets
SELECT floor(price / 500) * 500, count(*) FROM fact GROUP BY 1
-- sign-ceil-mod
SELECT sum(sign(price - 5000)), sum(ceil(price)), sum(mod(k_all, 13)) FROM fact
-- left-substring
SELECT left(note, 3), max(substring(note FROM 5 FOR 4)) FROM fact GROUP BY 1
-- substring-position
SELECT max(substring(note, 1, position(' ' IN note) - 1)) FROM fact
-- trim
SELECT sum(length(trim(note))), sum(length(rtrim(note, '0123456789'))) FROM fact
-- lower-equals
SELECT count(*) FROM fact WHERE lower(note) = 'iris 77 larch by 12'
-- replace
SELECT max(replace(note, ' ', '_')) FROM fact
-- concat-operator
SELECT max(t10 || ':' || id || ':' || note) FROM fact
-- concat-ws
SELECT max(concat_ws(', ', t10, note, quantity)) FROM fact
-- lpad-number
SELECT max(lpad(id::text, 10, '0')) FROM fact
-- reverse-translate
SELECT max(reverse(note)), max(translate(note, 'abc', 'xyz')) FROM fact
-- ilike-either
SELECT count(*) FROM fact WHERE note ILIKE 'iris%' OR note NOT ILIKE '%e%by 1_'
-- regex-extract
SELECT count(*) FROM fact WHERE note ~ '^[A-Z][a-z]+ [0-9]+ f'
-- regex-strip
SELECT max(regexp_replace(note, '[^0-9]', '', 'g')) FROM fact
-- case-arithmetic
SELECT sum(CASE WHEN quantity > 40 THEN price * 0.9 WHEN quantity > 20 THEN price * 0.95 ELSE price END) FROM fact
-- case-of-text
SELECT max(CASE WHEN k10 < 5 THEN note ELSE t100k END) FROM fact
-- case-flags
SELECT sum(CASE WHEN t10 = 'kind 1' AND price > 100 THEN 1 ELSE 0 END), avg(CASE WHEN k10 IN (1, 3) THEN ratio END) FROM fact
-- boolean-values
SELECT sum((quantity > 10 AND k1k < 500)::integer), count(*) FILTER (WHERE mostly_null IS NULL) FROM fact
-- in-texts
SELECT count(*) FROM fact WHERE split_part(note, ' ', 3) IN ('amber', 'delta', 'Iris')
-- date-difference
SELECT avg(moment::date - day), max(day + quantity) FROM fact
-- add-months
SELECT max(moment + INTERVAL '1 month'), min(day - INTERVAL '1 year') FROM fact
-- add-scaled-interval
SELECT max(moment + quantity * INTERVAL '1 day') FROM fact
-- within-interval
SELECT count(*) FROM fact WHERE moment - day::timestamp < INTERVAL '30 days'
-- age
SELECT max(extract(year FROM age(moment, day::timestamp))) FROM fact
-- trunc-week
SELECT date_trunc('week', moment), count(*) FROM fact GROUP BY 1
-- timestamp-fields
SELECT extract(quarter FROM moment), extract(isodow FROM moment), extract(week FROM moment), count(*) FROM fact GROUP BY 1, 2, 3
-- zoned-trunc
SELECT count(DISTINCT date_trunc('day', instant)), max(extract(hour FROM instant)) FROM raw
-- at-time-zone
SELECT max(instant AT TIME ZONE 'America/New_York') FROM raw
-- make-date
SELECT max(make_date(2000 + quantity, k10 + 1, k1k % 28 + 1)) FROM fact
-- regression
SELECT regr_slope(price, quantity), covar_pop(ratio, k1k), var_samp(ratio) FROM fact
-- json-field
SELECT document ->> 'kind', sum((document ->> 'quantity')::integer) FROM raw GROUP BY 1
-- json-nested
SELECT max(document -> 'customer' ->> 'name') FROM raw
