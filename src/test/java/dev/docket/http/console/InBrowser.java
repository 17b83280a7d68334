package dev.docket.http.console;

import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** JUnit's own condition is not inherited. */
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(named = "browser.tests", matches = "true", disabledReason = "needs Chromium")
@interface InBrowser {}
