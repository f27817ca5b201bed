package io.colonnade.planner.functions.text;

import io.colonnade.resource.Cancellation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a pattern occurs in ASCII text, with one look-up for each character and no backtracking. It is Thompson's
 * automaton, whose sets of states are numbered as the texts reach them. For one thread.
 */
final class RegexAutomaton {
    static final int ABSENT = -1;
    static final int FOUND = -2;
    /** For a text that is empty or not ASCII, or that leads to too many sets. */
    static final int UNDECIDED = -3;

    private static final int ALPHABET = 128;
    private static final int MOST_STATES = 1000;
    private static final int MOST_SETS = 500;
    private static final int ACCEPTING = 0;

    /** It goes on to {@code next} by its atom, or without one to both {@code next} and {@code other}. */
    private record State(@Nullable String atom, int next, int other) {}

    private final Function<String, Pattern> atoms;
    private final List<State> states = new ArrayList<>(List.of(new State(null, ACCEPTING, ACCEPTING)));
    private final int first;
    private final int opening;

    // A set is known by where its row of transitions starts. Zero is no set, but a transition that is yet to be learnt.
    private final List<BitSet> sets = new ArrayList<>(List.of(new BitSet()));
    private final Map<BitSet, Integer> rows = new HashMap<>();
    private final BitSet acceptingAtEnd = new BitSet();
    private int[] transitions = {};

    /** {@code atoms} compiles the pattern of one character. */
    RegexAutomaton(RegexTree.Shape shape, Function<String, Pattern> atoms) {
        this.atoms = atoms;
        first = build(shape, ACCEPTING);
        opening = states.size() > MOST_STATES ? UNDECIDED : rowOf(reach(first, true, false, new BitSet()));
    }

    int search(byte[] data, int from, int to) {
        int row = from == to ? UNDECIDED : opening;
        for (int at = from; at < to && row > 0; at++) {
            int next = data[at] < 0 ? UNDECIDED : transitions[row + data[at]];
            row = next != 0 ? next : learn(row, data[at]);
        }
        return row < 0 ? row : acceptingAtEnd.get(row / ALPHABET) ? FOUND : ABSENT;
    }

    /** Adds the states that match a shape and then go on to {@code next}, and returns the first. */
    private int build(RegexTree.Shape shape, int next) {
        List<RegexTree.Shape> parts = shape.parts();
        if (states.size() > MOST_STATES) {
            return next;
        }
        int start = next;
        switch (shape.kind()) {
            case PLAIN, GROUP -> start = add(new State(shape.atom(), next, next));
            case SEQUENCE -> {
                for (int i = parts.size() - 1; i >= 0; i--) {
                    start = build(parts.get(i), start);
                }
            }
            case CHOICE -> {
                start = build(parts.get(0), next);
                for (RegexTree.Shape branch : parts.subList(1, parts.size())) {
                    start = add(new State(null, build(branch, next), start));
                }
            }
            case REPETITION -> start = buildRounds(parts.get(0), shape.least(), shape.most(), next);
        }
        return start;
    }

    private int buildRounds(RegexTree.Shape round, int least, int most, int next) {
        int start = next;
        if (most == RegexTree.UNBOUNDED) {
            start = add(new State(null, next, next));
            states.set(start, new State(null, build(round, start), next));
        }
        for (int left = most == RegexTree.UNBOUNDED ? least : most; left > 0; left--) {
            int taken = build(round, start);
            start = add(new State(null, taken, left > least ? next : taken));
        }
        return start;
    }

    private int add(State state) {
        states.add(state);
        return states.size() - 1;
    }

    /** Adds to a set the states that lie no character away from one. */
    private BitSet reach(int number, boolean atStart, boolean atEnd, BitSet set) {
        if (!set.get(number)) {
            set.set(number);
            State state = states.get(number);
            if (state.atom == null
                    || (atStart && RegexTree.isStart(state.atom))
                    || (atEnd && RegexTree.isEnd(state.atom))) {
                reach(state.other, atStart, atEnd, reach(state.next, atStart, atEnd, set));
            }
        }
        return set;
    }

    private int learn(int row, byte character) {
        Cancellation.poll();
        BitSet before = sets.get(row / ALPHABET);
        // A match may also begin after this character.
        BitSet after = reach(first, false, false, new BitSet());
        for (int number : before.stream().toArray()) {
            State state = states.get(number);
            if (state.atom != null
                    && atoms.apply(state.atom)
                            .matcher(Character.toString(character))
                            .matches()) {
                reach(state.next, false, false, after);
            }
        }
        int next = rowOf(after);
        transitions[row + character] = next;
        return next;
    }

    private int rowOf(BitSet set) {
        if (set.get(ACCEPTING)) {
            return FOUND;
        } else if (set.stream()
                .mapToObj(states::get)
                .allMatch(state -> state.atom == null || RegexTree.isStart(state.atom))) {
            return ABSENT;
        } else if (!rows.containsKey(set) && sets.size() < MOST_SETS) {
            BitSet atEnd = new BitSet();
            set.stream().forEach(number -> reach(number, false, true, atEnd));
            acceptingAtEnd.set(sets.size(), atEnd.get(ACCEPTING));
            rows.put(set, sets.size() * ALPHABET);
            sets.add(set);
            if (transitions.length < sets.size() * ALPHABET) {
                transitions = Arrays.copyOf(transitions, 2 * sets.size() * ALPHABET);
            }
        }
        return rows.getOrDefault(set, UNDECIDED);
    }
}
