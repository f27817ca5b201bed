package io.colonnade.planner.parse;

import io.colonnade.planner.parse.lex.Tokens;
import io.colonnade.planner.syntax.Command;
import io.colonnade.planner.syntax.Literals;
import io.colonnade.planner.syntax.Name;
import java.util.BitSet;
import java.util.List;

/** A tree, and the literals that are part of it, such as the 20 of {@code varchar(20)}. */
final class Shape {
    final Command command;
    final int parameterCount;
    final List<Name> databases;
    private final int[] fixedSlots;
    private final String[] fixedTexts;

    Shape(Command command, Tokens tokens, Literals literals) {
        BitSet readSlots = tokens.readSlots();
        this.databases = tokens.databases();
        this.command = command;
        this.parameterCount = tokens.parameterCount();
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
