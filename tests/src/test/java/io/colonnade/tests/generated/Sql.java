package io.colonnade.tests.generated;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A piece of a generated query, which knows the simpler pieces that could stand in its place. */
record Sql(Sort sort, String template, List<Sql> parts) {
    /** What may stand in a place, and the simplest thing that can. */
    enum Sort {
        INTEGER("1"),
        DECIMAL("1.5"),
        FLOAT("0.5::float8"),
        TEXT("'a'::text"),
        BOOLEAN("true"),
        DATE("date '2020-01-01'"),
        OPTIONAL(""),
        FROM(null),
        QUERY(null),
        OTHER(null);

        static final List<Sort> VALUES = List.of(INTEGER, DECIMAL, FLOAT, TEXT, BOOLEAN, DATE);

        private final String simplest;

        Sort(String simplest) {
            this.simplest = simplest;
        }
    }

    /** Each $ in the template is the next part. */
    static Sql of(Sort sort, String template, Sql... parts) {
        return new Sql(sort, template, List.of(parts));
    }

    static Sql list(List<Sql> parts) {
        return new Sql(Sort.OTHER, String.join(", ", Collections.nCopies(parts.size(), "$")), parts);
    }

    /** This piece with one thing in it made simpler, the boldest changes first. */
    Stream<Sql> simplifications() {
        Stream<Sql> whole = Stream.concat(
                Stream.ofNullable(sort.simplest)
                        .filter(text -> !parts.isEmpty() || text.length() < template.length())
                        .map(text -> of(sort, text)),
                descendants().filter(part -> part.sort == sort && sort != Sort.OTHER));
        Stream<Sql> within = IntStream.range(0, parts.size())
                .boxed()
                .flatMap(index -> parts.get(index).simplifications().map(simpler -> with(index, simpler)));
        return Stream.concat(whole, within);
    }

    /** The same query with other integer literals, which a plan cached for the first one must not confuse. */
    Sql withOtherLiterals(Dice dice) {
        return sort == Sort.INTEGER && template.matches("\\d")
                ? of(sort, String.valueOf(dice.below(5)))
                : new Sql(
                        sort,
                        template,
                        parts.stream().map(part -> part.withOtherLiterals(dice)).toList());
    }

    private Stream<Sql> descendants() {
        return parts.stream().flatMap(part -> Stream.concat(Stream.of(part), part.descendants()));
    }

    private Sql with(int index, Sql part) {
        List<Sql> changed = new ArrayList<>(parts);
        changed.set(index, part);
        return new Sql(sort, template, changed);
    }

    @Override
    public String toString() {
        String[] between = template.split("\\$", -1);
        StringBuilder text = new StringBuilder(between[0]);
        for (int i = 1; i < between.length; i++) {
            text.append(parts.get(i - 1)).append(between[i]);
        }
        return text.toString();
    }
}
