package io.colonnade.frameworks;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.multiset;
import static org.jooq.impl.DSL.select;
import static org.jooq.impl.DSL.table;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Options;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.mapping.Environment;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSession;
import org.apache.ibatis.session.SqlSessionFactoryBuilder;
import org.apache.ibatis.transaction.jdbc.JdbcTransactionFactory;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.SQLDialect;
import org.jooq.impl.DSL;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.data.annotation.Id;
import org.springframework.data.jdbc.core.dialect.DialectResolver;
import org.springframework.data.jdbc.core.dialect.JdbcPostgresDialect;
import org.springframework.data.jdbc.repository.config.AbstractJdbcConfiguration;
import org.springframework.data.jdbc.repository.config.EnableJdbcRepositories;
import org.springframework.data.repository.ListCrudRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcTemplate;
import org.springframework.jdbc.core.simple.SimpleJdbcInsert;
import org.springframework.jdbc.support.JdbcTransactionManager;
import schemacrawler.schema.Table;
import schemacrawler.schemacrawler.LoadOptionsBuilder;
import schemacrawler.schemacrawler.SchemaCrawlerOptions;
import schemacrawler.schemacrawler.SchemaCrawlerOptionsBuilder;
import schemacrawler.schemacrawler.SchemaInfoLevelBuilder;
import schemacrawler.tools.utility.SchemaCrawlerUtility;
import sqlline.SqlLine;
import us.fatehi.utility.datasource.DatabaseConnectionSources;

/** The libraries that need no adapter, or hardly one. */
class LibrariesTest {
    private final Sql database = Sql.newDatabase();
    private final JdbcTemplate template = database.template();

    interface Items {
        @Insert("INSERT INTO item (name, added) VALUES (#{name}, #{added})")
        @Options(useGeneratedKeys = true, keyProperty = "id", keyColumn = "id")
        void add(Map<String, Object> item);

        @Select("SELECT added FROM item WHERE id = #{id}")
        LocalDate added(int id);
    }

    @BeforeEach
    void create() {
        template.execute(
                "CREATE TABLE item (id serial PRIMARY KEY, name text UNIQUE, added date); INSERT INTO item (name) VALUES ('lamp')");
    }

    @Test
    void springJdbc() {
        assertEquals(
                2,
                new SimpleJdbcInsert(template)
                        .withTableName("item")
                        .usingGeneratedKeyColumns("id")
                        .executeAndReturnKey(Map.of("name", "desk"))
                        .intValue());
        template.batchUpdate(
                "INSERT INTO item (name, added) VALUES (?, ?)",
                List.of(new Object[] {"chair", null}, new Object[] {null, LocalDate.EPOCH}));
        assertThrows(DuplicateKeyException.class, () -> template.update("INSERT INTO item (name) VALUES (?)", "lamp"));
        assertTrue(template.queryForRowSet("SELECT * FROM item WHERE added IS NOT NULL")
                .next());
        assertEquals(4, template.queryForObject("SELECT count(*) FROM item", Integer.class));
    }

    @Test
    void springDataJdbcGetsTheDialectOnlyForColonnade() {
        assertSame(JdbcPostgresDialect.INSTANCE, DialectResolver.getDialect(template));
        assertNotEquals(JdbcPostgresDialect.INSTANCE, DialectResolver.getDialect(new Sql("jdbc:h2:mem:").template()));
    }

    record Item(@Id Integer id, String name, LocalDate added) {}

    interface ItemRepository extends ListCrudRepository<Item, Integer> {}

    @EnableJdbcRepositories(
            considerNestedRepositories = true,
            includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = ItemRepository.class))
    @org.springframework.context.annotation.Configuration
    static class Repositories extends AbstractJdbcConfiguration {}

    @Test
    void springDataJdbc() {
        try (AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext()) {
            context.registerBean(NamedParameterJdbcTemplate.class, () -> new NamedParameterJdbcTemplate(template));
            context.registerBean(
                    "transactionManager",
                    JdbcTransactionManager.class,
                    () -> new JdbcTransactionManager(template.getDataSource()));
            context.register(Repositories.class);
            context.refresh();
            ItemRepository items = context.getBean(ItemRepository.class);
            assertEquals(2, items.save(new Item(null, "desk", LocalDate.EPOCH)).id());
            items.deleteById(1);
            assertEquals(List.of(new Item(2, "desk", LocalDate.EPOCH)), items.findAll());
        }
    }

    @Test
    void schemaCrawler() {
        template.execute("CREATE TABLE part (item integer REFERENCES item)");
        SchemaCrawlerOptions options = SchemaCrawlerOptionsBuilder.newSchemaCrawlerOptions()
                .withLoadOptions(LoadOptionsBuilder.builder()
                        .withSchemaInfoLevel(SchemaInfoLevelBuilder.maximum())
                        .toOptions());
        Table item = SchemaCrawlerUtility.getCatalog(
                        DatabaseConnectionSources.fromDataSource(template.getDataSource()), options)
                .getTables()
                .stream()
                .filter(table -> table.getName().equals("item"))
                .findFirst()
                .orElseThrow();
        assertEquals(
                List.of(3, 2, 1),
                List.of(
                        item.getColumns().size(),
                        item.getIndexes().size(),
                        item.getExportedForeignKeys().size()));
    }

    @Test
    void jooq() {
        DSLContext sql = DSL.using(template.getDataSource(), SQLDialect.POSTGRES);
        Field<Integer> id = field("id", Integer.class);
        Field<String> name = field("name", String.class);
        Field<LocalDate> added = field("added", LocalDate.class);
        assertEquals(
                1,
                sql.insertInto(table("item"), name, added)
                        .values("lamp", LocalDate.EPOCH)
                        .onConflict(name)
                        .doUpdate()
                        .set(added, LocalDate.EPOCH)
                        .returningResult(id)
                        .fetchSingle()
                        .value1());
        assertEquals(
                LocalDate.of(1970, 1, 3),
                sql.select(added.plus(2))
                        .from("item")
                        .where(name.containsIgnoreCase("AM"))
                        .fetchSingle()
                        .value1());
        assertEquals(
                List.of("lamp"),
                sql.select(multiset(select(name, added).from("item")))
                        .fetchSingle()
                        .value1()
                        .getValues(name));
        assertEquals(
                "item_pkey",
                sql.meta()
                        .filterSchemas(schema -> schema.getName().equals("public"))
                        .getTables("item")
                        .get(0)
                        .getPrimaryKey()
                        .getName());
    }

    @Test
    void myBatis() {
        Configuration configuration =
                new Configuration(new Environment("test", new JdbcTransactionFactory(), template.getDataSource()));
        configuration.addMapper(Items.class);
        try (SqlSession session =
                new SqlSessionFactoryBuilder().build(configuration).openSession()) {
            Map<String, Object> item = new HashMap<>(Map.of("added", LocalDate.EPOCH));
            session.getMapper(Items.class).add(item);
            assertEquals(LocalDate.EPOCH, session.getMapper(Items.class).added((Integer) item.get("id")));
        }
    }

    @Test
    void sqlLine() throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SqlLine shell = new SqlLine();
        shell.setOutputStream(out);
        shell.setErrorStream(out);
        SqlLine.Status status = shell.begin(
                new String[] {
                    "-u",
                    database.url(),
                    "-n",
                    "",
                    "-p",
                    "",
                    "--outputformat=csv",
                    "-e",
                    "!primarykeys item",
                    "-e",
                    "!dbinfo",
                    "-e",
                    "SELECT * FROM item"
                },
                InputStream.nullInputStream(),
                false);
        String printed = out.toString(StandardCharsets.UTF_8);
        assertEquals(SqlLine.Status.OK, status, printed);
        assertTrue(
                printed.contains("'item_pkey'") && printed.contains("'1','lamp'") && !printed.contains("Error"),
                printed);
    }
}
