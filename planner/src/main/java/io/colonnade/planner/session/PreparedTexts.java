package io.colonnade.planner.session;

import io.colonnade.planner.parse.Parser;
import io.colonnade.resource.SoftCache;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's recent texts, so that preparing one again finds its plan at once. */
final class PreparedTexts {
    private static final int MOST_TEXTS = 512;
    private static final int LONGEST_TEXT = 8192;

    private final SoftCache<String, Prepared> texts = new SoftCache<>(false);

    @Nullable
    Prepared find(String sql, @Nullable List<String> keyColumns) {
        Prepared known = sql.length() > LONGEST_TEXT ? null : texts.entries().get(sql);
        return known != null && known.returnsKeys(keyColumns) ? known : null;
    }

    Prepared parse(String sql, @Nullable List<String> keyColumns) {
        Prepared text = new Prepared(Parser.parse(sql), keyColumns);
        // A text with literals and no parameters seldom comes again, and finds its plan through its shape.
        if (text.parts.length == 1
                && sql.length() <= LONGEST_TEXT
                && (text.parameterCount() > 0
                        || text.parts[0].statement.literals().size() == 0)) {
            if (texts.entries().size() >= MOST_TEXTS) {
                texts.clear();
            }
            texts.entries().put(sql, text);
        }
        return text;
    }

    void clear() {
        texts.clear();
    }
}
