package io.colonnade.planner.system;

import io.colonnade.planner.catalog.Namespace;
import io.colonnade.planner.functions.Environment;
import java.util.Map;

/** What the system views need from the session that reads them. */
public interface CatalogEnvironment extends Environment {
    Namespace namespace();
    /** Every setting with its value. */
    Map<String, String> settings();
}
