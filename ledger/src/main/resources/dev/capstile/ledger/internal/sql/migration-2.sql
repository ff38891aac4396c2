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

-- The key for hashing arguments, where nodes share no file. At most one row.
CREATE TABLE hash_keys (id INTEGER NOT NULL PRIMARY KEY, secret TEXT NOT NULL);

-- The ids of the calls that an idempotent write was sent in place of, with spaces between them.
ALTER TABLE claims ADD COLUMN earlier_sendings TEXT;
