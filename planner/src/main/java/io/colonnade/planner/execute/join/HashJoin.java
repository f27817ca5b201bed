package io.colonnade.planner.execute.join;

import io.colonnade.planner.execute.flow.Concatenation;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.Shortcuts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the forms of join share: build first, then tell the probe side which keys are worth sending. */
public abstract class HashJoin extends Operator {
    final Operator probe;
    final Operator build;
    final JoinKeys keys;
    private final String name;
    private final Sides sides;
    private @Nullable JoinTable kept;
    private @Nullable String tableChosen;

    /**
     * The inputs of a join, and what is known of them.
     *
     * @param probeRows an estimate
     * @param keepsTable whether the join is opened again and again on the same build rows, as in a recursion
     */
    public record Sides(Operator probe, Operator build, List<Expr> conjuncts, double probeRows, boolean keepsTable) {}

    HashJoin(String name, List<Column> outputs, Sides sides) {
        super(outputs, sides.probe, sides.build);
        this.name = name;
        this.probe = sides.probe;
        this.build = sides.build;
        this.sides = sides;
        this.keys = JoinKeys.of(sides.conjuncts, probe.outputs(), build.outputs());
    }

    /** Reads the build side and indexes it. A filter on one side's key holds for the other's too: only equal keys matter. */
    final JoinTable buildTable(JoinKeys by, Execution execution, List<KeyFilter> filters, boolean nullRow) {
        if (kept != null) {
            return kept;
        }
        List<KeyFilter> forBuild = sides.keepsTable
                ? List.of()
                : Plans.concat(
                        KeyFilter.on(build.outputs(), filters), KeyFilter.carried(filters, keys.probe(), keys.build()));
        JoinTable table = index(new BuildSide(build, execution, forBuild, nullRow), by, null, execution);
        kept = sides.keepsTable ? table : null;
        return table;
    }

    final JoinTable index(BuildSide rows, JoinKeys by, long @Nullable [] eligible, Execution execution) {
        JoinTable table = new JoinTable(rows, by, eligible, sides, execution);
        if (tableChosen == null) {
            tableChosen = table.describe();
        }
        return table;
    }

    /** @param mustMatch the table, if a probe row that has no match in it is of no use */
    final Source openProbeSide(Execution execution, List<KeyFilter> filters, @Nullable JoinTable mustMatch) {
        if (mustMatch != null && mustMatch.isEmpty()) {
            return Concatenation.empty();
        }
        List<KeyFilter> forProbe = Plans.concat(
                KeyFilter.on(probe.outputs(), filters), KeyFilter.carried(filters, keys.build(), keys.probe()));
        if (mustMatch != null && !sides.keepsTable && execution.context().isRuleEnabled(Shortcuts.JOIN_FILTERS)) {
            forProbe.addAll(mustMatch.probeFilters());
        }
        return probe.open(execution, forProbe);
    }

    @Override
    public String describe() {
        return name + keys + (tableChosen == null ? "" : " [table: " + tableChosen + "]");
    }
}
