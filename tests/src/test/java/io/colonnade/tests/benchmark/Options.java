package io.colonnade.tests.benchmark;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A benchmark's command line: {@code --name=value} options, {@code --name} switches, and plain words. */
public final class Options {
    private final Map<String, String> named = new HashMap<>();
    private final List<String> words = new ArrayList<>();

    public Options(String[] arguments, String... known) {
        for (String argument : arguments) {
            if (!argument.startsWith("--")) {
                words.add(argument);
                continue;
            }
            String[] parts = argument.substring(2).split("=", 2);
            if (!List.of(known).contains(parts[0])) {
                throw new IllegalArgumentException(
                        "Unknown option " + argument + "; the options are " + List.of(known));
            }
            named.put(parts[0], parts.length > 1 ? parts[1] : "");
        }
    }

    public String word(int index, String absent) {
        return index < words.size() ? words.get(index) : absent;
    }

    public boolean has(String name) {
        return named.containsKey(name);
    }

    public String text(String name, String absent) {
        return named.getOrDefault(name, absent);
    }

    public int number(String name, int absent) {
        return has(name) ? Integer.parseInt(named.get(name)) : absent;
    }
}
