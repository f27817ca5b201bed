package io.colonnade.frameworks.hibernate;

import org.hibernate.dialect.DatabaseVersion;
import org.hibernate.dialect.PostgreSQLDialect;
import org.hibernate.dialect.PostgreSQLDriverKind;
import org.hibernate.tool.schema.extract.internal.InformationExtractorJdbcDatabaseMetaDataImpl;
import org.hibernate.tool.schema.extract.spi.ExtractionContext;
import org.hibernate.tool.schema.extract.spi.InformationExtractor;
import org.hibernate.type.SqlTypes;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's dialect, without what needs that server's own driver, row addresses or large objects. */
public class ColonnadeDialect extends PostgreSQLDialect {
    public ColonnadeDialect() {
        super(DatabaseVersion.make(15), PostgreSQLDriverKind.OTHER);
    }

    @Override
    protected String columnType(int code) {
        return switch (code) {
            case SqlTypes.CLOB, SqlTypes.NCLOB -> "text";
            case SqlTypes.BLOB -> "bytea";
            default -> super.columnType(code);
        };
    }
    /** Without {@code ctid}, Hibernate joins on the primary key. */
    @Override
    public @Nullable String rowId(String name) {
        return null;
    }

    @Override
    public InformationExtractor getInformationExtractor(ExtractionContext context) {
        return new InformationExtractorJdbcDatabaseMetaDataImpl(context);
    }
}
