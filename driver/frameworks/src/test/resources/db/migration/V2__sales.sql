CREATE TABLE sale (id uuid PRIMARY KEY DEFAULT uuid_generate_v4(), shop bigint REFERENCES shop, price numeric(8, 2));
CREATE INDEX ON sale (shop) WHERE price > 0;
CREATE VIEW takings AS SELECT shop, sum(price) FROM sale GROUP BY shop;
