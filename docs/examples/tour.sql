-- A short tour. Run it with: bin/colonnade docs/examples/tour.sql

CREATE TABLE shop (
    id   integer PRIMARY KEY,
    name text NOT NULL UNIQUE,
    city text
);

INSERT INTO shop VALUES
    (1, 'Harbour Books', 'Bergen'),
    (2, 'Paper Lantern', 'Kyoto'),
    (3, 'The Long Shelf', 'Leeds'),
    (4, 'Opening Soon', NULL);

CREATE TABLE sale (
    id      bigint NOT NULL,
    sold_on date NOT NULL,
    shop_id integer,            -- NULL for a sale on the web
    genre   text NOT NULL,
    price   numeric(8, 2) NOT NULL
);

-- Half a million made-up sales.
INSERT INTO sale
SELECT n,
       DATE '2024-01-01' + n / 700,
       nullif(n % 7 % 4, 0),
       CASE n % 11 % 4 WHEN 0 THEN 'crime' WHEN 1 THEN 'history' WHEN 2 THEN 'poetry' ELSE 'travel' END,
       4.99 + n % 23
FROM generate_series(1, 500000) AS n;

-- Money adds up exactly. A full join keeps both the web sales and the shop that has sold nothing.
SELECT coalesce(shop.name, '(web)') AS shop, count(sale.id) AS sales, sum(price) AS revenue
FROM sale FULL JOIN shop ON shop.id = sale.shop_id
GROUP BY shop.name
ORDER BY revenue DESC NULLS LAST;

-- Each genre's share of its year.
SELECT extract(year FROM sold_on) AS year,
       genre,
       round(100 * sum(price) / sum(sum(price)) OVER (PARTITION BY extract(year FROM sold_on)), 1) AS percent
FROM sale
GROUP BY 1, 2
ORDER BY 1, 2;

-- NULL means unknown: with a NULL among the shop ids, NOT IN is never true, while NOT EXISTS finds the new shop.
SELECT name,
       id NOT IN (SELECT shop_id FROM sale) AS not_in,
       NOT EXISTS (SELECT FROM sale WHERE shop_id = shop.id) AS not_exists
FROM shop
ORDER BY id;

-- Four genres take two bits a row, and a running key takes none.
SELECT * FROM colonnade.column_storage WHERE table_name = 'sale';

-- How a query ran.
EXPLAIN ANALYZE
SELECT city, avg(price) FROM sale JOIN shop ON shop.id = sale.shop_id WHERE genre = 'poetry' GROUP BY city;
