package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.ConstraintSpec;
import io.colonnade.planner.syntax.Name;
import io.colonnade.planner.syntax.QualifiedName;
import io.colonnade.planner.syntax.SchemaCommand;
import io.colonnade.planner.syntax.SequenceOptions;
import io.colonnade.planner.syntax.TypeName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads ALTER statements. */
final class AlterReader {
    private static final List<String> TUNING = List.of(
            "set logged",
            "set unlogged",
            "set without oids",
            "set without cluster",
            "set tablespace pg_default",
            "replica identity full",
            "replica identity default",
            "replica identity nothing");

    private final Tokens tokens;
    private final TableReader parts;

    AlterReader(Tokens tokens) {
        this.tokens = tokens;
        this.parts = new TableReader(tokens);
    }

    SchemaCommand alter() {
        tokens.advance();
        SchemaCommand.ObjectKind kind = SchemaReader.objectKind(tokens, "ALTER ");
        boolean ifExists = ifExists();
        QualifiedName name = tokens.tableName();
        List<Alteration> actions = new ArrayList<>();
        do {
            actions.add(action(kind));
        } while (kind == SchemaCommand.ObjectKind.TABLE && tokens.accept(","));
        return new SchemaCommand.Alter(kind, name, ifExists, actions);
    }

    private boolean ifExists() {
        return tokens.accept("if", "exists");
    }

    private Name newName() {
        tokens.expect("to");
        return tokens.name();
    }

    private Alteration action(SchemaCommand.ObjectKind kind) {
        if (tokens.accept("rename", "to")) {
            return new Alteration.Rename(tokens.name());
        } else if (tokens.accept("set", "schema")) {
            return new Alteration.SetSchema(tokens.name());
        } else if (tokens.accept("owner", "to")) {
            tokens.label();
            return new Alteration.NoEffect(null);
        } else if ((kind == SchemaCommand.ObjectKind.TABLE || kind == SchemaCommand.ObjectKind.INDEX) && skipTuning()) {
            return new Alteration.NoEffect(null);
        } else if (tokens.at("disable", "trigger") || tokens.at("enable", "trigger")) {
            throw tokens.unsupported("switching triggers")
                    .withHint("SET session_replication_role = replica switches foreign keys off.");
        }
        Alteration action = switch (kind) {
            case TABLE, VIEW -> tableAction();
            case SEQUENCE -> sequenceAction();
            case TYPE -> enumAction();
            default -> null;
        };
        if (action == null) {
            tokens.refuse("ALTER " + kind + " ... ", """
                    add alter attach cluster depends detach disable drop enable force inherit no not of replica reset \
                    set update""");
            throw tokens.syntaxError();
        }
        return action;
    }

    private boolean skipTuning() {
        if (tokens.accept("cluster", "on") || tokens.accept("replica", "identity", "using", "index")) {
            tokens.name();
            return true;
        }
        for (String phrase : TUNING) {
            if (tokens.accept(phrase.split(" ", -1))) {
                return true;
            }
        }
        return skipOptions();
    }

    private boolean skipOptions() {
        if (!tokens.at("set", "(") && !tokens.at("reset", "(")) {
            return false;
        }
        tokens.advance();
        CommandReader.options(tokens);
        return true;
    }

    private @Nullable Alteration sequenceAction() {
        int first = tokens.position();
        SequenceOptions options = parts.sequenceOptions();
        return tokens.position() == first ? null : new Alteration.AlterSequence(options);
    }

    private @Nullable Alteration enumAction() {
        if (tokens.accept("rename", "value")) {
            String label = tokens.string();
            tokens.expect("to");
            return new Alteration.RenameLabel(label, tokens.string());
        } else if (!tokens.accept("add", "value")) {
            return null;
        }
        boolean ifNotExists = tokens.accept("if", "not", "exists");
        String label = tokens.string();
        boolean before = tokens.accept("before");
        return new Alteration.AddLabel(
                label, ifNotExists, before || tokens.accept("after") ? tokens.string() : null, before);
    }

    private @Nullable Alteration tableAction() {
        if (tokens.accept("add")) {
            return add();
        } else if (tokens.accept("drop", "constraint")) {
            boolean ifExists = ifExists();
            return new Alteration.DropConstraint(tokens.name(), ifExists, SchemaReader.cascade(tokens));
        } else if (tokens.accept("drop")) {
            tokens.accept("column");
            boolean ifExists = ifExists();
            return new Alteration.DropColumn(tokens.name(), ifExists, SchemaReader.cascade(tokens));
        } else if (tokens.accept("rename", "constraint")) {
            return new Alteration.RenameConstraint(tokens.name(), newName());
        } else if (tokens.accept("rename")) {
            tokens.accept("column");
            return new Alteration.RenameColumn(tokens.name(), newName());
        } else if (tokens.accept("validate", "constraint")) {
            return new Alteration.ValidateConstraint(tokens.name());
        } else if (tokens.accept("alter", "constraint")) {
            return new Alteration.AlterConstraint(tokens.name(), parts.timing());
        } else if (tokens.accept("alter")) {
            tokens.accept("column");
            return columnAction(tokens.name());
        }
        return null;
    }

    private Alteration add() {
        int first = tokens.position();
        Name constraint = tokens.accept("constraint") ? tokens.name() : null;
        boolean primary = tokens.accept("primary", "key", "using", "index");
        if (primary || tokens.accept("unique", "using", "index")) {
            return new Alteration.AdoptIndex(constraint, primary, tokens.name(), parts.timing());
        }
        tokens.moveTo(first);
        if (parts.atConstraint()) {
            return new Alteration.AddConstraint(parts.tableConstraint());
        }
        tokens.accept("column");
        boolean ifNotExists = tokens.accept("if", "not", "exists");
        List<ConstraintSpec> constraints = new ArrayList<>();
        return new Alteration.AddColumn(parts.column(constraints), constraints, ifNotExists);
    }

    private Alteration columnAction(Name column) {
        if (tokens.accept("type") || tokens.accept("set", "data", "type")) {
            TypeName type = TypeReader.read(tokens);
            parts.collation();
            return new Alteration.SetType(column, type, tokens.accept("using") ? Fragments.expression(tokens) : null);
        } else if (tokens.accept("set", "default")) {
            return new Alteration.SetDefault(column, Fragments.keptExpression(tokens));
        } else if (tokens.accept("drop", "default")) {
            return new Alteration.SetDefault(column, null);
        } else if (tokens.accept("set", "not", "null")) {
            return new Alteration.SetNotNull(column, true);
        } else if (tokens.accept("drop", "not", "null")) {
            return new Alteration.SetNotNull(column, false);
        } else if (tokens.accept("add", "generated")) {
            return new Alteration.AddIdentity(column, parts.identity());
        } else if (tokens.accept("drop", "identity")) {
            return new Alteration.DropIdentity(column, ifExists());
        } else if (tokens.accept("set", "statistics")
                || tokens.accept("set", "storage")
                || tokens.accept("set", "compression")) {
            tokens.optionValue();
            return new Alteration.NoEffect(column);
        } else if (skipOptions()) {
            return new Alteration.NoEffect(column);
        }
        int first = tokens.position();
        Boolean always = tokens.accept("set", "generated") ? parts.always() : null;
        SequenceOptions options = parts.sequenceOptions();
        if (tokens.position() == first) {
            if (tokens.at("drop", "expression")) {
                throw tokens.unsupported("ALTER COLUMN ... DROP EXPRESSION");
            }
            throw tokens.syntaxError();
        }
        return new Alteration.AlterIdentity(column, always, options);
    }
}
