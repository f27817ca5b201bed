package io.colonnade.planner.parse;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.resource.Cancellation;
import java.util.concurrent.atomic.AtomicReference;
import net.sf.jsqlparser.parser.AbstractJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserTokenManager;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.feature.Feature;
import net.sf.jsqlparser.parser.feature.FeatureConfiguration;
import net.sf.jsqlparser.statement.select.Select;
import org.jspecify.annotations.Nullable;

/** Runs JSqlParser on a {@link Feed} instead of on text. */
final class Library extends CCJSqlParser {
    private static final FeatureConfiguration CONFIGURATION = new FeatureConfiguration()
            .setValue(Feature.dialect, AbstractJSqlParser.Dialect.POSTGRESQL.name())
            .setValue(Feature.allowComplexParsing, true);

    /** Making a token manager costs a sixth of a short parse. */
    private static final AtomicReference<@Nullable FeedManager> SPARE = new AtomicReference<>();

    private Library(FeedManager manager) {
        super(manager);
    }

    static Select parse(Feed feed, Tokens tokens) {
        FeedManager spare = SPARE.getAndSet(null);
        FeedManager manager = spare == null ? new FeedManager() : spare;
        manager.start(feed);
        Library library = new Library(manager);
        try {
            Select select = library.Select();
            Token rest = library.getToken(1);
            if (rest.kind != CCJSqlParserConstants.EOF) {
                throw tokens.syntaxError(rest.beginColumn);
            }
            return select;
        } catch (ParseException e) {
            throw tokens.syntaxError(library.getToken(1).beginColumn);
        } finally {
            manager.start(null);
            SPARE.set(manager);
        }
    }

    /** The library asks at every step, also while it looks ahead, when it takes no new tokens. */
    @Override
    public FeatureConfiguration getConfiguration() {
        Cancellation.poll();
        return CONFIGURATION;
    }

    private static final class FeedManager extends CCJSqlParserTokenManager {
        private @Nullable Feed feed;
        private int next;

        FeedManager() {
            super(null);
        }

        void start(@Nullable Feed tokens) {
            feed = tokens;
            next = 0;
        }

        @Override
        public Token getNextToken() {
            return requireNonNull(feed).token(next++);
        }
    }
}
