package io.colonnade.planner.functions;

import io.colonnade.planner.types.Polymorphic;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.TypeId;
import io.colonnade.planner.types.TypeId.Category;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Picks among overloads by the rules in the chapter "Type Conversion" of PostgreSQL's manual. */
public final class OverloadChoice {
    private final List<SqlType> given;
    private List<Overload> candidates = new ArrayList<>();

    public OverloadChoice(List<Overload> overloads, List<SqlType> given, boolean operator) {
        this.given = given;
        for (Overload overload : overloads) {
            if (fits(overload, given)) {
                candidates.add(overload);
            }
        }
        if (operator && given.size() == 2 && candidates.size() > 1) {
            keepSameOnBothSides();
        }
        keepBest(false);
        keepBest(true);
        if (candidates.size() > 1) {
            keepByUnknownCategories();
        }
        if (candidates.size() > 1) {
            keepAssumingKnownType();
        }
    }
    /** One if the choice is clear; none if nothing fits, and more if the call is ambiguous. */
    public int remaining() {
        return candidates.size();
    }
    /** The chosen function, made for the call. */
    public Object make() {
        Overload overload = candidates.get(0);
        List<SqlType> elements = elementTypes(overload, given);
        SqlType element = elements.isEmpty() ? Types.TEXT : CommonTypes.of("arguments", elements);
        SqlType[] parameters = new SqlType[given.size()];
        for (int i = 0; i < parameters.length; i++) {
            SqlType declared = overload.parameter(i);
            boolean asGiven = declared == Polymorphic.RECORD
                    || declared == Polymorphic.ANY
                    || declared == Polymorphic.NON_ARRAY
                    || (declared == Types.TEXT && given.get(i).id() == TypeId.VARCHAR);
            parameters[i] =
                    !asGiven ? concrete(declared, element) : isUnknown(given.get(i)) ? Types.TEXT : given.get(i);
        }
        return overload.make(new CallSite(overload, given, parameters, concrete(overload.result, element)));
    }

    private static SqlType concrete(SqlType declared, SqlType element) {
        return declared == Polymorphic.ARRAY
                ? Types.arrayOf(element)
                : declared instanceof Polymorphic ? element : declared;
    }

    private static boolean fits(Overload overload, List<SqlType> types) {
        if (!overload.accepts(types.size())) {
            return false;
        }
        for (int i = 0; i < types.size(); i++) {
            if (!fits(overload.parameter(i), types.get(i))) {
                return false;
            }
        }
        List<SqlType> elements = elementTypes(overload, types);
        return elements.isEmpty() || CommonTypes.find(elements) != null;
    }

    private static boolean fits(SqlType parameter, SqlType type) {
        if (!(parameter instanceof Polymorphic)) {
            return Casts.exists(type, parameter, Coercion.IMPLICIT);
        }
        if (parameter == Polymorphic.RECORD) {
            return type.id() == TypeId.RECORD;
        }
        if (parameter == Polymorphic.ARRAY) {
            return type.id() == TypeId.ARRAY || isUnknown(type);
        }
        return parameter == Polymorphic.ENUM
                ? type.id() == TypeId.ENUM
                : parameter != Polymorphic.NON_ARRAY || type.id() != TypeId.ARRAY;
    }

    private static List<SqlType> elementTypes(Overload overload, List<SqlType> types) {
        List<SqlType> elements = new ArrayList<>();
        for (int i = 0; i < types.size(); i++) {
            SqlType parameter = overload.parameter(i);
            if (parameter == Polymorphic.ELEMENT || parameter == Polymorphic.ENUM) {
                elements.add(types.get(i));
            } else if (parameter == Polymorphic.ARRAY) {
                elements.add(
                        isUnknown(types.get(i)) ? Types.UNKNOWN : types.get(i).element());
            }
        }
        return elements;
    }
    /** A binary operator with one unknown side first tries the other side's type for both. */
    private void keepSameOnBothSides() {
        if (isUnknown(given.get(0)) == isUnknown(given.get(1))) {
            return;
        }
        SqlType known = given.get(isUnknown(given.get(0)) ? 1 : 0);
        for (Overload overload : candidates) {
            boolean arrays = known.id() == TypeId.ARRAY
                    && overload.parameter(0) == Polymorphic.ARRAY
                    && overload.parameter(1) == Polymorphic.ARRAY;
            if (arrays || (isExact(overload.parameter(0), known) && isExact(overload.parameter(1), known))) {
                candidates = List.of(overload);
                return;
            }
        }
    }

    private void keepBest(boolean countPreferred) {
        List<Overload> best = new ArrayList<>();
        int most = 0;
        for (Overload overload : candidates) {
            int score = 0;
            for (int i = 0; i < given.size(); i++) {
                SqlType parameter = overload.parameter(i);
                boolean preferred = parameter.id().isPreferred()
                        && parameter.category() == given.get(i).category();
                score += isExact(parameter, given.get(i)) || (countPreferred && preferred) ? 1 : 0;
            }
            if (score > most) {
                best.clear();
                most = score;
            }
            if (score == most) {
                best.add(overload);
            }
        }
        candidates = best;
    }
    /** An unknown argument is taken for a string if it can be, or else for the one category that all agree on. */
    private void keepByUnknownCategories() {
        List<Overload> kept = new ArrayList<>(candidates);
        for (int i = 0; i < given.size(); i++) {
            if (!isUnknown(given.get(i))) {
                continue;
            }
            Set<Category> categories = new HashSet<>();
            for (Overload overload : candidates) {
                categories.add(overload.parameter(i).category());
            }
            if (categories.size() > 1 && !categories.contains(Category.STRING)) {
                return;
            }
            Category category = categories.size() > 1
                    ? Category.STRING
                    : categories.iterator().next();
            List<Overload> suitable = new ArrayList<>();
            List<Overload> preferred = new ArrayList<>();
            for (Overload overload : candidates) {
                if (overload.parameter(i).category() == category) {
                    (overload.parameter(i).id().isPreferred() ? preferred : suitable).add(overload);
                }
            }
            kept.retainAll(preferred.isEmpty() ? suitable : preferred);
        }
        candidates = kept.isEmpty() ? candidates : kept;
    }

    private void keepAssumingKnownType() {
        Set<SqlType> known = new HashSet<>();
        for (SqlType type : given) {
            if (!isUnknown(type)) {
                known.add(type.base());
            }
        }
        if (known.size() != 1) {
            return;
        }
        List<Overload> kept = new ArrayList<>();
        for (Overload overload : candidates) {
            if (fits(
                    overload, Collections.nCopies(given.size(), known.iterator().next()))) {
                kept.add(overload);
            }
        }
        candidates = kept.size() == 1 ? kept : candidates;
    }

    private static boolean isExact(SqlType parameter, SqlType type) {
        return parameter.equals(type.base());
    }

    private static boolean isUnknown(SqlType type) {
        return type.id() == TypeId.UNKNOWN;
    }
}
