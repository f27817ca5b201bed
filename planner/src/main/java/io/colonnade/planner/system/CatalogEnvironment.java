package io.colonnade.planner.system;

import io.colonnade.planner.catalog.EnumDefinition;
import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.functions.Environment;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the system views need from the session that reads them. */
public interface CatalogEnvironment extends Environment {
    Namespace namespace();
    /**
     * The names of the only relations that the running query asks about, if that is known. The views then list just
     * those and their partners in foreign keys, so that describing each of many tables in turn stays quick.
     */
    @Nullable
    Predicate<String> describedNames();
    /** The settings that change answers, and those that have been set. */
    Set<String> settingNames();

    @Override
    default String relationName(long id) {
        return new Inventory(this).relationName(id);
    }

    @Override
    default @Nullable SqlType type(long id) {
        List<SqlType> elements = new ArrayList<>(Types.builtIn());
        new Inventory(this).all(EnumDefinition.class).forEach(own -> elements.add(own.type()));
        return elements.stream()
                .flatMap(type -> Stream.of(type, Types.arrayOf(type)))
                .filter(type -> type.oid() == id)
                .findFirst()
                .orElse(null);
    }

    @Override
    default @Nullable String comment(long id, int column) {
        return namespace().catalog().comment((int) id, column - 1);
    }
}
