package io.colonnade.planner.transfer;

import static java.util.Objects.requireNonNull;

import io.colonnade.error.SqlError;
import io.colonnade.error.SqlState;
import io.colonnade.planner.files.DataFile;
import io.colonnade.planner.files.FileFolder;
import io.colonnade.planner.files.FileFormat;
import io.colonnade.planner.files.FileOptions;
import io.colonnade.planner.files.FileTable;
import io.colonnade.planner.files.NewFile;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Expression;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.resource.Cancellation;
import io.colonnade.resource.SoftCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The files that one session may use. It remembers the columns of those that it has read and that have not changed. */
public final class FileAccess {
    public static final String FUNCTION_PREFIX = "read_";
    private static final int MOST_REMEMBERED = 256;

    private final @Nullable FileFolder readable;
    private final @Nullable FileFolder writable;
    private final Cancellation cancellation;
    private final SoftCache<List<Object>, FileTable> tables = new SoftCache<>(false);

    public FileAccess(@Nullable FileFolder readable, @Nullable FileFolder writable, Cancellation cancellation) {
        this.readable = readable;
        this.writable = writable;
        this.cancellation = cancellation;
    }

    /** The table of a call such as {@code read_csv('a.csv', skip => 2)}; null if the function reads no files. */
    public @Nullable FileTable called(Expression.Call call, Literals literals) {
        String function = call.name().name();
        String format = function.substring(FUNCTION_PREFIX.length());
        if (!format.equals("file") && !FileFormats.exists(format)) {
            return null;
        } else if (call.arguments().isEmpty() || call.arguments().get(0) instanceof Expression.Named) {
            throw new SqlError(
                    SqlState.UNDEFINED_FUNCTION, function + " needs the name of a file as its first argument");
        }
        String name = constant(call.arguments().get(0), literals);
        List<Command.Option> options = new ArrayList<>();
        for (Expression argument : call.arguments().subList(1, call.arguments().size())) {
            if (argument instanceof Expression.Named named) {
                options.add(
                        new Command.Option(named.name(), constant(named.value(), literals), List.of(), named.token()));
            } else if (argument instanceof Expression.Operator equals
                    && equals.symbol().equals("=")
                    && equals.left() instanceof Expression.Reference key) {
                options.add(new Command.Option(key.name(), constant(equals.right(), literals), List.of(), key.token()));
            } else {
                throw new SqlError(SqlState.SYNTAX_ERROR, "the options of " + function + " are written name => value")
                        .at(argument.token());
            }
        }
        return open(name, find(name), format.equals("file") ? null : format, options);
    }

    List<DataFile> find(String name) {
        if (readable == null) {
            throw FileFolder.notAllowed("read");
        }
        return readable.find(name);
    }

    NewFile create(String name, boolean overwrite) {
        if (writable == null) {
            throw FileFolder.notAllowed("write");
        }
        return writable.create(name, overwrite);
    }

    /** Without a format, the files' names tell it. */
    FileTable open(String name, List<DataFile> files, @Nullable String givenFormat, List<Command.Option> given) {
        String format = givenFormat == null ? formatOf(files) : givenFormat;
        List<Object> key = new ArrayList<>(List.of(name, format));
        given.forEach(option -> key.add(option.name() + "=" + option.value()));
        // What is never equal to another keeps a file that may still be changing from being found again.
        files.forEach(
                file -> key.add(List.of(file.name(), Objects.requireNonNullElseGet(file.identity(), Object::new))));
        Map<List<Object>, FileTable> remembered = tables.entries();
        FileTable table = remembered.get(key);
        if (table == null) {
            FileOptions options = new FileOptions(given);
            boolean withFileName = options.flag("filename", false);
            FileFormat reader = FileFormats.named(format);
            table = new FileUnion(
                    name, DataFile.guarded(name, () -> reader.open(files, options, cancellation)), withFileName);
            if (remembered.size() == MOST_REMEMBERED) {
                remembered.clear();
            }
            if (reader.isWorthRemembering()) {
                remembered.put(key, table);
            }
        }
        return table;
    }

    private static String formatOf(List<DataFile> files) {
        String format = FileFormats.ofFile(files.get(0).name());
        for (DataFile file : files) {
            if (format == null || !format.equals(FileFormats.ofFile(file.name()))) {
                throw new SqlError(
                                SqlState.WRONG_OBJECT_TYPE,
                                "the name \"" + file.name() + "\" does not tell "
                                        + (format == null
                                                ? "the file's format"
                                                : "that it is " + format + " like the others"))
                        .withHint("Name the format with read_csv, read_parquet or read_arrow.");
            }
        }
        return requireNonNull(format);
    }

    private static String constant(Expression argument, Literals literals) {
        if (argument instanceof Expression.Literal literal) {
            return (literal.negated() ? "-" : "") + literals.text(literal.slot());
        } else if (argument instanceof Expression.Bool truth) {
            return Boolean.toString(truth.value());
        }
        throw SqlError.unsupported("a file's name or option that is not a literal")
                .withHint("A file's columns must be known when the statement is prepared.")
                .at(argument.token());
    }
}
