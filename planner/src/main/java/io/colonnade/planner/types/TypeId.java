package io.colonnade.planner.types;

/** A type apart from its modifiers, with PostgreSQL's names and object ids for it. */
public enum TypeId {
    BOOLEAN("boolean", "bool", 16, 1000, Category.BOOLEAN),
    // Numbers stand in the order in which they convert implicitly.
    SMALLINT("smallint", "int2", 21, 1005, Category.NUMBER),
    INTEGER("integer", "int4", 23, 1007, Category.NUMBER),
    BIGINT("bigint", "int8", 20, 1016, Category.NUMBER),
    NUMERIC("numeric", "numeric", 1700, 1231, Category.NUMBER),
    REAL("real", "float4", 700, 1021, Category.NUMBER),
    DOUBLE("double precision", "float8", 701, 1022, Category.NUMBER),
    OID("oid", "oid", 26, 1028, Category.NUMBER),
    TEXT("text", "text", 25, 1009, Category.STRING),
    VARCHAR("character varying", "varchar", 1043, 1015, Category.STRING),
    CHAR("character", "bpchar", 1042, 1014, Category.STRING),
    BYTEA("bytea", "bytea", 17, 1001, Category.OTHER),
    DATE("date", "date", 1082, 1182, Category.DATETIME),
    TIMESTAMP("timestamp without time zone", "timestamp", 1114, 1115, Category.DATETIME),
    TIMESTAMPTZ("timestamp with time zone", "timestamptz", 1184, 1185, Category.DATETIME),
    TIME("time without time zone", "time", 1083, 1183, Category.DATETIME),
    INTERVAL("interval", "interval", 1186, 1187, Category.TIMESPAN),
    UUID("uuid", "uuid", 2950, 2951, Category.OTHER),
    JSON("json", "json", 114, 199, Category.OTHER),
    JSONB("jsonb", "jsonb", 3802, 3807, Category.OTHER),
    REGCLASS("regclass", "regclass", 2205, 2210, Category.NUMBER),
    ENUM("anyenum", "anyenum", 3500, 0, Category.ENUM),
    ARRAY("anyarray", "anyarray", 2277, 0, Category.ARRAY),
    RECORD("record", "record", 2249, 2287, Category.PSEUDO),
    VOID("void", "void", 2278, 0, Category.PSEUDO),
    UNKNOWN("unknown", "unknown", 705, 0, Category.UNKNOWN);
    /** The groups within which PostgreSQL looks for a common type. */
    public enum Category {
        BOOLEAN,
        NUMBER,
        STRING,
        DATETIME,
        TIMESPAN,
        ENUM,
        ARRAY,
        OTHER,
        PSEUDO,
        UNKNOWN
    }

    private final String sqlName;
    private final String catalogName;
    private final int oid;
    private final int arrayOid;
    private final Category category;

    TypeId(String sqlName, String catalogName, int oid, int arrayOid, Category category) {
        this.sqlName = sqlName;
        this.catalogName = catalogName;
        this.oid = oid;
        this.arrayOid = arrayOid;
        this.category = category;
    }

    public String sqlName() {
        return sqlName;
    }

    public String catalogName() {
        return catalogName;
    }

    public int oid() {
        return oid;
    }

    public int arrayOid() {
        return arrayOid;
    }

    public Category category() {
        return category;
    }
    /** Whether an ambiguous call or list leans towards this type of its category. */
    public boolean isPreferred() {
        return this == BOOLEAN
                || this == DOUBLE
                || this == OID
                || this == TEXT
                || this == TIMESTAMPTZ
                || this == INTERVAL;
    }

    public boolean isInteger() {
        return this == SMALLINT || this == INTEGER || this == BIGINT;
    }

    public boolean isFloat() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isExact() {
        return isInteger() || this == NUMERIC;
    }
    /** Whether arithmetic applies to it. */
    public boolean isNumber() {
        return isExact() || isFloat();
    }
}
