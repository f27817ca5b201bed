package io.colonnade.planner.optimize.join;

import static java.util.Objects.requireNonNull;

import io.colonnade.planner.plan.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a cheap join tree: by dynamic programming over all subsets for a few items, and greedily for more. */
final class JoinSearch {
    private static final int MOST_ITEMS_FOR_EXHAUSTIVE_SEARCH = 10;
    // Costs for each row, beside one for each row that a join gives. A probe is cheap: the scan drops most misses.
    private static final double BUILD_COST = 4;
    private static final double PROBE_COST = 0.3;
    private static final double PRODUCT_COST = 8;

    private final JoinGraph graph;
    private final JoinSizes sizes;
    // For each item, those that it shares an equality with.
    private final long[] neighbours;

    /** A single item if it has no sides. {@code neighbours} are the items that some item in it is equated with. */
    record Tree(long items, @Nullable Tree left, @Nullable Tree right, double rows, double cost, long neighbours) {}

    JoinSearch(JoinGraph graph, JoinSizes sizes) {
        this.graph = graph;
        this.sizes = sizes;
        this.neighbours = new long[graph.items.size()];
        for (JoinGraph.Equality equality : graph.equalities) {
            connect(equality.items());
        }
        for (JoinGraph.Condition condition : graph.conditions) {
            if (condition.expr() instanceof Expr.Compare compare
                    && compare.operator().isEquality()) {
                connect(condition.items());
            }
        }
    }

    private void connect(long items) {
        for (long rest = items; rest != 0; rest &= rest - 1) {
            neighbours[Long.numberOfTrailingZeros(rest)] |= items;
        }
    }

    Tree best() {
        List<Tree> leaves = new ArrayList<>();
        for (int item = 0; item < neighbours.length; item++) {
            leaves.add(new Tree(1L << item, null, null, sizes.itemRows(item), 0, neighbours[item]));
        }
        return leaves.size() <= MOST_ITEMS_FOR_EXHAUSTIVE_SEARCH ? exhaustively(leaves) : greedily(leaves);
    }

    private Tree exhaustively(List<Tree> leaves) {
        @Nullable Tree[] best = new Tree[1 << leaves.size()];
        for (Tree leaf : leaves) {
            best[(int) leaf.items] = leaf;
        }
        for (int set = 1; set < best.length; set++) {
            double rows = -1;
            for (int part = set - 1 & set; part > 0; part = part - 1 & set) {
                Tree left = best[part];
                Tree right = best[set ^ part];
                if (left != null && right != null && canJoin(left, right)) {
                    rows = rows < 0 ? sizes.rows(set) : rows;
                    double cost = left.cost + right.cost + costOfJoining(left, right, rows);
                    Tree rival = best[set];
                    if (rival == null || cost < rival.cost) {
                        best[set] = new Tree(set, left, right, rows, cost, left.neighbours | right.neighbours);
                    }
                }
            }
        }
        return requireNonNull(best[best.length - 1]);
    }

    /** Again and again joins the two trees with the smallest result, among those with a key in common if any have. */
    private Tree greedily(List<Tree> trees) {
        Map<Long, Double> rowsOfSet = new HashMap<>();
        while (trees.size() > 1) {
            Tree chosen = null;
            for (int pass = 0; pass < 2 && chosen == null; pass++) {
                for (Tree left : trees) {
                    for (Tree right : trees) {
                        if (left != right && canJoin(left, right) && (pass > 0 || isKeyed(left, right))) {
                            double rows = rowsOfSet.computeIfAbsent(left.items | right.items, sizes::rows);
                            if (chosen == null || rows < chosen.rows) {
                                chosen = new Tree(
                                        left.items | right.items,
                                        left,
                                        right,
                                        rows,
                                        0,
                                        left.neighbours | right.neighbours);
                            }
                        }
                    }
                }
            }
            long joined = requireNonNull(chosen).items;
            trees.removeIf(tree -> (tree.items & joined) != 0);
            trees.add(chosen);
        }
        return trees.get(0);
    }

    /** Inner joins are tried one way round only, since the executor chooses the side to build on. */
    private boolean canJoin(Tree left, Tree right) {
        JoinGraph.Item attached = attachedItem(right);
        if (attachedItem(left) != null) {
            return false;
        }
        return attached != null
                ? (attached.needs() & ~left.items) == 0
                : Long.compareUnsigned(left.items, right.items) < 0;
    }

    private boolean isKeyed(Tree left, Tree right) {
        return (left.neighbours & right.items) != 0 || attachedItem(right) != null;
    }

    private double costOfJoining(Tree left, Tree right, double rows) {
        double table = BUILD_COST * Math.min(left.rows, right.rows) + PROBE_COST * Math.max(left.rows, right.rows);
        boolean product = !isKeyed(left, right) && Math.min(left.rows, right.rows) > 1;
        return table + rows + (product ? PRODUCT_COST * left.rows * right.rows : 0);
    }

    private JoinGraph.@Nullable Item attachedItem(Tree tree) {
        JoinGraph.Item item = tree.left == null ? graph.items.get(Long.numberOfTrailingZeros(tree.items)) : null;
        return item != null && item.attachment() != null ? item : null;
    }
}
