package io.colonnade.planner.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;

/** Finds calls that see each other's effects on a sequence, so that a row's calls must all run before the next row's. */
public final class SequenceUse {
    /** Starts the name of the function behind a serial column, which goes on with its sequence's. */
    public static final String NEXT_VALUE_OF = "nextval:";

    private static final List<String> FUNCTIONS = List.of("nextval", "currval", "setval", "lastval");
    private static final String ANY_SEQUENCE = "";

    private SequenceUse() {}

    /** Whether two of the plan's calls may be on the same sequence. */
    public static boolean isShared(Plan plan) {
        List<String> names = new ArrayList<>();
        for (Plan node : PlanNodes.of(plan)) {
            for (Expr expr : Plans.expressions(node)) {
                addNames(expr, names);
            }
        }
        return names.size() > 1 && (names.contains(ANY_SEQUENCE) || new HashSet<>(names).size() < names.size());
    }

    private static void addNames(Expr expr, List<String> into) {
        if (expr instanceof Expr.Call call) {
            String function = call.function().name();
            if (function.startsWith(NEXT_VALUE_OF)) {
                into.add(bare(function));
            } else if (FUNCTIONS.contains(function)) {
                into.add(
                        !call.operands().isEmpty()
                                        && call.operands().get(0) instanceof Expr.Constant constant
                                        && constant.value() instanceof String name
                                ? bare(name)
                                : ANY_SEQUENCE);
            }
        }
        for (Expr operand : expr.operands()) {
            addNames(operand, into);
        }
    }

    /** The same for every spelling of a name. */
    private static String bare(String name) {
        return name.substring(name.lastIndexOf('.') + 1)
                .replace("\"", "")
                .strip()
                .toLowerCase(Locale.ROOT);
    }
}
