package io.colonnade.planner.parse;

import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Literals;
import java.util.BitSet;

/** A tree, and the literals that are part of it, such as the 20 of {@code varchar(20)}. */
final class Shape {
    final Command command;
    final int parameterCount;
    private final int[] fixedSlots;
    private final String[] fixedTexts;

    Shape(Command command, int parameterCount, BitSet readSlots, Literals literals) {
        this.command = command;
        this.parameterCount = parameterCount;
        fixedSlots = new int[readSlots.cardinality()];
        fixedTexts = new String[fixedSlots.length];
        int slot = -1;
        for (int i = 0; i < fixedSlots.length; i++) {
            slot = readSlots.nextSetBit(slot + 1);
            fixedSlots[i] = slot;
            fixedTexts[i] = literals.text(slot);
        }
    }

    boolean fits(Literals literals) {
        for (int i = 0; i < fixedSlots.length; i++) {
            if (!fixedTexts[i].equals(literals.text(fixedSlots[i]))) {
                return false;
            }
        }
        return true;
    }

    int fixedCharacters() {
        int total = 0;
        for (String text : fixedTexts) {
            total += text.length();
        }
        return total;
    }
}
