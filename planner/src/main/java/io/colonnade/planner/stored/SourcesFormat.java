package io.colonnade.planner.stored;

import io.colonnade.planner.catalog.Sources;
import io.colonnade.storage.file.ByteReader;
import io.colonnade.storage.file.ByteWriter;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** {@link Sources} are a list of entries. Those that are not objects have no written name, and kinds of their own. */
final class SourcesFormat {
    private static final String TABLE = "table";
    private static final String COLUMN = "column";
    private static final String KEY = "key";
    private static final String MOMENT = "moment";

    /** In place of a view's id, for a column of the definition itself. */
    private static final int OWN = 0;

    private record Entry(String written, Sources.Source source) {}

    private SourcesFormat() {}

    static void write(Sources sources, ByteWriter out) {
        List<Entry> entries = new ArrayList<>();
        Map<Integer, List<String>> viewColumns = new TreeMap<>(Map.of(OWN, sources.outputNames()));
        new TreeMap<>(sources.objects()).forEach((written, source) -> {
            entries.add(new Entry(written, source));
            if (!source.kind().equals(TABLE)) {
                viewColumns.put(source.id(), source.columnNames());
            }
        });
        viewColumns.forEach((id, names) -> names.forEach(name -> entries.add(note(COLUMN, id, "", name))));
        sources.keys().forEach(id -> entries.add(note(KEY, id, "", "")));
        Sources.Moment moment = sources.moment();
        if (moment != null) {
            entries.add(note(MOMENT, OWN, moment.timeZone().getId(), Long.toString(moment.transactionTime())));
        }
        Lists.write(entries, out, entry -> write(entry, out));
    }

    static Sources read(ByteReader in) {
        Map<String, Sources.Source> objects = new HashMap<>();
        Map<Integer, List<String>> viewColumns = new HashMap<>();
        Set<Integer> keys = new HashSet<>();
        Sources.Moment moment = null;
        for (Entry entry : Lists.read(in, () -> readEntry(in))) {
            Sources.Source source = entry.source;
            switch (source.kind()) {
                case COLUMN ->
                    viewColumns
                            .computeIfAbsent(source.id(), id -> new ArrayList<>())
                            .add(source.name());
                case KEY -> keys.add(source.id());
                case MOMENT -> moment = new Sources.Moment(ZoneId.of(source.schema()), Long.parseLong(source.name()));
                default -> objects.put(entry.written, source);
            }
        }
        objects.replaceAll(
                (written, source) -> source.withColumns(viewColumns.getOrDefault(source.id(), source.columnNames())));
        return new Sources(objects, keys, viewColumns.getOrDefault(OWN, List.of()), moment);
    }

    private static Entry note(String kind, int id, String first, String second) {
        return new Entry("", new Sources.Source(id, kind, first, second, List.of()));
    }

    private static void write(Entry entry, ByteWriter out) {
        Sources.Source source = entry.source;
        out.text(entry.written)
                .text(source.kind())
                .number(source.id())
                .text(source.schema())
                .text(source.name());
        if (source.kind().equals(TABLE)) {
            Lists.write(source.columnNames(), out, out::text);
        }
    }

    private static Entry readEntry(ByteReader in) {
        String written = in.text();
        String kind = in.text();
        return new Entry(
                written,
                new Sources.Source(
                        in.integer(),
                        kind,
                        in.text(),
                        in.text(),
                        kind.equals(TABLE) ? Lists.read(in, in::text) : List.of()));
    }
}
