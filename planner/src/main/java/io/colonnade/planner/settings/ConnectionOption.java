package io.colonnade.planner.settings;

/** What a URL, or a connection's properties, may say. */
public enum ConnectionOption {
    FROM("from", "Create the database as a fork of this memory database"),
    KEEP("keep", "false drops the database with its last connection"),
    FILES("files", "The folder in which SQL may use files"),
    READONLY("readonly", "true refuses every change"),
    THREADS("threads", "The most threads that one statement uses"),
    MEMORY("memory", "The heap that the database's tables and statements may take, such as 512MB"),
    STRING_TYPE("stringtype", "unspecified lets the statement decide the type of a setString; the default is varchar"),
    USER("user", "The name that current_user gives"),
    PASSWORD("password", "Accepted and not used, since the database is inside the process");

    private final String key;
    private final String description;

    ConnectionOption(String key, String description) {
        this.key = key;
        this.description = description;
    }

    public String key() {
        return key;
    }

    public String description() {
        return description;
    }
}
