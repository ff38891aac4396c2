-- The accepted definitions of one MCP server's tools, as JSON. The address is a hash of the server's
-- command or URL, and the configurations are those that use it at that address. Waiting holds the
-- definitions that a gate has seen and that nobody has accepted yet.
CREATE TABLE pins (
  server TEXT NOT NULL,
  address TEXT NOT NULL,
  configurations TEXT NOT NULL,
  accepted TEXT NOT NULL,
  waiting TEXT,
  PRIMARY KEY (server, address)
);

-- The tokens of sign-ins to MCP servers, and the steps towards them, each encrypted under a key
-- that is derived from the hash key. Only rows of tokens have a server.
CREATE TABLE sign_ins (id TEXT NOT NULL PRIMARY KEY, server TEXT, sealed TEXT NOT NULL, expires_at BIGINT);

-- An agent whose calls are blocked: for one actor, or for all if actor_id is empty. Running processes
-- read the rows twice a second.
CREATE TABLE suspensions (
  agent_id TEXT NOT NULL,
  actor_id TEXT NOT NULL,
  why TEXT,
  created_by TEXT NOT NULL,
  created_at BIGINT NOT NULL,
  PRIMARY KEY (agent_id, actor_id)
);

-- An operator's role, and groups as a JSON array. A row without a role is an admin's.
ALTER TABLE passes ADD COLUMN operator_role TEXT;
ALTER TABLE passes ADD COLUMN operator_groups TEXT;

-- The groups of a token's actor, as a JSON array. Null if the token binds none.
ALTER TABLE tokens ADD COLUMN actor_groups TEXT;

-- The key for hashing arguments, where nodes share no file. At most one row.
CREATE TABLE hash_keys (id INTEGER NOT NULL PRIMARY KEY, secret TEXT NOT NULL);

-- The ids of the calls that an idempotent write was sent in place of, with spaces between them.
ALTER TABLE claims ADD COLUMN earlier_sendings TEXT;

-- What a session has read. The last three columns hold keyed hashes of words, and never the words:
-- those of the person's prompts, the values that it knows, and what it wrote while untrusted.
CREATE TABLE sessions (
  id TEXT NOT NULL PRIMARY KEY,
  ends_at BIGINT NOT NULL,
  untrusted_tool TEXT,
  untrusted_call TEXT,
  untrusted_at BIGINT,
  private_tool TEXT,
  prompts TEXT NOT NULL,
  known TEXT NOT NULL,
  written TEXT NOT NULL
);
CREATE INDEX sessions_by_end ON sessions (ends_at);

-- A call that a client's hook has seen, and that is about to come over MCP with no word of its session.
-- With an empty session, it is a prompt that an agent wrote.
CREATE TABLE announced_calls (
  call_hash TEXT NOT NULL,
  session_id TEXT NOT NULL,
  ends_at BIGINT NOT NULL,
  PRIMARY KEY (call_hash, session_id)
);

-- What the calls in a slice of a chain add up to, and an index of them. A slice has a row for each
-- part, so that a search reads only the parts that it asks about. The rows are made from the entries,
-- after their commits, and only make reading quick: the table may be emptied.
DROP TABLE summaries;
CREATE TABLE summaries (
  chain TEXT NOT NULL,
  part TEXT NOT NULL,
  first_seq BIGINT NOT NULL,
  last_seq BIGINT NOT NULL,
  last_hash TEXT NOT NULL,
  content TEXT NOT NULL,
  PRIMARY KEY (chain, part, first_seq)
);

-- The detail of an event about a request for approval or a call starts with that id.
CREATE INDEX entries_of_events ON entries (substr(detail, 1, 80)) WHERE kind = 'event';
