package io.colonnade.planner.functions.json;

import io.colonnade.planner.types.ArrayType;
import io.colonnade.planner.types.JsonCursor;
import io.colonnade.planner.types.SqlType;
import io.colonnade.planner.types.Types;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step into a document: to a member by its key, or to an element by its index, whichever it has. */
record JsonStep(byte @Nullable [] key, @Nullable Long index, boolean scalarIsArray) {
    /** The steps that an operator's right side spells: a key, an index, or a path whose steps may be either. */
    static List<JsonStep> of(Object operand, SqlType document) {
        if (operand instanceof String key) {
            return List.of(new JsonStep(key.getBytes(StandardCharsets.UTF_8), null, false));
        }
        if (operand instanceof Long index) {
            return List.of(new JsonStep(null, index, document == Types.JSONB));
        }
        List<JsonStep> steps = new ArrayList<>();
        for (Object step : ArrayType.elements(operand)) {
            steps.add(
                    step instanceof String text
                            ? new JsonStep(text.getBytes(StandardCharsets.UTF_8), index(text), false)
                            : new JsonStep(null, null, false));
        }
        return steps;
    }

    static @Nullable Long index(String step) {
        String digits = step.stripLeading();
        try {
            return digits.isEmpty() || Character.isLetter(digits.charAt(0))
                    ? null
                    : Long.valueOf(Integer.parseInt(digits));
        } catch (NumberFormatException e) {
            return null;
        }
    }
    /** Moves the cursor along the steps, and returns whether they lead anywhere. */
    static boolean follow(List<JsonStep> steps, JsonCursor cursor) {
        for (int i = 0; i < steps.size(); i++) {
            if (!steps.get(i).take(cursor)) {
                return false;
            }
        }
        return true;
    }

    private boolean take(JsonCursor cursor) {
        if (cursor.isObject()) {
            return key != null && cursor.toField(key);
        }
        return index != null
                && (cursor.isArray() ? cursor.toElement(index) : scalarIsArray && (index == 0 || index == -1));
    }
}
