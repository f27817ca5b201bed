package io.colonnade.planner.optimize;

import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.optimize.grouping.AggregateFromStatistics;
import io.colonnade.planner.optimize.grouping.AggregateOnce;
import io.colonnade.planner.optimize.grouping.GroupByRowFirst;
import io.colonnade.planner.optimize.grouping.JoinPartitionTotals;
import io.colonnade.planner.optimize.grouping.PivotAfterGrouping;
import io.colonnade.planner.optimize.grouping.ShareRepeatedGroupings;
import io.colonnade.planner.optimize.grouping.SimplifyAggregates;
import io.colonnade.planner.optimize.grouping.SplitDistinctAggregates;
import io.colonnade.planner.optimize.grouping.SumQuotients;
import io.colonnade.planner.optimize.grouping.SumShortQuotients;
import io.colonnade.planner.optimize.join.OrderJoins;
import io.colonnade.planner.optimize.join.SplitAlternativeKeys;
import io.colonnade.planner.optimize.rewrite.DeferQuotients;
import io.colonnade.planner.optimize.rewrite.FilterSharedRows;
import io.colonnade.planner.optimize.rewrite.InlineSharedRows;
import io.colonnade.planner.optimize.rewrite.MergeProjections;
import io.colonnade.planner.optimize.rewrite.PruneColumns;
import io.colonnade.planner.optimize.rewrite.PushFilters;
import io.colonnade.planner.optimize.rewrite.ShareSubexpressions;
import io.colonnade.planner.optimize.rewrite.SimplifyExpressions;
import io.colonnade.planner.optimize.rewrite.UseAbsentNulls;
import io.colonnade.planner.optimize.subquery.SummarizeQuantifiers;
import io.colonnade.planner.optimize.subquery.UnnestSubqueries;
import io.colonnade.planner.plan.Plan;
import io.colonnade.planner.plan.Shortcuts;
import io.colonnade.planner.plan.StatementContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Applies the rules in order. The result rests on this execution's parameters and rows, and serves no other. */
public final class Optimizer {
    private Optimizer() {}

    /** Each can be switched off by its name in lower case; the answers must stay the same. */
    private enum Rule {
        SIMPLIFY_EXPRESSIONS,
        MERGE_PROJECTIONS,
        PUSH_FILTERS,
        FILTER_SHARED_ROWS,
        SUMMARIZE_QUANTIFIERS,
        SPLIT_DISTINCT_AGGREGATES,
        SIMPLIFY_AGGREGATES,
        PIVOT_AFTER_GROUPING,
        SUM_SHORT_QUOTIENTS,
        SUM_QUOTIENTS,
        DEFER_QUOTIENTS,
        AGGREGATE_ONCE,
        INLINE_SHARED_ROWS,
        USE_ABSENT_NULLS,
        PRUNE_COLUMNS,
        AGGREGATE_FROM_STATISTICS,
        SHARE_REPEATED_GROUPINGS,
        SHARE_SUBEXPRESSIONS,
        JOIN_PARTITION_TOTALS,
        ORDER_JOINS,
        SPLIT_ALTERNATIVE_KEYS,
        GROUP_BY_ROW_FIRST;

        final String setting = name().toLowerCase(Locale.ROOT);

        Plan apply(Plan plan, StatementContext context, Estimator estimator) {
            return switch (this) {
                case SIMPLIFY_EXPRESSIONS -> new SimplifyExpressions(context).rewrite(plan);
                case MERGE_PROJECTIONS -> new MergeProjections().rewrite(plan);
                case PUSH_FILTERS -> PushFilters.rewrite(plan);
                case SUMMARIZE_QUANTIFIERS -> new SummarizeQuantifiers().rewrite(plan);
                case SPLIT_DISTINCT_AGGREGATES -> new SplitDistinctAggregates(estimator).rewrite(plan);
                case AGGREGATE_FROM_STATISTICS -> new AggregateFromStatistics(context).rewrite(plan);
                case SUM_SHORT_QUOTIENTS -> new SumShortQuotients().rewrite(plan);
                case PIVOT_AFTER_GROUPING -> new PivotAfterGrouping(estimator.within(plan)).rewrite(plan);
                case SPLIT_ALTERNATIVE_KEYS -> new SplitAlternativeKeys(estimator.within(plan)).rewrite(plan);
                case SUM_QUOTIENTS -> new SumQuotients().rewrite(plan);
                case DEFER_QUOTIENTS -> DeferQuotients.apply(plan);
                case AGGREGATE_ONCE -> new AggregateOnce().rewrite(plan);
                case FILTER_SHARED_ROWS -> new FilterSharedRows(context).rewrite(plan);
                case INLINE_SHARED_ROWS -> new InlineSharedRows(estimator.within(plan)).rewrite(plan);
                case GROUP_BY_ROW_FIRST -> new GroupByRowFirst(estimator.within(plan), context).rewrite(plan);
                case SHARE_REPEATED_GROUPINGS -> ShareRepeatedGroupings.rewrite(plan);
                case USE_ABSENT_NULLS -> new UseAbsentNulls(context).rewrite(plan);
                case SIMPLIFY_AGGREGATES -> new SimplifyAggregates(context).rewrite(plan);
                case PRUNE_COLUMNS -> PruneColumns.rewrite(plan);
                case SHARE_SUBEXPRESSIONS -> new ShareSubexpressions().rewrite(plan);
                case JOIN_PARTITION_TOTALS -> new JoinPartitionTotals(estimator.within(plan)).rewrite(plan);
                case ORDER_JOINS -> new OrderJoins(estimator.within(plan), context).rewrite(plan);
            };
        }
    }

    /** A plan with the same outputs and no subqueries. */
    public static Plan optimize(Plan bound, StatementContext context) {
        Estimator estimator = new Estimator(context);
        Plan plan = new UnnestSubqueries().rewrite(bound);
        for (Rule rule : Rule.values()) {
            if (context.isRuleEnabled(rule.setting)) {
                context.cancellation().check();
                plan = rule.apply(plan, context, estimator);
            }
        }
        return new Plan.Estimated(plan, estimator.within(plan));
    }

    /** The names of the optional rules, and of the executor's shortcuts. */
    public static List<String> ruleNames() {
        List<String> names = new ArrayList<>();
        for (Rule rule : Rule.values()) {
            names.add(rule.setting);
        }
        names.addAll(Shortcuts.ALL);
        return names;
    }
}
