package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.TokenList;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Definition;
import io.colonnade.planner.syntax.Fragment;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.ParsedStatement;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement of a script. Few callers ask where its tokens are, so it finds them again on demand. */
final class TextStatement implements ParsedStatement {
    private final Shape shape;
    private final Literals literals;
    private final String script;
    private final int from;
    private final int to;
    private @Nullable TokenList tokens;

    TextStatement(Shape shape, Literals literals, String script, int from, int to) {
        this.shape = shape;
        this.literals = literals;
        this.script = script;
        this.from = from;
        this.to = to;
    }

    @Override
    public Command command() {
        return shape.command;
    }

    @Override
    public Literals literals() {
        return literals;
    }

    @Override
    public int parameterCount() {
        return shape.parameterCount;
    }

    @Override
    public List<Name> databases() {
        return shape.databases;
    }

    @Override
    public String text() {
        return script.substring(from, to);
    }

    @Override
    public int offsetOf(int token) {
        return tokens().startOf(token);
    }

    @Override
    public <T> Definition<T> keep(Fragment<T> fragment) {
        String text = script.substring(offsetOf(fragment.first()), tokens().endOf(fragment.last()));
        return new Definition<>(fragment.tree(), literals, text);
    }

    private TokenList tokens() {
        if (tokens == null) {
            tokens = new TokenList(script, from);
        }
        return tokens;
    }
}
