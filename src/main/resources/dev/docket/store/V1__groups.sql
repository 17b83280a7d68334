-- For H2 and PostgreSQL alike. Times are milliseconds since 1970, and documents are JSON.

-- Its row lock is the group's write lock. The row outlives the group, so that a new group of that name reuses no number.
CREATE TABLE docket_groups (
    name VARCHAR PRIMARY KEY,
    settings VARCHAR,
    last_round VARCHAR,
    version BIGINT NOT NULL DEFAULT 0,
    removal_version BIGINT NOT NULL DEFAULT 0,
    changed_at BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT,
    last_position BIGINT NOT NULL DEFAULT 0,
    last_seq BIGINT NOT NULL DEFAULT 0,
    dropped_seq BIGINT NOT NULL DEFAULT 0,
    last_ended BIGINT NOT NULL DEFAULT 0,
    dropped_ended BIGINT NOT NULL DEFAULT 0,
    waiting INTEGER NOT NULL DEFAULT 0,
    running INTEGER NOT NULL DEFAULT 0,
    stopping INTEGER NOT NULL DEFAULT 0,
    failing BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE docket_nodes (
    group_name VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    version BIGINT NOT NULL,
    spec VARCHAR NOT NULL,
    PRIMARY KEY (group_name, name)
);

CREATE TABLE docket_jobs (
    group_name VARCHAR NOT NULL,
    id VARCHAR NOT NULL,
    submitted_position BIGINT NOT NULL,
    tenant VARCHAR,
    kind VARCHAR NOT NULL,
    submitted VARCHAR NOT NULL,
    version BIGINT NOT NULL,
    snapshot_position BIGINT NOT NULL,
    state VARCHAR NOT NULL,
    spec VARCHAR NOT NULL,
    decision VARCHAR,
    runs INTEGER NOT NULL,
    stop_by BIGINT,
    ended_at BIGINT,
    -- 0 until it ends, and then its place among the ended.
    ended BIGINT NOT NULL,
    PRIMARY KEY (group_name, id)
);
CREATE INDEX docket_jobs_by_submission ON docket_jobs (group_name, submitted_position);
CREATE INDEX docket_jobs_by_version ON docket_jobs (group_name, version);
CREATE INDEX docket_jobs_by_end ON docket_jobs (group_name, ended);

CREATE TABLE docket_log (
    group_name VARCHAR NOT NULL,
    seq BIGINT NOT NULL,
    job VARCHAR NOT NULL,
    entry VARCHAR NOT NULL,
    PRIMARY KEY (group_name, seq)
);
