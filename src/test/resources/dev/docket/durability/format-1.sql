-- A database as release 0.1.0 left it, for H2 and PostgreSQL alike. Never edit it: every later release must open it.

CREATE TABLE "docket_schema_history" (
    "installed_rank" INT PRIMARY KEY, "version" VARCHAR(50), "description" VARCHAR(200) NOT NULL, "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL, "checksum" INT, "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP, "execution_time" INT NOT NULL, "success" BOOLEAN NOT NULL
);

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

INSERT INTO "docket_schema_history" VALUES (1, '1', 'groups', 'SQL', 'V1__groups.sql', -345235387, '', '2026-12-25 09:11:55.782778', 133, true);

INSERT INTO docket_groups VALUES ('main', '{"policy":{"ResourceRule":{"DefaultPriority":5,"DefaultQueue":2},"Options":{"gracePeriod":"36500d"}},"keep":{"decisions":500,"endedJobs":50}}', '{"time":"2026-12-25T09:12:18.946Z","revision":"0fbf6e4d2241","warnings":[]}', 14, 0, 1798189938946, 1798189968946, 7, 10, 0, 3, 0, 2, 1, 1, false);
INSERT INTO docket_groups VALUES ('gone', NULL, NULL, 2, 2, 1798189939081, NULL, 0, 0, 0, 0, 0, 0, 0, 0, false);

INSERT INTO docket_nodes VALUES ('main', 'npu-1', 2, '{"name":"npu-1","cpu":64,"memory":"512Gi","devices":{"type":"Ascend910","count":8},"labels":{"zone":"北京"}}');
INSERT INTO docket_nodes VALUES ('main', 'gpu-1', 3, '{"name":"gpu-1","cpu":7.5,"memory":"29296875Ki","devices":{"type":"A100","count":4,"unhealthy":[3]},"taints":[{"key":"team","value":"a","effect":"NoSchedule"}]}');
INSERT INTO docket_nodes VALUES ('main', 'spare', 4, '{"name":"spare","devices":{"type":"T4","count":2},"unschedulable":true}');

INSERT INTO docket_jobs VALUES ('main', 'done', 1, NULL, 'task', '{"id":"done","kind":"task","submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"devices":1}}', 6, 1, 'finished', '{"id":"done","kind":"task","submittedAt":"2026-12-25T09:12:18.072Z","queuedAt":"2026-12-25T09:12:18.072Z","replicas":1,"resources":{"devices":1}}', '{"job":"done","action":"finish","rules":[]}', 1, NULL, 1798189938225, 1);
INSERT INTO docket_jobs VALUES ('main', 'dropped', 2, NULL, 'task', '{"id":"dropped","kind":"task","submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"devices":1}}', 8, 2, 'cancelled', '{"id":"dropped","kind":"task","submittedAt":"2026-12-25T09:12:18.297Z","queuedAt":"2026-12-25T09:12:18.297Z","replicas":1,"resources":{"devices":1}}', '{"job":"dropped","action":"cancel","reason":{"code":"cancelled","message":"cancelled by admin"},"rules":[]}', 1, NULL, 1798189938364, 2);
INSERT INTO docket_jobs VALUES ('main', 'refused', 3, NULL, 'task', '{"id":"refused","kind":"task","priority":77,"submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"devices":1}}', 9, 3, 'rejected', '{"id":"refused","kind":"task","priority":77,"submittedAt":"2026-12-25T09:12:18.451Z","queuedAt":"2026-12-25T09:12:18.451Z","replicas":1,"resources":{"devices":1}}', '{"job":"refused","action":"reject","priority":77,"reason":{"code":"invalid-request","message":"priority 77 is off the scale, which runs from P0 (highest) to P9"},"rules":["A priority must be on the policy''s scale","A job has the priority that it asks for"]}', 0, NULL, 1798189938451, 3);
INSERT INTO docket_jobs VALUES ('main', 'victim', 4, '研究', 'task', '{"id":"victim","kind":"task","tenant":"研究","submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"cpu":8,"memory":"32Gi","devices":8},"nodeSelector":{"zone":"北京"}}', 12, 4, 'stopping', '{"id":"victim","kind":"task","tenant":"研究","submittedAt":"2026-12-25T09:12:18.560Z","queuedAt":"2026-12-25T09:12:18.560Z","replicas":1,"resources":{"cpu":8,"memory":"32Gi","devices":8},"nodeSelector":{"zone":"北京"},"running":{"since":"2026-12-25T09:12:18.560Z","placements":[{"node":"npu-1","devices":[0,1,2,3,4,5,6,7]}],"stoppingFor":"urgent"}}', '{"job":"victim","action":"preempt","by":"urgent","priority":5,"reason":{"code":"preempted","message":"this P5 task makes room for urgent, a P0 service"},"rules":["A service may evict a task of lower priority","Lose as few devices as possible","Evict as few jobs as possible","Evict the jobs that started most recently","The highest priority among the victims is as low as possible","A job has the policy''s default priority"]}', 1, 4951789938758, NULL, 0);
INSERT INTO docket_jobs VALUES ('main', 'gang', 5, NULL, 'task', '{"id":"gang","kind":"task","submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","roles":[{"name":"lead","replicas":1,"resources":{"devices":0.5,"deviceTypes":["A100"]}},{"name":"worker","replicas":2,"resources":{"devices":1,"deviceTypes":["A100"]}}],"preemptible":false,"tolerations":[{"key":"team","operator":"Exists"}]}', 11, 5, 'running', '{"id":"gang","kind":"task","submittedAt":"2026-12-25T09:12:18.653Z","queuedAt":"2026-12-25T09:12:18.653Z","roles":[{"name":"lead","replicas":1,"resources":{"devices":0.5,"deviceTypes":["A100"]}},{"name":"worker","replicas":2,"resources":{"devices":1,"deviceTypes":["A100"]}}],"preemptible":false,"tolerations":[{"key":"team","operator":"Exists"}],"running":{"since":"2026-12-25T09:12:18.653Z","placements":[{"node":"gpu-1","devices":[0],"role":"worker"},{"node":"gpu-1","devices":[1],"role":"worker"},{"node":"gpu-1","devices":[2],"role":"lead"}]}}', '{"job":"gang","action":"start","priority":5,"placements":[{"node":"gpu-1","devices":[0],"role":"worker"},{"node":"gpu-1","devices":[1],"role":"worker"},{"node":"gpu-1","devices":[2],"role":"lead"}],"rules":["On hardware without rings, any devices will do","With devices, pack: take the node with the least device capacity free","A share takes the node''s fullest device that fits","A job has the policy''s default priority"]}', 1, NULL, NULL, 0);
INSERT INTO docket_jobs VALUES ('main', 'urgent', 6, NULL, 'service', '{"id":"urgent","kind":"service","priority":0,"submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"devices":2}}', 12, 6, 'waiting', '{"id":"urgent","kind":"service","priority":0,"submittedAt":"2026-12-25T09:12:18.758Z","queuedAt":"2026-12-25T09:12:18.758Z","replicas":1,"resources":{"devices":2},"reserved":[{"node":"npu-1","devices":[0,1]}]}', '{"job":"urgent","action":"wait","priority":0,"reserved":[{"node":"npu-1","devices":[0,1]}],"reason":{"code":"awaiting-victims","message":"waits for victim to stop; its place on npu-1 is reserved"},"rules":["A job whose room is reserved holds nobody, as nobody can take that room","Traversal: a job that cannot start holds nobody","A job has the priority that it asks for"]}', 0, NULL, NULL, 0);
INSERT INTO docket_jobs VALUES ('main', 'patient', 7, NULL, 'notebook', '{"id":"patient","kind":"notebook","submittedAt":"0001-01-01T00:00:00Z","queuedAt":"0001-01-01T00:00:00Z","replicas":1,"resources":{"devices":8},"onePerNode":true}', 14, 7, 'waiting', '{"id":"patient","kind":"notebook","tags":{"note":"it''s \"late\""},"priority":7,"submittedAt":"2026-12-25T09:12:18.838Z","queuedAt":"2026-12-25T09:12:18.838Z","replicas":1,"resources":{"devices":8},"onePerNode":true}', '{"job":"patient","action":"wait","priority":5,"reason":{"code":"no-room","message":"needs 8 Ascend910 devices; the closest is npu-1 with 0 free"},"rules":["Traversal: a job that cannot start holds nobody","A job has the policy''s default priority"]}', 0, NULL, NULL, 0);

INSERT INTO docket_log VALUES ('main', 1, 'done', '{"seq":1,"time":"2026-12-25T09:12:18.072Z","revision":"0fbf6e4d2241","job":"done","action":"start","priority":5,"placements":[{"node":"npu-1","devices":[0],"group":"D"}],"rules":["Up to 4 chips come from one ring, in the group that the HCCS table gives","A later HCCS group is used only when no node offers an earlier one","With devices, pack: take the node with the least device capacity free","A job has the policy''s default priority"]}');
INSERT INTO docket_log VALUES ('main', 2, 'done', '{"seq":2,"time":"2026-12-25T09:12:18.225Z","revision":"0fbf6e4d2241","job":"done","action":"finish","rules":[]}');
INSERT INTO docket_log VALUES ('main', 3, 'dropped', '{"seq":3,"time":"2026-12-25T09:12:18.297Z","revision":"0fbf6e4d2241","job":"dropped","action":"start","priority":5,"placements":[{"node":"npu-1","devices":[0],"group":"D"}],"rules":["Up to 4 chips come from one ring, in the group that the HCCS table gives","A later HCCS group is used only when no node offers an earlier one","With devices, pack: take the node with the least device capacity free","A job has the policy''s default priority"]}');
INSERT INTO docket_log VALUES ('main', 4, 'dropped', '{"seq":4,"time":"2026-12-25T09:12:18.364Z","revision":"0fbf6e4d2241","job":"dropped","action":"cancel","reason":{"code":"cancelled","message":"cancelled by admin"},"rules":[]}');
INSERT INTO docket_log VALUES ('main', 5, 'refused', '{"seq":5,"time":"2026-12-25T09:12:18.451Z","revision":"0fbf6e4d2241","job":"refused","action":"reject","priority":77,"reason":{"code":"invalid-request","message":"priority 77 is off the scale, which runs from P0 (highest) to P9"},"rules":["A priority must be on the policy''s scale","A job has the priority that it asks for"]}');
INSERT INTO docket_log VALUES ('main', 6, 'victim', '{"seq":6,"time":"2026-12-25T09:12:18.560Z","revision":"0fbf6e4d2241","job":"victim","action":"start","priority":5,"placements":[{"node":"npu-1","devices":[0,1,2,3,4,5,6,7],"group":"A"}],"rules":["8 chips take the whole node","A later HCCS group is used only when no node offers an earlier one","With devices, pack: take the node with the least device capacity free","A job has the policy''s default priority"]}');
INSERT INTO docket_log VALUES ('main', 7, 'gang', '{"seq":7,"time":"2026-12-25T09:12:18.653Z","revision":"0fbf6e4d2241","job":"gang","action":"start","priority":5,"placements":[{"node":"gpu-1","devices":[0],"role":"worker"},{"node":"gpu-1","devices":[1],"role":"worker"},{"node":"gpu-1","devices":[2],"role":"lead"}],"rules":["On hardware without rings, any devices will do","With devices, pack: take the node with the least device capacity free","A share takes the node''s fullest device that fits","A job has the policy''s default priority"]}');
INSERT INTO docket_log VALUES ('main', 8, 'victim', '{"seq":8,"time":"2026-12-25T09:12:18.758Z","revision":"0fbf6e4d2241","job":"victim","action":"preempt","by":"urgent","priority":5,"reason":{"code":"preempted","message":"this P5 task makes room for urgent, a P0 service"},"rules":["A service may evict a task of lower priority","Lose as few devices as possible","Evict as few jobs as possible","Evict the jobs that started most recently","The highest priority among the victims is as low as possible","A job has the policy''s default priority"]}');
INSERT INTO docket_log VALUES ('main', 9, 'urgent', '{"seq":9,"time":"2026-12-25T09:12:18.758Z","revision":"0fbf6e4d2241","job":"urgent","action":"wait","priority":0,"reserved":[{"node":"npu-1","devices":[0,1]}],"reason":{"code":"awaiting-victims","message":"waits for victim to stop; its place on npu-1 is reserved"},"rules":["A job whose room is reserved holds nobody, as nobody can take that room","Traversal: a job that cannot start holds nobody","A job has the priority that it asks for"]}');
INSERT INTO docket_log VALUES ('main', 10, 'patient', '{"seq":10,"time":"2026-12-25T09:12:18.838Z","revision":"0fbf6e4d2241","job":"patient","action":"wait","priority":5,"reason":{"code":"no-room","message":"needs 8 Ascend910 devices; the closest is npu-1 with 0 free"},"rules":["Traversal: a job that cannot start holds nobody","A job has the policy''s default priority"]}');
