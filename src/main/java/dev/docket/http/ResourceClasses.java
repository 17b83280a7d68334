package dev.docket.http;

import dev.docket.http.console.ComparisonResource;
import dev.docket.http.console.ConsoleResource;
import dev.docket.http.console.EndedJobsResource;
import dev.docket.http.console.PastResource;
import dev.docket.http.console.SetUpResource;
import dev.docket.http.resource.DryRunResource;
import dev.docket.http.resource.GroupsResource;
import dev.docket.http.resource.JobListsResource;
import dev.docket.http.resource.JobsResource;
import dev.docket.http.resource.KubeResource;
import dev.docket.http.resource.NodesResource;
import dev.docket.http.resource.RoundsResource;
import dev.docket.http.resource.RulesResource;
import dev.docket.http.resource.SettingsResource;
import dev.docket.http.resource.WhatIfResource;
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
    public static final List<Class<?>> OF_THE_CONSOLE = List.of(
            ConsoleResource.class,
            PastResource.class,
            ComparisonResource.class,
            EndedJobsResource.class,
            SetUpResource.class);

    private ResourceClasses() {}
}
