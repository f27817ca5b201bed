package io.colonnade.planner.catalog;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.types.time.TimeContext;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the {@link Sources} of a new view or stored expression while it is first bound. */
public final class SourceLog {
    private final Map<String, Sources.Source> objects = new HashMap<>();
    private final Set<Integer> keys = new HashSet<>();
    private final Map<Integer, Set<Integer>> columnsRead = new HashMap<>();
    private Sources.@Nullable Moment moment;

    public Sources sources(List<String> outputNames) {
        return new Sources(objects, keys, outputNames, moment);
    }

    /** As {@link ViewDefinition#columnsRead}. */
    public Map<Integer, Set<Integer>> columnsRead() {
        return columnsRead;
    }

    public void noteColumn(TableDefinition table, int ordinal) {
        columnsRead.putIfAbsent(table.id(), new HashSet<>());
        requireNonNull(columnsRead.get(table.id())).add(ordinal);
    }

    public void noteKey(IndexDefinition key) {
        keys.add(key.id());
    }

    void noteName(String written, SchemaObject found) {
        objects.put(written, Sources.Source.of(found));
    }

    /** The session's time, which is noted only if a literal asks for it: loading the zone rules is slow. */
    TimeContext watching(TimeContext session) {
        return new TimeContext() {
            @Override
            public ZoneId timeZone() {
                return noted().timeZone();
            }

            @Override
            public long transactionTime() {
                return noted().transactionTime();
            }

            private TimeContext noted() {
                if (moment == null) {
                    moment = new Sources.Moment(session.timeZone(), session.transactionTime());
                }
                return moment;
            }
        };
    }
}
