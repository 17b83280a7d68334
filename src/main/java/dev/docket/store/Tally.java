package dev.docket.store;

/** How a group stands, for those who watch all groups without loading any. */
public record Tally(int waiting, int running, int stopping, boolean failing) {}
