package dev.docket.http.request;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Describes a resource method in OpenAPI. The method's name is the operation's id, and its type gives the answer. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Operation {
    /** A summary and, after a full stop, any description. */
    String value();

    /** Each is a status and its meaning, as in "409 The job has ended." Without one below 300, the status is 200. */
    String[] responses() default {};

    /** Bodies arrive as bytes, since a reader finds all their mistakes with lines, and takes YAML too. */
    Class<? extends Record> body() default Record.class;

    boolean bodyIsOptional() default false;

    /** The record that the method reads its query parameters into. */
    Class<? extends Record> query() default Record.class;

    /** For a method that writes its answer itself. */
    Class<? extends Record> answer() default Record.class;
}
