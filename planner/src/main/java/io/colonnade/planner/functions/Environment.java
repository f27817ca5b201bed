package io.colonnade.planner.functions;

import java.time.ZoneId;

/** What a function may ask of the session that runs it. */
public interface Environment {
    ZoneId timeZone();
}
