package io.colonnade.tests.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * The queries of an application's tests on a few rows, beside H2, with their answers compared. Each call prepares its
 * statement, sets the parameter and reads every value.
 *
 * <p>{@code bin/benchmark small-queries [CUSTOMERS] [--runs=100] [--fresh]}. With {@code --fresh}, each pass has new
 * databases and calls each query once.
 */
public final class SmallQueriesBenchmark {
    private static final String TABLES = """
            CREATE TABLE customer (id int PRIMARY KEY, name varchar(40), city varchar(20));
            CREATE TABLE orders (id int PRIMARY KEY, customer_id int REFERENCES customer (id), status varchar(10), total numeric(10,2), placed date);
            CREATE TABLE item (id int PRIMARY KEY, order_id int REFERENCES orders (id), qty int, price numeric(10,2));
            CREATE VIEW open_orders AS SELECT * FROM orders WHERE status = 'open'""";
    private static final List<String> QUERIES = """
            SELECT count(*) FROM orders WHERE customer_id = ?
            SELECT count(*) FROM orders WHERE total > ?
            SELECT status, count(*), sum(total) FROM orders WHERE customer_id <> ? GROUP BY status ORDER BY status
            SELECT c.name, sum(o.total) FROM customer c JOIN orders o ON o.customer_id = c.id WHERE c.id > ? GROUP BY c.name ORDER BY 2 DESC, 1 LIMIT 5
            SELECT * FROM customer WHERE lower(name) = 'name ' || CAST(? AS int)
            SELECT * FROM customer WHERE name LIKE '%1%' AND id > ? ORDER BY name
            SELECT DISTINCT c.id, c.name FROM customer c LEFT JOIN orders o ON o.customer_id = c.id LEFT JOIN item i ON i.order_id = o.id WHERE i.qty > 3 AND c.id >= ?
            SELECT o.id, o.total, c.name FROM orders o JOIN customer c ON c.id = o.customer_id WHERE o.status = 'open' AND o.id > ? ORDER BY o.placed DESC, o.id LIMIT 10
            SELECT c.id FROM customer c WHERE c.id > ? AND EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.total > 50)
            SELECT c.id FROM customer c WHERE c.id > ? AND NOT EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.id AND o.total > 90)
            SELECT c.id, (SELECT count(*) FROM orders o WHERE o.customer_id = c.id) FROM customer c WHERE c.id = ?
            SELECT c.id, (SELECT max(total) FROM orders o WHERE o.customer_id = c.id) FROM customer c WHERE c.id > ?
            SELECT max(id) FROM orders WHERE id > ?
            SELECT coalesce(sum(i.qty * i.price), 0) FROM item i WHERE i.order_id = ?
            SELECT o.id, sum(i.qty * i.price) FROM orders o JOIN item i ON i.order_id = o.id WHERE o.customer_id = ? GROUP BY o.id
            SELECT o.id FROM orders o WHERE o.customer_id IN (SELECT id FROM customer WHERE city = 'c1' AND id > ?)
            SELECT id, row_number() OVER (PARTITION BY customer_id ORDER BY total DESC, id) FROM orders WHERE customer_id = ?
            SELECT id FROM customer WHERE id = ? UNION SELECT customer_id FROM orders WHERE total > 95
            SELECT count(DISTINCT customer_id) FROM orders WHERE id > ?
            WITH big AS (SELECT customer_id, sum(total) t FROM orders GROUP BY customer_id) SELECT c.name, t FROM big JOIN customer c ON c.id = big.customer_id WHERE c.id = ?
            SELECT CASE WHEN total > 50 THEN 'hi' ELSE 'lo' END k, sum(total) FROM orders WHERE id > ? GROUP BY k
            SELECT customer_id FROM orders WHERE id > ? GROUP BY customer_id HAVING count(*) > 2
            SELECT * FROM orders WHERE placed BETWEEN DATE '2024-01-05' AND DATE '2024-01-20' AND id <> ? ORDER BY placed
            SELECT c.name, o.id, i.qty FROM customer c LEFT JOIN orders o ON o.customer_id = c.id LEFT JOIN item i ON i.order_id = o.id WHERE c.id = ? ORDER BY o.id, i.id
            SELECT DISTINCT city FROM customer WHERE id > ? ORDER BY city
            SELECT * FROM open_orders WHERE id = ?
            SELECT v.id, c.name FROM open_orders v JOIN customer c ON c.id = v.customer_id WHERE c.id = ?
            SELECT p.id, i.id FROM (SELECT id FROM orders WHERE id >= ? ORDER BY id LIMIT 5) p LEFT JOIN item i ON i.order_id = p.id
            WITH RECURSIVE up(id) AS (SELECT id FROM orders WHERE id = ? + 10 UNION ALL SELECT o.id FROM up JOIN orders o ON o.id = up.id / 2 WHERE up.id > 0) SELECT * FROM up
            SELECT id FROM orders WHERE customer_id = ? UNION ALL SELECT id FROM item WHERE order_id = 3
            SELECT customer_id FROM orders WHERE id < 9 EXCEPT SELECT id FROM customer WHERE id > ?
            SELECT count(*) FILTER (WHERE total > 50), count(*) FROM orders WHERE customer_id = ?
            SELECT string_agg(status, ',' ORDER BY id) FROM orders WHERE customer_id = ?
            SELECT c.id, o.id FROM orders o RIGHT JOIN customer c ON c.id = o.customer_id WHERE c.id = ?
            SELECT count(*) FROM (SELECT DISTINCT status FROM orders WHERE customer_id = ?) d
            WITH m AS (SELECT id, total FROM orders WHERE customer_id = ?) SELECT a.id, b.id FROM m a JOIN m b ON a.total < b.total
            SELECT * FROM (SELECT id, rank() OVER (ORDER BY total DESC) r FROM orders WHERE id < 20) t WHERE r <= 3 + ?
            SELECT * FROM orders WHERE id = ? OR id = 17
            SELECT * FROM item WHERE (id, qty) IN ((?, 1), (5, 2), (9, 3))
            SELECT * FROM item WHERE order_id IN (SELECT id FROM orders WHERE customer_id = ?)
            SELECT * FROM orders WHERE id = (SELECT max(order_id) FROM item WHERE id = ?)
            SELECT c.id, v.id FROM customer c LEFT JOIN open_orders v ON v.customer_id = c.id WHERE c.id = ?
            SELECT count(*) + ? FROM item
            UPDATE orders SET status = 'open' WHERE status = 'open' AND total > 90 + ?
            DELETE FROM item WHERE qty > 100 + ? AND order_id IN (SELECT id FROM orders WHERE status = 'x')
            """.lines().toList();

    private SmallQueriesBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Options options = new Options(arguments, "runs", "fresh");
        int customers = Integer.parseInt(options.word(0, "10"));
        List<Timings> ours = QUERIES.stream().map(query -> new Timings()).toList();
        List<Timings> theirs = QUERIES.stream().map(query -> new Timings()).toList();
        int calls = options.has("fresh") ? 1 : 100;
        int passes = 1 + options.number("runs", 100);
        for (int pass = 0; pass < passes; ) {
            try (Connection colonnade = load(Engine.COLONNADE, customers);
                    Connection h2 = load(Engine.H2, customers)) {
                do {
                    for (int i = 0; i < QUERIES.size(); i++) {
                        String query = QUERIES.get(i);
                        ours.get(i).time(() -> call(colonnade, query, calls));
                        theirs.get(i).time(() -> call(h2, query, calls));
                    }
                } while (++pass < passes && !options.has("fresh"));
                compareAnswers(colonnade, h2);
            }
        }
        List<Double> ratios = new ArrayList<>();
        System.out.printf("%13s %9s %7s%n", "Colonnade, us", "H2, us", "ratio");
        for (int i = 0; i < QUERIES.size(); i++) {
            double own = ours.get(i).median() * 1000 / calls;
            double other = theirs.get(i).median() * 1000 / calls;
            ratios.add(other / own);
            System.out.printf("%13.1f %9.1f %6.2fx  %.90s%n", own, other, other / own, QUERIES.get(i));
        }
        System.out.printf("Geometric mean of the ratios: %.2fx%n", Timings.geometricMean(ratios));
    }

    private static void compareAnswers(Connection colonnade, Connection h2) throws SQLException {
        for (String query : QUERIES) {
            BenchmarkQuery once = new BenchmarkQuery(query, query.replace("?", "3"), false);
            once.difference(once.answer(colonnade), once.answer(h2)).ifPresent(difference -> {
                throw new IllegalStateException(query + ": " + difference);
            });
        }
    }

    /** Three orders for each customer, and three items for each order. */
    private static Connection load(Engine engine, int customers) throws SQLException {
        Connection connection = DriverManager.getConnection(engine.url("small"));
        Random random = new Random(1);
        try (Statement statement = connection.createStatement()) {
            statement.execute(TABLES);
            for (int id = 0; id < customers; id++) {
                statement.execute(String.format(
                        Locale.ROOT, "INSERT INTO customer VALUES (%d, 'Name %d', 'c%d')", id, id, id % 4));
            }
            for (int id = 0; id < 3 * customers; id++) {
                statement.execute(String.format(
                        Locale.ROOT,
                        "INSERT INTO orders VALUES (%d, %d, '%s', %.2f, DATE '2024-01-%d')",
                        id,
                        random.nextInt(customers),
                        id % 3 == 0 ? "open" : "done",
                        random.nextDouble(100),
                        10 + random.nextInt(20)));
            }
            for (int id = 0; id < 9 * customers; id++) {
                statement.execute(String.format(
                        Locale.ROOT,
                        "INSERT INTO item VALUES (%d, %d, %d, %.2f)",
                        id,
                        random.nextInt(3 * customers),
                        random.nextInt(6),
                        random.nextDouble(100)));
            }
        }
        return connection;
    }

    private static void call(Connection connection, String query, int calls) throws SQLException {
        for (int call = 0; call < calls; call++) {
            try (PreparedStatement statement = connection.prepareStatement(query)) {
                statement.setInt(1, call % 7);
                if (statement.execute()) {
                    ResultSet rows = statement.getResultSet();
                    int width = rows.getMetaData().getColumnCount();
                    while (rows.next()) {
                        for (int column = 1; column <= width; column++) {
                            rows.getObject(column);
                        }
                    }
                }
            }
        }
    }
}
