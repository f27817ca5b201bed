package io.colonnade.frameworks;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jakarta.persistence.CascadeType;
import jakarta.persistence.Column;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Inheritance;
import jakarta.persistence.InheritanceType;
import jakarta.persistence.Lob;
import jakarta.persistence.LockModeType;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OptimisticLockException;
import jakarta.persistence.PersistenceException;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.cfg.Configuration;
import org.hibernate.exception.ConstraintViolationException;
import org.hibernate.type.SqlTypes;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HibernateTest {
    @Entity(name = "Author")
    static class Author {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        Long id;

        @Column(unique = true, nullable = false)
        String name;

        @Version
        int version;

        @OneToMany(mappedBy = "author", cascade = CascadeType.ALL)
        List<Work> works = new ArrayList<>();

        @ElementCollection
        Set<String> aliases = new HashSet<>();
    }

    @Entity(name = "Work")
    @Inheritance(strategy = InheritanceType.JOINED)
    static class Work {
        @Id
        @GeneratedValue
        Long id;

        @ManyToOne
        Author author;

        BigDecimal price;
    }

    @Entity(name = "Novel")
    static class Novel extends Work {
        @Lob
        String body = "Long ago";

        @Lob
        byte[] cover = {1, 2};

        @JdbcTypeCode(SqlTypes.JSON)
        Map<String, Integer> ratings = Map.of("stars", 4);

        @Enumerated(EnumType.STRING)
        DayOfWeek day = DayOfWeek.MONDAY;

        String[] tags = {"a b"};
        UUID code = new UUID(1, 2);
        Instant written = Instant.parse("2024-01-02T03:04:05.678Z");
        LocalDateTime printed = LocalDateTime.parse("2024-03-31T02:30");
        LocalDate sold = LocalDate.parse("2024-05-06");
        LocalTime opens = LocalTime.NOON;
        Duration reading = Duration.ofMinutes(90);
        double weight = 0.5;
        boolean bound = true;

        List<Object> values() {
            return List.of(
                    body,
                    Arrays.toString(cover),
                    ratings,
                    day,
                    List.of(tags),
                    code,
                    written,
                    printed,
                    sold,
                    opens,
                    reading,
                    weight,
                    bound);
        }
    }

    private static final Sql DATABASE = Sql.newDatabase();
    private static SessionFactory factory;

    private static SessionFactory open(String url, String action) {
        return new Configuration()
                .addAnnotatedClass(Author.class)
                .addAnnotatedClass(Work.class)
                .addAnnotatedClass(Novel.class)
                .setProperty("hibernate.connection.url", url)
                .setProperty("hibernate.hbm2ddl.auto", action)
                .setProperty("hibernate.hbm2ddl.halt_on_error", "true")
                .setProperty("hibernate.jdbc.batch_size", "20")
                .buildSessionFactory();
    }

    @BeforeAll
    static void create() {
        factory = open(DATABASE.url(), "create");
    }

    @AfterAll
    static void close() {
        factory.close();
    }

    private static Author saved(String name, int novels) {
        Author author = new Author();
        author.name = name;
        author.aliases.add("anonymous");
        for (int i = 0; i < novels; i++) {
            Novel novel = new Novel();
            novel.author = author;
            novel.price = BigDecimal.valueOf(i);
            author.works.add(novel);
        }
        factory.inTransaction(session -> session.persist(author));
        return author;
    }

    @Test
    void validatesAndUpdatesTheSchema() {
        Sql other = Sql.newDatabase();
        open(other.url(), "update").close();
        open(other.url(), "validate").close();
        other.template().execute("ALTER TABLE novel DROP weight");
        assertThrows(PersistenceException.class, () -> open(other.url(), "validate"));
        open(other.url(), "update").close();
        open(other.url(), "validate").close();
        open(other.url(), "create-drop").close();
        assertEquals(List.of(), other.tables());
    }

    @Test
    void readsBackEveryKindOfValue() {
        Long id = saved("values", 1).id;
        factory.inTransaction(session -> {
            Author author = session.find(Author.class, id);
            assertEquals(Set.of("anonymous"), author.aliases);
            assertEquals(new Novel().values(), ((Novel) author.works.get(0)).values());
        });
    }

    @Test
    void pagesAndChangesInBulk() {
        saved("bulk", 30);
        factory.inTransaction(session -> {
            List<Work> page = session.createSelectionQuery(
                            "from Work w join fetch w.author a where a.name like :name order by w.price", Work.class)
                    .setParameter("name", "bu%")
                    .setFirstResult(10)
                    .setMaxResults(3)
                    .list();
            assertEquals(
                    List.of(10, 11, 12),
                    page.stream().map(work -> work.price.intValue()).toList());
            assertEquals(
                    30,
                    session.createMutationQuery(
                                    "update Novel n set n.price = n.price + 1, n.weight = 2 where n.author.name = 'bulk'")
                            .executeUpdate());
            assertEquals(
                    5,
                    session.createMutationQuery("delete Work w where w.price > 25 and w.author.name = 'bulk'")
                            .executeUpdate());
        });
    }

    @Test
    void locksBothWays() {
        Author stale = saved("locked", 0);
        factory.inTransaction(session -> {
            session.find(Author.class, stale.id, LockModeType.PESSIMISTIC_WRITE).name = "changed";
            assertThrows(
                    PersistenceException.class,
                    () -> factory.inTransaction(other -> other.find(
                            Author.class,
                            stale.id,
                            LockModeType.PESSIMISTIC_WRITE,
                            Map.of("jakarta.persistence.lock.timeout", 0))));
        });
        assertThrows(OptimisticLockException.class, () -> factory.inTransaction(session -> session.merge(stale)));
    }

    @Test
    void namesAViolatedConstraint() {
        saved("twice", 0);
        assertEquals(
                "author_name_key",
                assertThrows(ConstraintViolationException.class, () -> saved("twice", 0))
                        .getConstraintName());
    }
}
