package io.colonnade.shell;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Stack;
import picocli.CommandLine;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** What the command line asks for. */
final class Arguments {
    private final CommandLine.ParseResult parsed;
    private final List<Given> inputs = new ArrayList<>();
    private String url = "jdbc:colonnade:mem:";

    /** The name of a script, or SQL itself. */
    private record Given(String text, boolean isSql) {}

    Arguments(List<String> arguments) {
        CommandSpec spec = CommandSpec.create().name("colonnade");
        spec.usageMessage()
                .customSynopsis("colonnade [OPTIONS] [jdbc:colonnade:URL] [SCRIPT | -c SQL]...")
                .description(
                        "Runs each script and command in turn, and stops at the first error. With neither, it prompts or reads standard input.",
                        "Without a URL, the database is in memory and ends with the shell.",
                        "The URL jdbc:colonnade:file:PATH keeps it in a file.");
        spec.addOption(OptionSpec.builder("-c", "--command")
                .paramLabel("SQL")
                .type(List.class)
                .parameterConsumer(this::take)
                .description("Runs SQL, or a backslash command such as \\d.")
                .build());
        spec.addOption(OptionSpec.builder("--format")
                .paramLabel("FORMAT")
                .type(Format.class)
                .description("Prints results as table (the default), csv or json.")
                .build());
        spec.addOption(OptionSpec.builder("--csv")
                .description("Short for --format csv.")
                .build());
        spec.addOption(OptionSpec.builder("--json")
                .description("Short for --format json.")
                .build());
        spec.addOption(OptionSpec.builder("--timing")
                .description("Says how long each statement took.")
                .build());
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Shows this help.")
                .build());
        spec.addPositional(PositionalParamSpec.builder()
                .index("0..*")
                .type(List.class)
                .parameterConsumer(this::take)
                .hidden(true)
                .build());
        parsed = new CommandLine(spec)
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(arguments.toArray(new String[0]));
    }

    /** Returns whether help was asked for. */
    boolean printHelp(PrintWriter out) {
        if (parsed.isUsageHelpRequested()) {
            parsed.commandSpec().commandLine().usage(out);
        }
        return parsed.isUsageHelpRequested();
    }

    String url() {
        return url;
    }

    Format format() {
        return parsed.matchedOptionValue(
                "--format",
                parsed.hasMatchedOption("--csv")
                        ? Format.CSV
                        : parsed.hasMatchedOption("--json") ? Format.JSON : Format.TABLE);
    }

    boolean timing() {
        return parsed.hasMatchedOption("--timing");
    }

    /** All are read before any runs, so that a misspelt name changes nothing. */
    List<Script> scripts() throws IOException {
        List<Script> scripts = new ArrayList<>();
        for (Given input : inputs) {
            scripts.add(input.isSql ? new Script("-c", input.text) : Script.read(input.text));
        }
        return scripts;
    }

    // Scripts and commands share one list, since their order matters.
    @SuppressWarnings("JdkObsolete")
    private void take(Stack<String> rest, ArgSpec argument, CommandSpec command) {
        if (rest.isEmpty()) {
            throw new CommandLine.ParameterException(command.commandLine(), "Missing SQL after -c");
        }
        String text = rest.pop();
        if (argument.isPositional() && text.startsWith("jdbc:")) {
            url = text;
        } else {
            inputs.add(new Given(text, argument.isOption()));
        }
    }
}
