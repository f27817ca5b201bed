package io.colonnade.planner.execute.spill;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.execute.flow.Operator;
import io.colonnade.planner.execute.join.BuildSemiJoin;
import io.colonnade.planner.execute.join.HashJoin;
import io.colonnade.planner.execute.join.MarkJoin;
import io.colonnade.planner.execute.join.PairJoin;
import io.colonnade.planner.execute.join.SemiJoin;
import io.colonnade.planner.plan.Expr;
import io.colonnade.planner.plan.JoinKind;
import io.colonnade.planner.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A join apart from its inputs.
 *
 * @param kind as the plan has it
 * @param buildsLeft whether the build side is the plan's left
 */
public record JoinForm(JoinKind kind, boolean buildsLeft, Plan.@Nullable Mark mark, List<Expr> conjuncts) {
    /** The operator in memory. */
    Operator on(HashJoin.Sides sides) {
        return switch (kind) {
            case INNER, FULL, SINGLE, LEFT, RIGHT -> new PairJoin(withProbeOnLeft(), sides);
            case SEMI, ANTI ->
                buildsLeft
                        ? new BuildSemiJoin(kind == JoinKind.ANTI, sides)
                        : new SemiJoin(kind == JoinKind.ANTI, sides);
            case MARK -> new MarkJoin(requireNonNull(mark), sides);
        };
    }

    Operator on(Operator probe, Operator build, long probeRows) {
        return on(new HashJoin.Sides(probe, build, conjuncts, (double) probeRows, false));
    }

    /** The same condition in a join of another kind, which has the probe side on its left. */
    JoinForm as(JoinKind other) {
        return new JoinForm(other, false, mark, conjuncts);
    }

    JoinKind withProbeOnLeft() {
        return !buildsLeft
                ? kind
                : kind == JoinKind.LEFT ? JoinKind.RIGHT : kind == JoinKind.RIGHT ? JoinKind.LEFT : kind;
    }

    /** Whether each row of the result follows from one build row and the probe side, whatever the other build rows. */
    boolean takesBuildRowsSingly() {
        return kind.outputsRight() ? !withProbeOnLeft().keepsUnmatchedLeft() : buildsLeft;
    }
}
