package io.colonnade.planner.write;

import io.colonnade.planner.keyed.RowStream;
import io.colonnade.planner.keyed.Rows;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Plans;
import io.colonnade.planner.plan.Relation;
import io.colonnade.storage.table.TableSnapshot;
import io.colonnade.storage.vector.Batch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs a plan again on the latest versions of rows that changed while the statement waited for them. */
final class Recheck {
    private final Plan plan;
    private final List<Column> positions;
    private final List<Relation> stand = new ArrayList<>();
    private final WriteContext context;

    /** {@code positions} are the hidden position columns of the scans whose rows will be replaced. */
    Recheck(Plan original, List<Column> positions, WriteContext context) {
        this.positions = positions;
        this.context = context;
        for (Column position : positions) {
            stand.add(new Relation() {
                @Override
                public String name() {
                    return position.name();
                }
            });
        }
        plan = rewritten(original);
    }

    /** The plan's row for just these versions, one for each position column; null if it has none. */
    @Nullable
    Object @Nullable [] row(List<TableSnapshot> versions) {
        Map<Relation, TableSnapshot> replaced = new HashMap<>();
        for (int i = 0; i < stand.size(); i++) {
            replaced.put(stand.get(i), versions.get(i));
        }
        try (RowStream stream = context.open(plan, replaced)) {
            Batch batch = stream.next();
            return batch == null ? null : Rows.rowOf(batch, 0, plan.outputs().size());
        }
    }

    private Plan rewritten(Plan node) {
        if (node instanceof Plan.Scan scan) {
            for (int i = 0; i < positions.size(); i++) {
                if (scan.outputs().contains(positions.get(i))) {
                    return new Plan.Scan(stand.get(i), scan.outputs(), scan.ordinals());
                }
            }
        }
        List<Plan> inputs = new ArrayList<>();
        for (Plan input : node.inputs()) {
            inputs.add(rewritten(input));
        }
        return Plans.withInputs(node, inputs);
    }
}
