package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.catalog.FolderTable;
import io.colonnade.planner.files.FileFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The files directly in a folder, as the tables of a database. The folder is looked at anew for each statement. */
public final class FolderTables {
    private static final int FIRST_ID = 1 << 24;

    private final FileFolder folder;
    private final FileAccess access;
    private final Map<String, Integer> ids = new HashMap<>();

    public FolderTables(FileFolder folder, FileAccess access) {
        this.folder = folder;
        this.access = access;
    }

    /** A table is named after its file, without the ending unless another file would then have the same name. */
    public List<FolderTable> all() {
        List<String> files = folder.list().stream()
                .filter(file -> FileFormats.ofFile(file) != null)
                .toList();
        Map<String, Long> uses =
                files.stream().collect(Collectors.groupingBy(FileFormats::stem, Collectors.counting()));
        List<FolderTable> tables = new ArrayList<>();
        for (String file : files) {
            String stem = FileFormats.stem(file);
            ids.putIfAbsent(file, FIRST_ID + ids.size());
            tables.add(new FolderTable(
                    requireNonNull(ids.get(file)),
                    uses.getOrDefault(stem, 0L) == 1 ? stem : file,
                    () -> access.open(file, folder.find(file), null, List.of())));
        }
        return tables;
    }

    public @Nullable FolderTable find(String name) {
        List<FolderTable> tables = all();
        int place =
                FileUnion.placeOf(name, tables.stream().map(FolderTable::name).toList());
        return place < 0 ? null : tables.get(place);
    }
}
