-- H2 commits each of these statements by itself, so all are safe to repeat after a crash.

-- Null until the job ends, and for a job that ended under format 1, whose state then gives its outcome.
ALTER TABLE docket_jobs ADD COLUMN IF NOT EXISTS outcome VARCHAR;

-- What the jobs of one tenant, user, set of tags and device type have used on one day in UTC.
CREATE TABLE IF NOT EXISTS docket_usage (
    group_name VARCHAR NOT NULL,
    epoch_day BIGINT NOT NULL,
    -- A hash of those four, which together may be too long for an index.
    account VARCHAR NOT NULL,
    version BIGINT NOT NULL,
    spec VARCHAR NOT NULL,
    PRIMARY KEY (group_name, epoch_day, account)
);
CREATE INDEX IF NOT EXISTS docket_usage_by_version ON docket_usage (group_name, version);

-- A group's history is a checkpoint of all that it held, and a row for each commit since. No row is ever changed.
CREATE TABLE IF NOT EXISTS docket_checkpoints (
    group_name VARCHAR NOT NULL,
    -- That of the commit which comes next.
    version BIGINT NOT NULL,
    taken_at BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    -- The group's history_size before it.
    size_before BIGINT NOT NULL,
    PRIMARY KEY (group_name, version)
);

-- Apart from the list above, so that H2 need not read them to go through it.
CREATE TABLE IF NOT EXISTS docket_checkpoint_states (
    group_name VARCHAR NOT NULL,
    version BIGINT NOT NULL,
    gzipped BYTEA NOT NULL,
    PRIMARY KEY (group_name, version)
);

CREATE TABLE IF NOT EXISTS docket_history (
    group_name VARCHAR NOT NULL,
    version BIGINT NOT NULL,
    changes VARCHAR NOT NULL,
    PRIMARY KEY (group_name, version)
);

-- The size of all the history that has ever been written, and the size and the time at which a checkpoint is next considered.
ALTER TABLE docket_groups ADD COLUMN IF NOT EXISTS history_size BIGINT NOT NULL DEFAULT 0;
ALTER TABLE docket_groups ADD COLUMN IF NOT EXISTS checkpoint_due_size BIGINT NOT NULL DEFAULT 0;
ALTER TABLE docket_groups ADD COLUMN IF NOT EXISTS checkpoint_due_at BIGINT NOT NULL DEFAULT 0;

-- What the log is filtered by. An entry of format 1 has no user, and only the nodes that its JSON names.
ALTER TABLE docket_log ADD COLUMN IF NOT EXISTS tenant VARCHAR;
ALTER TABLE docket_log ADD COLUMN IF NOT EXISTS nodes VARCHAR;
ALTER TABLE docket_log ADD COLUMN IF NOT EXISTS terms VARCHAR;
-- An ended job has those of the entry with which it ended.
ALTER TABLE docket_jobs ADD COLUMN IF NOT EXISTS nodes VARCHAR;
ALTER TABLE docket_jobs ADD COLUMN IF NOT EXISTS terms VARCHAR;
UPDATE docket_log SET tenant = (SELECT tenant FROM docket_jobs WHERE docket_jobs.group_name = docket_log.group_name AND id = job)
WHERE tenant IS NULL;

-- The revision of the rules that decides every group, whichever server holds it. There is one row.
CREATE TABLE IF NOT EXISTS docket_rules (
    id INTEGER PRIMARY KEY,
    live VARCHAR NOT NULL,
    -- Names the last change to the history, so that a server need not read the history to see that it is in step.
    last_change VARCHAR NOT NULL,
    history VARCHAR NOT NULL
);

CREATE TABLE IF NOT EXISTS docket_revisions (
    revision VARCHAR PRIMARY KEY,
    last_live_at BIGINT NOT NULL,
    sources VARCHAR NOT NULL
);
CREATE INDEX IF NOT EXISTS docket_revisions_by_time ON docket_revisions (last_live_at, revision);

-- The running servers, each with the revision in its own rule folders. The time is by the database's clock.
CREATE TABLE IF NOT EXISTS docket_servers (
    id VARCHAR PRIMARY KEY,
    revision VARCHAR NOT NULL,
    seen_at TIMESTAMP WITH TIME ZONE NOT NULL
);

-- Names the outside cluster of which a group is a read-only record. Null for a group that runs its own rounds.
ALTER TABLE docket_groups ADD COLUMN IF NOT EXISTS mirror_of VARCHAR;

-- Each payload is stored once, and stays for as long as its job or a log entry that carries it.
CREATE TABLE IF NOT EXISTS docket_payloads (
    -- The group's name and the job's id in one, since H2 looks up a list of values only by the first column of an index.
    job_key VARCHAR NOT NULL,
    -- An id may be used again, so the payload is that of the job's entries after one seq and up to another.
    after_seq BIGINT NOT NULL,
    last_seq BIGINT NOT NULL,
    group_name VARCHAR NOT NULL,
    payload VARCHAR NOT NULL,
    PRIMARY KEY (job_key, last_seq)
);
CREATE INDEX IF NOT EXISTS docket_payloads_by_seq ON docket_payloads (group_name, last_seq);

-- The last log entry that carries the job's payload, or 0. Null for a job without a payload.
ALTER TABLE docket_jobs ADD COLUMN IF NOT EXISTS payload_seq BIGINT;

-- The ids of the jobs that were submitted with each Idempotency-Key, as a JSON list.
CREATE TABLE IF NOT EXISTS docket_keys (
    group_name VARCHAR NOT NULL,
    -- A hash of the key and its caller.
    key_hash VARCHAR NOT NULL,
    used_at BIGINT NOT NULL,
    ids VARCHAR NOT NULL,
    PRIMARY KEY (group_name, key_hash)
);
CREATE INDEX IF NOT EXISTS docket_keys_by_time ON docket_keys (group_name, used_at);
