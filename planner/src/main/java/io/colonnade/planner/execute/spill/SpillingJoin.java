package io.colonnade.planner.execute.spill;

import io.colonnade.planner.execute.basic.ProjectOperator;
import io.colonnade.planner.execute.flow.Execution;
import io.colonnade.planner.execute.flow.KeyFilter;
import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.flow.Source;
import io.colonnade.planner.execute.join.HashJoin;
import io.colonnade.planner.execute.join.JoinKeys;
import io.colonnade.planner.execute.sort.PlainOrder;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Exprs;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.SortKey;
import io.colonnade.planner.types.Types;
import java.util.ArrayList;
import java.util.List;

/**
 * A join that can split both sides by key and join part with part. What hashing cannot split, because there are no keys
 * or one has too many rows, goes to {@link JoinByStretches}.
 *
 * <p>A mark join is split by the equalities of its test as well. A NULL in one of those makes the test UNKNOWN against
 * rows of any part, so such a build row joins every part, and such a probe row meets the whole build side.
 */
public final class SpillingJoin extends Spilling {
    private final JoinForm form;
    private final Operator probe;
    private final Operator build;
    private final boolean keepsOrder;

    /** @param keepsOrder whether the rows must come in the probe side's order, as they do from memory */
    public SpillingJoin(JoinForm form, HashJoin.Sides sides, boolean keepsOrder) {
        super(form.on(sides), sides.probe(), sides.build());
        this.form = form;
        this.probe = sides.probe();
        this.build = sides.build();
        this.keepsOrder = keepsOrder;
    }

    @Override
    Source spill(SpillFile file, Execution execution, List<KeyFilter> filters) {
        if (!keepsOrder) {
            return inParts(probe, build, filters, 0, file, execution);
        }
        Column number = new Column("row", Types.BIGINT);
        Operator numbered = SpilledRows.of(probe, file, execution).numbered(number);
        List<Column> layout = form.on(numbered, build, 0).outputs();
        Operator joined = new Computed(layout, own -> inParts(numbered, build, List.of(), 0, file, own));
        PlainOrder order = new PlainOrder(joined, List.of(new SortKey(number, false, false)));
        Operator sorted = new Computed(layout, own -> SpillingSort.sorted(order, file, own, List.of()));
        return ProjectOperator.arranged(sorted, outputs()).open(execution, List.of());
    }

    private Source inParts(
            Operator probeRows,
            Operator buildRows,
            List<KeyFilter> filters,
            int round,
            SpillFile file,
            Execution execution) {
        JoinKeys keys = JoinKeys.of(form.conjuncts(), probeRows.outputs(), buildRows.outputs());
        JoinKeys tested = JoinKeys.of(
                form.mark() == null ? List.of() : Exprs.conjuncts(form.mark().test()),
                probeRows.outputs(),
                buildRows.outputs());
        List<SpilledRows> builds = new HashSplit(
                        Plans.concat(keys.build(), tested.build()), keys.build().size(), round)
                .split(buildRows, List.of(), false, file, execution);
        List<SpilledRows> probes = new HashSplit(
                        Plans.concat(keys.probe(), tested.probe()), keys.probe().size(), round)
                .split(probeRows, KeyFilter.on(probeRows.outputs(), filters), false, file, execution);
        SpilledRows wholeBuild = builds.stream().reduce(SpilledRows::followedBy).orElseThrow();
        List<Parts.Part> parts = new ArrayList<>();
        for (int number = 0; number < probes.size(); number++) {
            SpilledRows probePart = probes.get(number);
            SpilledRows buildPart =
                    number == HashSplit.APART ? wholeBuild : builds.get(number).followedBy(builds.get(HashSplit.APART));
            boolean buildCounts = form.mark() == null && number != HashSplit.APART && buildPart.rowCount > 0;
            boolean divisible = buildPart.rowCount < wholeBuild.rowCount - wholeBuild.rowCount / 8
                    && round + 1 < HashSplit.MOST_ROUNDS;
            if (probePart.rowCount > 0 || buildCounts) {
                parts.add(new Parts.Part(
                        buildPart.workingBytes(), own -> join(probePart, buildPart, divisible, round, file, own)));
            }
        }
        return new Parts(parts, form.on(probeRows, buildRows, 0).outputs().size(), file, execution);
    }

    private Source join(
            SpilledRows probePart,
            SpilledRows buildPart,
            boolean divisible,
            int round,
            SpillFile file,
            Execution execution) {
        boolean mayFit = buildPart.rowCount < 2 || buildPart.workingBytes() <= file.allowance();
        Source source = mayFit
                ? attempt(form.on(probePart, buildPart, probePart.rowCount), execution, List.of(), List.of())
                : null;
        if (source != null) {
            return source;
        }
        return divisible
                ? inParts(probePart, buildPart, List.of(), round + 1, file, execution)
                : new JoinByStretches(form, probePart, buildPart).open(file, execution);
    }
}
