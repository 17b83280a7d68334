package dev.docket.api;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** What the schemas say of a record or a component, beyond its Java type. A component that cannot be null is required. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.RECORD_COMPONENT})
public @interface Doc {
    /** A quantity or a duration, which may be written as a number or with a unit. */
    String AMOUNT = "type: [number, string], minimum: 0";

    String AMOUNTS = "additionalProperties: {" + AMOUNT + "}";
    String IDS = "items: {minimum: 0}";
    String PRIORITY = "type: [integer, string], pattern: '^[Pp]?-?[0-9]+$'";

    /** The description. */
    String value() default "";

    /** Further keywords of JSON Schema, as in {@code minimum: 1, default: 1}. They replace those that the type gives. */
    String schema() default "";

    /** The name of the schema. A record's own name serves otherwise, without {@code Body}. */
    String name() default "";

    /** The record that describes a component whose value is kept as it was written. */
    Class<? extends Record> as() default Record.class;

    /** Whether text may stand in place of the value, and of each item of a list. Clients are told only of the full form of a list. */
    boolean orText() default false;

    /** Whether a client may leave it out, although files and answers always have it. */
    boolean madeByTheServer() default false;

    /** Whether a list of such values may stand in place of one. */
    boolean orList() default false;
}
