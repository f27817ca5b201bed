package io.colonnade.jdbc;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.sql.DriverAction;
import java.util.List;

/** Lets the driver's class loader go once a container has deregistered the driver. */
final class Unloading implements DriverAction {
    /**
     * The JDK remembers the types of the last record for which it made each of three methods, and so that record's class
     * loader. Making them once more for a class of its own displaces ours.
     */
    @Override
    public void deregister() {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            MethodHandle component = lookup.findVirtual(String.class, "strip", MethodType.methodType(String.class));
            for (String method : List.of("equals", "hashCode", "toString")) {
                ObjectMethods.bootstrap(lookup, method, MethodHandle.class, String.class, "text", component);
            }
        } catch (Throwable e) {
            // On a JDK that works otherwise, the next record of anyone's does the same.
        }
    }
}
