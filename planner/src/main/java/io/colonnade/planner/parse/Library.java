package io.colonnade.planner.parse;

import net.sf.jsqlparser.parser.AbstractJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.CCJSqlParserTokenManager;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.feature.Feature;
import net.sf.jsqlparser.parser.feature.FeatureConfiguration;
import net.sf.jsqlparser.statement.select.Select;

/** Runs JSqlParser on a {@link Feed} instead of on text. */
final class Library extends CCJSqlParser {
    private static final FeatureConfiguration CONFIGURATION = new FeatureConfiguration()
            .setValue(Feature.dialect, AbstractJSqlParser.Dialect.POSTGRESQL.name())
            .setValue(Feature.allowComplexParsing, true);

    private Library(Feed feed) {
        super(new FeedManager(feed));
    }

    static Select parse(Feed feed, Tokens tokens) {
        Library library = new Library(feed);
        try {
            Select select = library.Select();
            Token rest = library.getToken(1);
            if (rest.kind != CCJSqlParserConstants.EOF) {
                throw tokens.syntaxError(rest.beginColumn);
            }
            return select;
        } catch (ParseException e) {
            throw tokens.syntaxError(library.getToken(1).beginColumn);
        }
    }

    @Override
    public FeatureConfiguration getConfiguration() {
        return CONFIGURATION;
    }

    private static final class FeedManager extends CCJSqlParserTokenManager {
        private final Feed feed;
        private int next;

        FeedManager(Feed feed) {
            super(null);
            this.feed = feed;
        }

        @Override
        public Token getNextToken() {
            return feed.token(next++);
        }
    }
}
