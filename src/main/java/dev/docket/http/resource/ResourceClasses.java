package dev.docket.http.resource;

import java.util.List;

/** The resource classes, for describing them without a running server. */
public final class ResourceClasses {
    public static final List<Class<?>> PUBLIC = List.of(
            RoundsResource.class,
            RulesResource.class,
            GroupsResource.class,
            SettingsResource.class,
            NodesResource.class,
            JobsResource.class,
            JobListsResource.class,
            WhatIfResource.class,
            DryRunResource.class,
            KubeResource.class);

    /** These routes change with the console, and are no part of the API. */
    public static final List<Class<?>> OF_THE_CONSOLE =
            List.of(ConsoleResource.class, PastResource.class, ComparisonResource.class, EndedJobsResource.class, SetUpResource.class);

    private ResourceClasses() {}
}
