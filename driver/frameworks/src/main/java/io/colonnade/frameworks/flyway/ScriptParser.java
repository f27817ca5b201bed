package io.colonnade.frameworks.flyway;

import java.io.IOException;
import org.flywaydb.core.api.configuration.Configuration;
import org.flywaydb.core.internal.parser.Parser;
import org.flywaydb.core.internal.parser.ParserContext;
import org.flywaydb.core.internal.parser.ParsingContext;
import org.flywaydb.core.internal.parser.PeekingReader;
import org.flywaydb.core.internal.parser.Token;
import org.flywaydb.core.internal.parser.TokenType;

/** Adds dollar quotes and escape strings to the way in which Flyway cuts a script into statements. */
final class ScriptParser extends Parser {
    private static final int LOOK_AHEAD = 3;

    ScriptParser(Configuration configuration, ParsingContext context) {
        super(configuration, context, LOOK_AHEAD);
    }

    @Override
    protected boolean isAlternativeStringLiteral(String ahead) {
        return (ahead.startsWith("$") && ahead.length() > 1 && !Character.isDigit(ahead.charAt(1)))
                || ahead.regionMatches(true, 0, "E'", 0, 2);
    }

    @Override
    protected Token handleAlternativeStringLiteral(
            PeekingReader reader, ParserContext context, int position, int line, int column) throws IOException {
        if (reader.read() == '$') {
            String quote = "$" + reader.readUntilIncluding('$');
            reader.swallowUntilExcluding(quote);
            reader.swallow(quote.length());
        } else {
            reader.swallow();
            reader.swallowUntilIncludingWithEscape('\'', true, '\\');
        }
        return new Token(TokenType.STRING, position, line, column, null, null, context.getParensDepth());
    }
}
