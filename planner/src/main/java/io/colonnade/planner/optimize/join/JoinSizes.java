package io.colonnade.planner.optimize.join;

import io.colonnade.planner.optimize.estimate.DistinctCounts;
import io.colonnade.planner.optimize.estimate.Estimator;
import io.colonnade.planner.plan.Column;
import io.colonnade.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;

/** Estimates the rows of any set of a graph's items, joined; the figure does not depend on the order. */
final class JoinSizes {
    private final JoinGraph graph;
    private final double[] itemRows;
    private final double[] itemFactors;
    private final double[] conditionShares;
    private final List<Member[]> equalities = new ArrayList<>();
    private final List<CompositeKey> compositeKeys = new ArrayList<>();

    private record Member(long item, double distinct, double rows, double tableRows) {}

    /** Two items joined on several columns, which together have no more values than the smaller table has rows. */
    private record CompositeKey(long earlier, long later, double correction) {}

    JoinSizes(JoinGraph graph, Estimator estimator) {
        this.graph = graph;
        int count = graph.items.size();
        itemRows = new double[count];
        itemFactors = new double[count];
        for (int item = 0; item < count; item++) {
            Plan.Join attachment = graph.items.get(item).attachment();
            itemRows[item] = estimator.rows(graph.items.get(item).plan());
            itemFactors[item] = attachment == null
                    ? itemRows[item]
                    : estimator.rowsPerLeftRow(
                            new Plan.Join(
                                    attachment.kind(),
                                    attachment.left(),
                                    graph.items.get(item).plan(),
                                    attachment.condition()),
                            largestOf(graph.items.get(item).needs()));
        }
        conditionShares = new double[graph.conditions.size()];
        for (int i = 0; i < conditionShares.length; i++) {
            conditionShares[i] = estimator.selectivity(
                    graph.conditions.get(i).expr(),
                    largestOf(graph.conditions.get(i).items()));
        }
        for (JoinGraph.Equality equality : graph.equalities) {
            Member[] members = new Member[equality.columns().size()];
            for (int i = 0; i < members.length; i++) {
                Column column = equality.columns().get(i);
                int item = graph.itemOf(column);
                members[i] = new Member(
                        1L << item,
                        estimator.distinct.of(column),
                        itemRows[item],
                        estimator.distinct.tableRows(column));
            }
            equalities.add(members);
        }
        for (int later = 1; later < count; later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                findCompositeKey(1L << earlier, 1L << later);
            }
        }
    }

    double itemRows(int item) {
        return itemRows[item];
    }

    double rows(long set) {
        // In logarithms, since the product of 64 tables' sizes is more than a double holds.
        double log = 0;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            log += Math.log(Math.max(1e-9, itemFactors[Long.numberOfTrailingZeros(rest)]));
        }
        for (int i = 0; i < conditionShares.length; i++) {
            log += (graph.conditions.get(i).items() & ~set) == 0 ? Math.log(Math.max(1e-9, conditionShares[i])) : 0;
        }
        for (Member[] members : equalities) {
            log -= Math.log(domains(members, set));
        }
        long corrected = 0;
        for (CompositeKey key : compositeKeys) {
            if ((set & key.earlier) != 0 && (set & key.later & ~corrected) != 0) {
                corrected |= key.later;
                log += Math.log(key.correction);
            }
        }
        return Math.max(1, Math.min(Math.exp(log), 1e100));
    }

    /** The product of the domains that each member in the set shares with the one that has the fewest values. */
    private static double domains(Member[] members, long set) {
        Member fewest = null;
        for (Member member : members) {
            if ((member.item & set) != 0
                    && (fewest == null
                            || Math.min(member.distinct, member.rows) < Math.min(fewest.distinct, fewest.rows))) {
                fewest = member;
            }
        }
        double product = 1;
        for (Member member : members) {
            if ((member.item & set) != 0 && fewest != null && member != fewest) {
                product *= Estimator.sharedDomain(member.distinct, member.rows, fewest.distinct, fewest.rows);
            }
        }
        return Math.min(product, 1e300);
    }

    private void findCompositeKey(long earlier, long later) {
        long pair = earlier | later;
        double product = 1;
        double widest = 1;
        double smallerTable = DistinctCounts.UNKNOWN;
        for (int i = 0; i < equalities.size(); i++) {
            if ((graph.equalities.get(i).items() & pair) == pair) {
                double domain = domains(equalities.get(i), pair);
                product *= domain;
                widest = Math.max(widest, domain);
                for (Member member : equalities.get(i)) {
                    double rows = member.tableRows < DistinctCounts.UNKNOWN ? member.tableRows : member.rows;
                    smallerTable = (member.item & pair) == 0 ? smallerTable : Math.min(smallerTable, rows);
                }
            }
        }
        if (product > Math.max(widest, smallerTable)) {
            compositeKeys.add(new CompositeKey(earlier, later, product / Math.max(widest, smallerTable)));
        }
    }

    private double largestOf(long set) {
        double largest = 1;
        for (long rest = set; rest != 0; rest &= rest - 1) {
            largest = Math.max(largest, itemRows[Long.numberOfTrailingZeros(rest)]);
        }
        return largest;
    }
}
