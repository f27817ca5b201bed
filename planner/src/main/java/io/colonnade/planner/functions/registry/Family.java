package io.colonnade.planner.functions.registry;

import io.colonnade.planner.functions.Declarations;
import io.colonnade.planner.functions.aggregate.BasicAggregate;
import io.colonnade.planner.functions.aggregate.Gathering;
import io.colonnade.planner.functions.aggregate.Statistics;
import io.colonnade.planner.functions.array.ArrayFunctions;
import io.colonnade.planner.functions.format.FormatFunctions;
import io.colonnade.planner.functions.json.JsonFunctions;
import io.colonnade.planner.functions.number.MathFunctions;
import io.colonnade.planner.functions.system.CatalogFunctions;
import io.colonnade.planner.functions.system.GenericFunctions;
import io.colonnade.planner.functions.system.SessionFunctions;
import io.colonnade.planner.functions.text.EncodingFunctions;
import io.colonnade.planner.functions.text.RegexFunctions;
import io.colonnade.planner.functions.text.TextFunctions;
import io.colonnade.planner.functions.time.Series;
import io.colonnade.planner.functions.time.TimeFunctions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The groups of declarations, the most used first. A name is declared in one family only. */
enum Family {
    BASIC_AGGREGATES("Basic aggregates"),
    OPERATORS("Operators"),
    SESSION("Sequences, settings and locks"),
    TEXT("Text"),
    TIME("Dates and times"),
    SERIES("Series"),
    GENERIC("Any type"),
    MATHEMATICS("Mathematics"),
    ARRAYS("Arrays"),
    GATHERING("Gathering aggregates"),
    STATISTICS("Statistics"),
    REGULAR_EXPRESSIONS("Regular expressions"),
    ENCODINGS("Quoting, encoding and hashing"),
    FORMATTING("Formatting"),
    CATALOG("The catalog"),
    JSON("JSON");

    final String title;

    Family(String title) {
        this.title = title;
    }
    /** The family's entry for a name, or all its entries if that is null. */
    List<Declarations.Entry> entries(@Nullable String name) {
        Declarations f = new Declarations(name);
        switch (this) {
            case BASIC_AGGREGATES -> BasicAggregate.declare(f);
            case OPERATORS -> Operators.declare(f);
            case SESSION -> SessionFunctions.declare(f);
            case TEXT -> TextFunctions.declare(f);
            case TIME -> TimeFunctions.declare(f);
            case SERIES -> Series.declare(f);
            case GENERIC -> GenericFunctions.declare(f);
            case MATHEMATICS -> MathFunctions.declare(f);
            case ARRAYS -> ArrayFunctions.declare(f);
            case GATHERING -> Gathering.declare(f);
            case STATISTICS -> Statistics.declare(f);
            case REGULAR_EXPRESSIONS -> RegexFunctions.declare(f);
            case ENCODINGS -> EncodingFunctions.declare(f);
            case FORMATTING -> FormatFunctions.declare(f);
            case CATALOG -> CatalogFunctions.declare(f);
            case JSON -> JsonFunctions.declare(f);
        }
        return f.entries();
    }
}
