package io.colonnade.planner.schema;

import io.colonnade.planner.syntax.Alteration;
import io.colonnade.planner.syntax.ConstraintSpec;
import java.util.ArrayList;
import java.util.List;

/** Puts the actions of an ALTER TABLE in the order in which PostgreSQL runs them, whatever the order of the text. */
final class ActionOrder {
    private enum Pass {
        DROPS,
        TYPES,
        COLUMNS,
        KEYS,
        OTHERS
    }

    private ActionOrder() {}

    static List<Alteration> of(List<Alteration> written) {
        List<Alteration> actions = new ArrayList<>();
        List<Alteration.SetType> types = new ArrayList<>();
        for (Alteration action : written) {
            if (action instanceof Alteration.SetType type) {
                types.add(type);
            } else if (action instanceof Alteration.AddColumn add && !add.ifNotExists()) {
                // Its constraints may read columns that are added after it.
                actions.add(new Alteration.AddColumn(add.column(), List.of(), false));
                for (ConstraintSpec constraint : add.constraints()) {
                    actions.add(new Alteration.AddConstraint(constraint));
                }
            } else {
                actions.add(action);
            }
        }
        if (!types.isEmpty()) {
            actions.add(new Alteration.SetTypes(types));
        }
        List<Alteration> ordered = new ArrayList<>();
        for (Pass pass : Pass.values()) {
            for (Alteration action : actions) {
                if (passOf(action) == pass) {
                    ordered.add(action);
                }
            }
        }
        return ordered;
    }

    private static Pass passOf(Alteration action) {
        if (action instanceof Alteration.DropColumn
                || action instanceof Alteration.DropConstraint
                || action instanceof Alteration.DropIdentity
                || (action instanceof Alteration.SetDefault set && set.value() == null)
                || (action instanceof Alteration.SetNotNull required && !required.notNull())) {
            return Pass.DROPS;
        } else if (action instanceof Alteration.SetTypes) {
            return Pass.TYPES;
        } else if (action instanceof Alteration.AddColumn) {
            return Pass.COLUMNS;
        }
        return action instanceof Alteration.AdoptIndex
                        || (action instanceof Alteration.AddConstraint add
                                && add.constraint() instanceof ConstraintSpec.Key)
                ? Pass.KEYS
                : Pass.OTHERS;
    }
}
