SELECT pg_catalog.set_config('search_path', '', false);
CREATE TABLE public.alert_cursors (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL
);
CREATE TABLE public.alert_turns (
    turn bigint NOT NULL,
    memory text NOT NULL
);
CREATE TABLE public.alerts (
    id text NOT NULL COLLATE pg_catalog."C",
    webhook text NOT NULL COLLATE pg_catalog."C",
    alert text NOT NULL COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    attempts integer NOT NULL,
    due_at bigint NOT NULL,
    error text COLLATE pg_catalog."C"
);
CREATE TABLE public.approvals (
    id text NOT NULL COLLATE pg_catalog."C",
    binding text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    requested_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    approved integer,
    answered_by text COLLATE pg_catalog."C",
    why text COLLATE pg_catalog."C",
    preview_hash text COLLATE pg_catalog."C",
    subject text COLLATE pg_catalog."C"
);
CREATE TABLE public.claims (
    ordinal bigint NOT NULL,
    call_id text NOT NULL COLLATE pg_catalog."C",
    key_hash text COLLATE pg_catalog."C",
    likeness text COLLATE pg_catalog."C",
    session_id text COLLATE pg_catalog."C",
    tool_key text COLLATE pg_catalog."C",
    dedupe_hash text COLLATE pg_catalog."C",
    dedupe_until bigint,
    resources text COLLATE pg_catalog."C",
    state text NOT NULL COLLATE pg_catalog."C",
    ends_at bigint,
    unheard_from bigint,
    grounds text COLLATE pg_catalog."C",
    answer text COLLATE pg_catalog."C",
    earlier_sendings text
);
CREATE VIEW public.clock AS
 SELECT (floor((EXTRACT(epoch FROM statement_timestamp()) * (1000)::numeric)))::bigint AS now;
CREATE TABLE public.entries (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    "time" text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    call_id text COLLATE pg_catalog."C",
    door text COLLATE pg_catalog."C",
    agent_id text COLLATE pg_catalog."C",
    tool text COLLATE pg_catalog."C",
    effect text COLLATE pg_catalog."C",
    args_hash text COLLATE pg_catalog."C",
    actor_id text COLLATE pg_catalog."C",
    workspace_id text COLLATE pg_catalog."C",
    document_id text COLLATE pg_catalog."C",
    session_id text COLLATE pg_catalog."C",
    run_id text COLLATE pg_catalog."C",
    tool_call_id text COLLATE pg_catalog."C",
    trace_id text COLLATE pg_catalog."C",
    idempotency_key text COLLATE pg_catalog."C",
    dry_run integer,
    policy_hash text COLLATE pg_catalog."C",
    event_type text COLLATE pg_catalog."C",
    detail text COLLATE pg_catalog."C",
    outcome text COLLATE pg_catalog."C",
    reason text COLLATE pg_catalog."C",
    duration_us bigint,
    outcome_detail text COLLATE pg_catalog."C",
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE VIEW public.calls AS
 SELECT c.chain,
    c.seq,
    c."time",
    c.call_id,
    c.door,
    c.agent_id,
    c.tool,
    c.effect,
    c.args_hash,
    c.actor_id,
    c.workspace_id,
    c.document_id,
    c.session_id,
    c.run_id,
    c.tool_call_id,
    c.trace_id,
    c.idempotency_key,
    c.dry_run,
    c.policy_hash,
    c.detail,
    COALESCE(s.outcome, c.outcome,
        CASE
            WHEN (( SELECT claims.ends_at
               FROM public.claims
              WHERE (claims.call_id = c.call_id)) >= ( SELECT clock.now
               FROM public.clock)) THEN 'running'::text
            WHEN ((c.effect = 'write'::text) AND (c.dry_run = 0)) THEN 'unknown'::text
            ELSE 'error'::text
        END) AS outcome,
    COALESCE(s.reason, c.reason) AS reason,
    COALESCE(s.duration_us, c.duration_us) AS duration_us,
    COALESCE(s.outcome_detail, c.outcome_detail) AS outcome_detail,
    COALESCE(s.chain, c.chain) AS latest_chain,
    COALESCE(s.seq, c.seq) AS latest_seq
   FROM (public.entries c
     LEFT JOIN public.entries s ON (((c.kind = 'intent'::text) AND (s.call_id = c.call_id) AND (s.kind = 'settled'::text) AND (NOT (EXISTS ( SELECT 1
           FROM public.entries later
          WHERE ((later.call_id = s.call_id) AND (later.kind = 'settled'::text) AND
                CASE
                    WHEN (later.chain = s.chain) THEN (later.seq > s.seq)
                    ELSE (ROW(later."time", (later.outcome <> 'unknown'::text), later.chain) > ROW(s."time", (s.outcome <> 'unknown'::text), s.chain))
                END)))))))
  WHERE (c.kind = ANY (ARRAY['answered'::text, 'intent'::text]));
CREATE TABLE public.capstile_migrations (
    version integer NOT NULL
);
CREATE TABLE public.chains (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.charges (
    counter text NOT NULL COLLATE pg_catalog."C",
    ends_at bigint NOT NULL,
    total_before text NOT NULL COLLATE pg_catalog."C",
    total_after text NOT NULL COLLATE pg_catalog."C"
);
ALTER TABLE public.claims ALTER COLUMN ordinal ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public.claims_ordinal_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.grants (
    grant_id text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    cap text NOT NULL COLLATE pg_catalog."C",
    base text NOT NULL COLLATE pg_catalog."C",
    why text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    revoked_by text COLLATE pg_catalog."C",
    revoked_at bigint
);
CREATE TABLE public.hash_keys (
    id integer NOT NULL,
    secret text NOT NULL
);
CREATE TABLE public.passes (
    pass_id text NOT NULL COLLATE pg_catalog."C",
    secret_hash text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL COLLATE pg_catalog."C",
    operator text NOT NULL COLLATE pg_catalog."C",
    key_id text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    revoked_by text COLLATE pg_catalog."C",
    revoked_at bigint
);
CREATE TABLE public.pins (
    server text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    configurations text NOT NULL COLLATE pg_catalog."C",
    accepted text NOT NULL COLLATE pg_catalog."C",
    waiting text COLLATE pg_catalog."C"
);
CREATE TABLE public.starts (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.summaries (
    chain text NOT NULL COLLATE pg_catalog."C",
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    earliest bigint NOT NULL,
    latest bigint NOT NULL,
    loose text NOT NULL COLLATE pg_catalog."C",
    minutes text NOT NULL COLLATE pg_catalog."C",
    sieve text NOT NULL COLLATE pg_catalog."C",
    tallies text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.token_revocations (
    total bigint NOT NULL
);
CREATE TABLE public.tokens (
    token_id text NOT NULL COLLATE pg_catalog."C",
    secret_hash text NOT NULL COLLATE pg_catalog."C",
    agent_id text NOT NULL COLLATE pg_catalog."C",
    actor_id text COLLATE pg_catalog."C",
    workspace_id text COLLATE pg_catalog."C",
    note text COLLATE pg_catalog."C",
    trusted integer NOT NULL,
    run_id text COLLATE pg_catalog."C",
    run_terms text COLLATE pg_catalog."C",
    parent_id text COLLATE pg_catalog."C",
    root_id text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    revoked_by text COLLATE pg_catalog."C",
    revoked_at bigint
);
INSERT INTO public.alert_cursors VALUES ('bf05d8e0', 1);
INSERT INTO public.alert_cursors VALUES ('64200af7', 4150);
INSERT INTO public.alert_turns VALUES (5, '{"bursts":{"support":{"times":[1798601401575,1798601403372,1798601403773],"untold":3}},"gathered":{},"toldAt":{},"changedTools":{"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4 notes__read":1798601403773}}');
INSERT INTO public.alerts VALUES ('msg_1a2c4ff7516c288fb4ef3e33cc8', 'team', '{"type":"call.unknown","agentId":"support","time":"2026-12-30T03:30:02.319Z","count":2,"examples":[{"callId":"call_1a2c4ff67c23ecb9be1921c11ba","tool":"shop__refund"},{"callId":"call_1a2c4ff68798cebbb0f643eadf6","tool":"shop__refund"}]}', 'queued', 1, 1798601411103, 'it answered 503');
INSERT INTO public.alerts VALUES ('msg_1a2c4ff751921f3e8fb2a8780d2', 'team', '{"type":"tool.changed","agentId":null,"time":"2026-12-30T03:30:03.773Z","count":1,"examples":[{"tool":"notes__read"}]}', 'delivered', 1, 1798601406754, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c4ff75193e2888a497564763', 'team', '{"type":"limit.reached","agentId":"support","time":"2026-12-30T03:30:03.372Z","count":1,"examples":[{"callId":"call_1a2c4ff6bea926339fcff39548f","reason":"limit_reached","tool":"shop__ship"}]}', 'failed', 1, 1798601406766, 'it answered 410');
INSERT INTO public.alerts VALUES ('msg_1a2c4ff751a551d2822e3526fb6', 'team', '{"type":"approval.pending","agentId":"support","time":"2026-12-30T03:30:04.562Z","count":1,"examples":[{"approvalId":"apr_9cd16a65b33a","callId":"call_1a2c4ff708f0b7d450f20b80edf","tool":"shop__refund"}]}', 'delivered', 1, 1798601408874, NULL);
INSERT INTO public.approvals VALUES ('apr_9cd16a65b33a', '1878826ebe75fc85d914143c184fa7dc  ann', 'support', 1798601404562, 4952215804562, NULL, NULL, NULL, NULL, '{"tool":"shop__refund","args":{"order":"waiting","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c4ff708fd95000c3a7bb1a35","runId":"run_1a2c4ff708f7aa5dec3b3d2abcf","toolCallId":"call_1a2c4ff708f0b7d450f20b80edf","traceId":"c050ca709f05923e1f46335166b6de14","idempotencyKey":"waiting"},"task":null,"needs":["shop.refund on order:waiting"],"asked":["shop.refund on order:waiting"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_4400e18aaa48', 'a6974ac53fe07bedd61ee42f01c1117c  ann', 'support', 1798601404165, 4952215804955, 1, 'operator', NULL, NULL, '{"tool":"shop__refund","args":{"order":"approved","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c4ff6f0035cd811f31296c92","runId":"run_1a2c4ff6f0046b208a0d4830215","toolCallId":"call_1a2c4ff6f00b7499a32d96c0cbf","traceId":"e72543d8fd254a76e1c07a4c310c7601","idempotencyKey":"approved"},"task":null,"needs":["shop.refund on order:approved"],"asked":["shop.refund on order:approved"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_df5e2753c308', '60527489ef72c3f1f3dea63f2f5c464d  ann', 'support', 1798601404362, 4952215804994, 0, 'operator', 'duplicate', NULL, NULL);
INSERT INTO public.capstile_migrations VALUES (1);
INSERT INTO public.capstile_migrations VALUES (2);
INSERT INTO public.chains VALUES ('bf05d8e0', 1, 'b87ba488864b6bb72b5b1a30fabcc0115c5c049d8aea78cf028c148862bf518d');
INSERT INTO public.chains VALUES ('64200af7', 4151, '5b758269a5c0e5ca5b97d54b37a96824ed0e848cd9275318d7eb9d66788f5f7d');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952287802962, '0', '1');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952287803164, '1', '2');
INSERT INTO public.claims VALUES (4, 'call_1a2c4ff67c23ecb9be1921c11ba', '4cfabb389b96a43c948d1a2409e1d78e', '64bd9e4da1e364428548b6d0d82ec4fc855818e91bfdc71fd26ccb6b5d56d924', 'session_1a2c4ff67c30a057422acb5b11f', '4cfabb389b96a43c948d1a2409e1d78e', NULL, NULL, '1c7666b8c1c98f77', 'unknown', NULL, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["lost"]}]}', NULL, NULL);
INSERT INTO public.claims VALUES (11, 'call_1a2c4ff8111797fcc60aadb3ea6', '3bb7509d6aa475aeb997da890329cdbb', '64bd9e4da1e364428548b6d0d82ec4fc1d53ede684641120bf2612ae3fe04fb3', 'session', '3bb7509d6aa475aeb997da890329cdbb', NULL, NULL, 'd92f74c086ff149f', 'running', 1798601415802, NULL, '{"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["crashed"]}],"conditions":{"args.amount > 100":false}}', NULL, NULL);
INSERT INTO public.claims VALUES (1, 'call_1a2c4ff605d40e274b3d2096a25', '5bfed56ac64d4a245aa00733ea1c0c29', '64bd9e4da1e364428548b6d0d82ec4fca14a7f3942ff9be9c860e418da93c6d9', 'session_1a2c4ff605dc90a3deef6fc0a1e', '5bfed56ac64d4a245aa00733ea1c0c29', NULL, NULL, 'e305fa08c63dbcff', 'answered', 4952287800426, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["archived"]}]}', '{"failure":null,"withheld":null,"result":{"order":"archived","amount":5,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (2, 'call_1a2c4ff65975e4dd4279312c997', 'c405fb600bbe366cb353f2e49d0bc670', '64bd9e4da1e364428548b6d0d82ec4fc56d96a58ef5db0924aee644e82493415', 'session_1a2c4ff6597ef0e77dfd1e3942b', 'c405fb600bbe366cb353f2e49d0bc670', NULL, NULL, '9a05efe4589ab8fd', 'answered', 4952287801764, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["paid"]}]}', '{"failure":null,"withheld":null,"result":{"order":"paid","amount":10,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (3, 'call_1a2c4ff670a7e8bb882d2afe13e', 'b4e2eb4de5b08603deffb36c30704170', '64bd9e4da1e364428548b6d0d82ec4fc317685528af21d8e7ff67c14a3f05068', 'session_1a2c4ff670a2ffc7ebfa9f95347', 'b4e2eb4de5b08603deffb36c30704170', NULL, NULL, '4a1e9a163a60fe63', 'answered', 4952287802136, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["refused"]}]}', '{"failure":"server shop answered with status 400","withheld":null,"result":{"error":"no such order"}}', NULL);
INSERT INTO public.claims VALUES (5, 'call_1a2c4ff68798cebbb0f643eadf6', 'f5db715ebbdf560f8c50879872d6b1f9', '64bd9e4da1e364428548b6d0d82ec4fcc0a695e86e5cdfdb0ae1f675f4feac42', 'session_1a2c4ff687a39c23b245407400e', 'f5db715ebbdf560f8c50879872d6b1f9', NULL, NULL, 'f4283403659baba7', 'answered', 4952287802670, 1798601402670, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["found"]}]}', '{"failure":null,"withheld":"a person confirmed that it happened, and its result was never received","result":null}', NULL);
INSERT INTO public.claims VALUES (8, 'call_1a2c4ff7178030d24c016a314d9', '718c12a428cf1e3f54d5243a4bfdf75d', '64bd9e4da1e364428548b6d0d82ec4fc6f882f9564e3235271f48e370e162457', 'session_1a2c4ff71789a2aa0b8ad2f085d', '718c12a428cf1e3f54d5243a4bfdf75d', NULL, NULL, '8427e50c45a07d4e', 'answered', 4952287804808, NULL, '{"conditions":{"args.amount > 100":true},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["used"]}]}', '{"failure":null,"withheld":null,"result":{"order":"used","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (9, 'call_1a2c4ff730795aad43b11f01a56', NULL, '64bd9e4d00558c58586183e98de0c71d40a709f07b3f34dd3e63146789b61892', 'session_1a2c4ff7307bd7ee4fdbdca4f9e', '5232a289e6c617ce156e42f98d957b22', NULL, NULL, '5f035955dccad8e2', 'answered', 4952287805206, NULL, '{"conditions":{},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["granted"]}]}', '{"failure":null,"withheld":null,"result":{"order":"granted","amount":1,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (10, 'call_1a2c4ff7532d5108f53dfd3bcce', '601b16515e2398e0f712f4a9be04077a', '64bd9e4dc3aff71c4094d4b4668efc15d0c9badc72a51a78a883028cb69abfaa', 'session', '601b16515e2398e0f712f4a9be04077a', NULL, NULL, 'fe3db6462f4deb4a', 'answered', 4952287805757, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["in-run"]}]}', '{"failure":null,"withheld":null,"result":{"order":"in-run","amount":1,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (6, 'call_1a2c4ff6a4f0ac2586d477959aa', NULL, '64bd9e4da1c3b65ed28562b38b9f882ebaa403a692e3d2ca8a1b1c0a6ddd9ca7', 'session_1a2c4ff6a4f9e7415a237d317cf', '3909682f29461fc439b534120aa31b9e', '044e12c1d4c50d20afe880a788db8064', 4952287802959, 'f08934d52e36252a', 'answered', 4952287802976, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["a"]}]}', '{"failure":null,"withheld":null,"result":{"order":"a"}}', NULL);
INSERT INTO public.claims VALUES (7, 'call_1a2c4ff6b1843fb59905d3cbbda', NULL, '64bd9e4da1c3b65ed28562b38b9f882ef9c81d0baccf7a7f1a72e507e400ee44', 'session_1a2c4ff6b187ef99ee39fa0f11c', '445311136b9ad5fd1903c661fcc14fcc', '39a6d59c49f1d37cca6648395a932547', 4952287803161, 'ce4429e997b0a08a', 'answered', 4952287803174, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["b"]}]}', '{"failure":null,"withheld":null,"result":{"order":"b"}}', NULL);
INSERT INTO public.entries VALUES ('64200af7', 4084, '2026-12-30T03:30:01.006Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'entries_pruned', '{"archive":"archive.jsonl.gz","through":[{"chain":"64200af7","seq":4083,"hash":"a8c3271725e81999fb6f076f9c4df45602646f42392bf7b21034f9a8a29462d2"}]}', NULL, NULL, NULL, NULL, '525d7050cd49a401b08e12a0ff62c77e2aa165e6595eb5fd004bb99ab7271852');
INSERT INTO public.entries VALUES ('64200af7', 4085, '2026-12-30T03:30:01.296Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'server_pinned', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","server":"notes","source":"first_use"}', NULL, NULL, NULL, NULL, 'e5d0054904803a547fde8c8bef1b5cd232a13e02f65d3894d798e0dfcfa6cde5');
INSERT INTO public.entries VALUES ('64200af7', 4086, '2026-12-30T03:30:01.307Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","tools":[{"tool":"notes/instructions","change":"new","id":"4c61bf16261971f2f0301364c3017dfb"},{"tool":"notes__read","change":"new","id":"cb78b8e3437d94f7cd3b1ff48a496b12"}]}', NULL, NULL, NULL, NULL, 'f6c72f7a3ccd8040695e1ab2ff4158a977f90605c1c7f2ac0e6aafa8f1fc9a25');
INSERT INTO public.entries VALUES ('64200af7', 4087, '2026-12-30T03:30:01.384Z', 'answered', 'call_1a2c4ff641abd8be38facbbfa8e', 'cli', 'support', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c4ff641ad680d5384af9fed6', 'run_1a2c4ff641aeee3951adca9a8b5', 'call_1a2c4ff641abd8be38facbbfa8e', '44b6203507cc5064f179322833acac1a', 'call_1a2c4ff641abd8be38facbbfa8e', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","rule":"allow notes.read on note:*","origin":"capstile.yaml:29"}],"bound":["actorId","workspaceId"]}', 'success', NULL, 12483, '{}', '307422e9ea69d2b96f8981ecddc000f8adbcab39215ab322495b5d1a8d80b6d1');
INSERT INTO public.entries VALUES ('64200af7', 4088, '2026-12-30T03:30:01.575Z', 'answered', 'call_1a2c4ff64e12c7bbeb113da4e2f', 'cli', 'support', 'notes__read', 'read', '08d65439b804fef97ac478f7e429dd9d9dcbf835658cf6db111d401685700d43', 'ann', 'acme', NULL, 'session_1a2c4ff64e27d65592b283a0a5e', 'run_1a2c4ff64e27ec58ba5d9e6025a', 'call_1a2c4ff64e12c7bbeb113da4e2f', 'e025ef1a383ba9b16ee44011b7965d19', 'call_1a2c4ff64e12c7bbeb113da4e2f', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:private","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","origin":"capstile.yaml:35"}],"bound":["actorId","workspaceId"]}', 'blocked', 'denied_by_rule', 4684, '{"message":"support lacks notes.read on note:private: a rule denies it"}', 'c4b96d89a45f7d418d51e943288b9f9a55a385faac49cc99adbaf1fc87b85a32');
INSERT INTO public.entries VALUES ('64200af7', 4089, '2026-12-30T03:30:01.755Z', 'intent', 'call_1a2c4ff65975e4dd4279312c997', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c4ff6597ef0e77dfd1e3942b', 'run_1a2c4ff65973ad84f8f2967032c', 'call_1a2c4ff65975e4dd4279312c997', 'eae32f738508c84a15953d5821ae48ce', 'paid', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"paid","amount":10},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '67a9b13c6f5c070e70e34bd95132af24a3d8b670bc22b7c5a92be343742edc52');
INSERT INTO public.entries VALUES ('64200af7', 4090, '2026-12-30T03:30:01.764Z', 'settled', 'call_1a2c4ff65975e4dd4279312c997', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 14002, '{}', 'bd5197ca756562297ce7b158e6bf43018e1b1a20ac267344b4d0acf9cab58a9e');
INSERT INTO public.entries VALUES ('64200af7', 4091, '2026-12-30T03:30:01.947Z', 'answered', 'call_1a2c4ff6659ed046b6925e18ebd', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c4ff66593ebc523b8570b40a', 'run_1a2c4ff66599c41bb617925966a', 'call_1a2c4ff6659ed046b6925e18ebd', 'dd2417ad2111ee682facd9e318ec20b3', 'paid', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"paid","amount":10},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', 'replayed', NULL, 5612, '{"firstCallId":"call_1a2c4ff65975e4dd4279312c997"}', 'f9e7fb93a760f2f0e82a4b4066b7af029410e050c89a074aa0bf3eb8ecb10a4d');
INSERT INTO public.entries VALUES ('64200af7', 4092, '2026-12-30T03:30:02.124Z', 'intent', 'call_1a2c4ff670a7e8bb882d2afe13e', 'cli', 'support', 'shop__refund', 'write', '596b1f146d3638eb5c859cacad63a213a2c5f968f9de33f8803743c48bc08698', 'ann', 'acme', NULL, 'session_1a2c4ff670a2ffc7ebfa9f95347', 'run_1a2c4ff670a3c8684405a7b3889', 'call_1a2c4ff670a7e8bb882d2afe13e', '9bac29630b16676c1e3b4d2fe0b6636b', 'refused', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"refused","amount":10},"needs":[{"cap":"shop.refund on order:refused","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '436d88d4a482709148e93c1d75f150e977cc1b11ef05c20d1870a63b93672d3a');
INSERT INTO public.entries VALUES ('64200af7', 4093, '2026-12-30T03:30:02.136Z', 'settled', 'call_1a2c4ff670a7e8bb882d2afe13e', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'error', NULL, 14613, '{}', 'fc7ca46e58fdf78b6263961a39de00745bab214c3e353695834d607ffe0b5409');
INSERT INTO public.entries VALUES ('64200af7', 4094, '2026-12-30T03:30:02.310Z', 'intent', 'call_1a2c4ff67c23ecb9be1921c11ba', 'cli', 'support', 'shop__refund', 'write', 'acf54071f1298ad3f83768cbd73e1851f6d2d8ba16168e6ec4802b9e0ff1f8dc', 'ann', 'acme', NULL, 'session_1a2c4ff67c30a057422acb5b11f', 'run_1a2c4ff67c3da72e7f61c0c2073', 'call_1a2c4ff67c23ecb9be1921c11ba', '763dc78ba4598c84e99cb1cc41c8e66a', 'lost', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"lost","amount":10},"needs":[{"cap":"shop.refund on order:lost","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, 'e1806b63520754bc4b2c602a1e431a3f624d33905d1cd4d14bf2fe27a9936493');
INSERT INTO public.entries VALUES ('64200af7', 4095, '2026-12-30T03:30:02.319Z', 'settled', 'call_1a2c4ff67c23ecb9be1921c11ba', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 13659, '{}', '54605559a2043996df26778e0555d9c08a9e4ef2751dc14198f6803d207b9c4a');
INSERT INTO public.entries VALUES ('64200af7', 4096, '2026-12-30T03:30:02.492Z', 'intent', 'call_1a2c4ff68798cebbb0f643eadf6', 'cli', 'support', 'shop__refund', 'write', 'a868dc12d23904f45592890a4cc82486b32f215ac1032ae41bfebf69d2a89d8f', 'ann', 'acme', NULL, 'session_1a2c4ff687a39c23b245407400e', 'run_1a2c4ff687a5eee35c42117b2a4', 'call_1a2c4ff68798cebbb0f643eadf6', 'bad3efb6b6312314b79cb4a5ef701303', 'found', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"found","amount":10},"needs":[{"cap":"shop.refund on order:found","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, 'c615223f9320ee99b38533ee6cecdbbc18c37b0689b06ab35c53a15e0a49e5ec');
INSERT INTO public.entries VALUES ('64200af7', 4097, '2026-12-30T03:30:02.500Z', 'settled', 'call_1a2c4ff68798cebbb0f643eadf6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 11669, '{}', '41b7e32f32ae5ca91a7288276350f8e6460eb384945f1515b03e046769d80ef7');
INSERT INTO public.entries VALUES ('64200af7', 4098, '2026-12-30T03:30:02.670Z', 'settled', 'call_1a2c4ff68798cebbb0f643eadf6', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, NULL, '{"resolvedBy":"operator"}', '2289e1bada46bae690e539c3e41a47de29d6378a29839d894c0724e2d75568ac');
INSERT INTO public.entries VALUES ('64200af7', 4099, '2026-12-30T03:30:02.670Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'call_resolved', '{"callId":"call_1a2c4ff68798cebbb0f643eadf6","happened":true,"why":"seen"}', NULL, NULL, NULL, NULL, '71328b6deb958c2b53f68c156000f28cec6bc67d26caf8f15e4389a4ed97a23c');
INSERT INTO public.entries VALUES ('64200af7', 4100, '2026-12-30T03:30:02.765Z', 'answered', 'call_1a2c4ff6988577e6ec905261d06', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c4ff6988fb4f772b8c8a7d62', 'run_1a2c4ff698811cb8773e28894a2', 'call_1a2c4ff6988577e6ec905261d06', 'a952eab51590cb5195228e3fd6b4e026', 'call_1a2c4ff6988577e6ec905261d06', 1, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', 'dry_run', NULL, 4637, '{}', '9d9a06f5bc610fdaa2ca7bbcd6e9bf14a928ced7ff9461291a1b7d1750924879');
INSERT INTO public.entries VALUES ('64200af7', 4101, '2026-12-30T03:30:02.962Z', 'intent', 'call_1a2c4ff6a4f0ac2586d477959aa', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c4ff6a4f9e7415a237d317cf', 'run_1a2c4ff6a4f8d58124f58aa002c', 'call_1a2c4ff6a4f0ac2586d477959aa', 'fd49abd25d65a6319ead694b670a092e', 'call_1a2c4ff6a4f0ac2586d477959aa', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, '078e3b70094a4798febbce3b4ef61d4dc037d4b4ec80e289fcb9e501f8c07d93');
INSERT INTO public.entries VALUES ('64200af7', 4102, '2026-12-30T03:30:02.976Z', 'settled', 'call_1a2c4ff6a4f0ac2586d477959aa', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 18563, '{}', '0c98866d74233eb7f86fe7942f76b092499ea7dbaeb9068489ff3ab62f59a24f');
INSERT INTO public.entries VALUES ('64200af7', 4103, '2026-12-30T03:30:03.164Z', 'intent', 'call_1a2c4ff6b1843fb59905d3cbbda', 'cli', 'support', 'shop__ship', 'write', '7af3d9a92626db14f3a70ae25b3aab705a5181ba79578b1723f4a00c04834b04', 'ann', 'acme', NULL, 'session_1a2c4ff6b187ef99ee39fa0f11c', 'run_1a2c4ff6b183c4772c1e225b30a', 'call_1a2c4ff6b1843fb59905d3cbbda', '4545bfe9d92cc37f30fbcd7106fa62ed', 'call_1a2c4ff6b1843fb59905d3cbbda', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:b","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, 'baab7d86c6650e12f79c41401323f12114dd8b478238f98504428b4accd318e8');
INSERT INTO public.entries VALUES ('64200af7', 4104, '2026-12-30T03:30:03.174Z', 'settled', 'call_1a2c4ff6b1843fb59905d3cbbda', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 15136, '{}', '7a013c27d0fcec67defab8809a809fe7688940644cc722711dac06f277af7159');
INSERT INTO public.entries VALUES ('64200af7', 4119, '2026-12-30T03:30:04.808Z', 'settled', 'call_1a2c4ff7178030d24c016a314d9', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 18573, '{}', '130875879944ab3a62d73bc9987fd307acb74a03df55d0eca4932e6a9634c761');
INSERT INTO public.entries VALUES ('64200af7', 4105, '2026-12-30T03:30:03.372Z', 'answered', 'call_1a2c4ff6bea926339fcff39548f', 'cli', 'support', 'shop__ship', 'write', '7cd0d1272da722cada34cba8ca845b343e281b935387dcd29c8134d1bce615ab', 'ann', 'acme', NULL, 'session_1a2c4ff6bea764627807badf988', 'run_1a2c4ff6bea5b8bd24ff8f464c6', 'call_1a2c4ff6bea926339fcff39548f', '9c87465cf7d778d89eb20206dfa37742', 'call_1a2c4ff6bea926339fcff39548f', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:c","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', 'blocked', 'limit_reached', 6123, '{"limitOrigin":"capstile.yaml:31","message":"this call would go over the limit of 2 per day on shop.ship; there is room again at 2026-12-31T03:30:02.962Z, in 24h"}', '6fbff4a150b255ad2a00bd0706f2277e21f21bda318045cd4cd2131521653ad7');
INSERT INTO public.entries VALUES ('64200af7', 4106, '2026-12-30T03:30:03.574Z', 'answered', 'call_1a2c4ff6cab1abe22e957d53575', 'cli', 'learner', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c4ff6cac15105e2d480598c4', 'run_1a2c4ff6cac3186509c05d314c6', 'call_1a2c4ff6cab1abe22e957d53575', '43e7ae5ec80dea147ae8e2ed9df5a7b3', 'call_1a2c4ff6cab1abe22e957d53575', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","observed":"no_capability"}],"bound":["actorId","workspaceId"],"observed":"no_capability"}', 'success', NULL, 9273, '{}', 'a040e7fa5ce4580710e84bd89b78c1c796c1c605d2a4d77a1d61d1278110d079');
INSERT INTO public.entries VALUES ('64200af7', 4107, '2026-12-30T03:30:03.773Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_changed', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","tool":"notes__read"}', NULL, NULL, NULL, NULL, '813cebe67bb47d6aac73cc72269269b2839c71538690a2186524c881da97cbd4');
INSERT INTO public.entries VALUES ('64200af7', 4108, '2026-12-30T03:30:03.773Z', 'answered', 'call_1a2c4ff6d7390e89a363db1eb63', 'cli', 'support', 'notes__read', NULL, '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c4ff6d734615f50ade78dfd5', 'run_1a2c4ff6d734f18f5f7c2cafcc0', 'call_1a2c4ff6d7390e89a363db1eb63', '55c689e26ab83dfcd785e46ff4c39960', 'call_1a2c4ff6d7390e89a363db1eb63', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{}', 'blocked', 'tool_changed', 9471, '{"message":"the tool has changed since it was pinned; a person can see and accept the change by running ''capstile pin''"}', 'cf4084104eb387bec30aac100cbd5dcd65f1667967c536265e5f249b42b2ffba');
INSERT INTO public.entries VALUES ('64200af7', 4109, '2026-12-30T03:30:03.971Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_0434c21edd32","callId":"call_1a2c4ff6e3ee9c5aa7d2688f8a6","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '00eae459b66e06ea9698269a54707de4171e5f4dc0202bef8758f074983d27a2');
INSERT INTO public.entries VALUES ('64200af7', 4110, '2026-12-30T03:30:03.971Z', 'answered', 'call_1a2c4ff6e3ee9c5aa7d2688f8a6', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c4ff6e3ea2da551328e8312c', 'run_1a2c4ff6e3e2a0dcafddeb57865', 'call_1a2c4ff6e3ee9c5aa7d2688f8a6', '0f1e710b592da4515a4a3dc244debaa5', 'used', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"used","amount":500},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 10144, '{"approvalId":"apr_0434c21edd32"}', '3288fb6157e0793262c444185eb76df92da6824ee48d611564e72b79655f3830');
INSERT INTO public.entries VALUES ('64200af7', 4111, '2026-12-30T03:30:04.165Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_4400e18aaa48","callId":"call_1a2c4ff6f00b7499a32d96c0cbf","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '1aedc73a788967f6982dc5a4cbdb763945795bfcdb3ef742f0bd22bc8b80f0a7');
INSERT INTO public.entries VALUES ('64200af7', 4112, '2026-12-30T03:30:04.165Z', 'answered', 'call_1a2c4ff6f00b7499a32d96c0cbf', 'cli', 'support', 'shop__refund', 'write', '124579cdf126adc6cc8ec07dc744c5292b291a6f2226ce5b998045c9e2dc47c3', 'ann', 'acme', NULL, 'session_1a2c4ff6f0035cd811f31296c92', 'run_1a2c4ff6f0046b208a0d4830215', 'call_1a2c4ff6f00b7499a32d96c0cbf', 'e72543d8fd254a76e1c07a4c310c7601', 'approved', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"approved","amount":500},"needs":[{"cap":"shop.refund on order:approved","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 10658, '{"approvalId":"apr_4400e18aaa48"}', '7f67da3d20b4ac6922f666a15bbd7e3e6e03e495db41d44580c75d1d377e4e9a');
INSERT INTO public.entries VALUES ('64200af7', 4113, '2026-12-30T03:30:04.362Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_df5e2753c308","callId":"call_1a2c4ff6fc79df25cbca63eefd5","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '8d4747ad75f108f1b9f5424367373f676942a59322555ea8c92490e2a4e83982');
INSERT INTO public.entries VALUES ('64200af7', 4114, '2026-12-30T03:30:04.362Z', 'answered', 'call_1a2c4ff6fc79df25cbca63eefd5', 'cli', 'support', 'shop__refund', 'write', 'd7ed9e9c53bbcb2afe031824ac153eb72d429da399afea7917b69b7ecf0646d1', 'ann', 'acme', NULL, 'session_1a2c4ff6fc7ad378ee275d14c4a', 'run_1a2c4ff6fc7d052c0fe626f09c4', 'call_1a2c4ff6fc79df25cbca63eefd5', '8fc05b084a2d4be74414804fa3d572c5', 'rejected', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"rejected","amount":500},"needs":[{"cap":"shop.refund on order:rejected","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 7782, '{"approvalId":"apr_df5e2753c308"}', 'ef3169240575750285b5a38b2949356f180e6d83fc4a40c15a8825bd18ab1f88');
INSERT INTO public.entries VALUES ('64200af7', 4115, '2026-12-30T03:30:04.562Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_9cd16a65b33a","callId":"call_1a2c4ff708f0b7d450f20b80edf","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '9aef2c8a44af5eba57ad4be0badafa34df8f3713679d2d3f521f65c845383187');
INSERT INTO public.entries VALUES ('64200af7', 4116, '2026-12-30T03:30:04.562Z', 'answered', 'call_1a2c4ff708f0b7d450f20b80edf', 'cli', 'support', 'shop__refund', 'write', '2457f3f5bfdb53c5c6a6f6656e4d3ab2e55455f78c3fd73127f7f7e923614fb4', 'ann', 'acme', NULL, 'session_1a2c4ff708fd95000c3a7bb1a35', 'run_1a2c4ff708f7aa5dec3b3d2abcf', 'call_1a2c4ff708f0b7d450f20b80edf', 'c050ca709f05923e1f46335166b6de14', 'waiting', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"waiting","amount":500},"needs":[{"cap":"shop.refund on order:waiting","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 8251, '{"approvalId":"apr_9cd16a65b33a"}', 'd48b3005ecf6b1f7931068ee9a26315f093fa5fd143d817a87b5e978aea9c664');
INSERT INTO public.entries VALUES ('64200af7', 4117, '2026-12-30T03:30:04.714Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_0434c21edd32"}', NULL, NULL, NULL, NULL, 'fd8c1c639ed21009e2c82358a4e63fc2136b36952c6ae6b0f3fc18c90547006c');
INSERT INTO public.entries VALUES ('64200af7', 4118, '2026-12-30T03:30:04.796Z', 'intent', 'call_1a2c4ff7178030d24c016a314d9', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c4ff71789a2aa0b8ad2f085d', 'run_1a2c4ff7178d7e90b455c710b9f', 'call_1a2c4ff7178030d24c016a314d9', 'c9ca000af62b22793738c014328782e2', 'used', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"used","amount":500},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true},"approvalId":"apr_0434c21edd32","approver":"operator"}', NULL, NULL, NULL, NULL, 'c2c20cdef6674601e8d658f5a05f4ad61aa9a5688ece7776781c11c54c674cd3');
INSERT INTO public.entries VALUES ('64200af7', 4120, '2026-12-30T03:30:04.955Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_4400e18aaa48"}', NULL, NULL, NULL, NULL, '1a987baee75b587525ce007132ac552b3cb6dcdb68418f5167a3e20e6cb7db9c');
INSERT INTO public.entries VALUES ('64200af7', 4121, '2026-12-30T03:30:04.994Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_rejected', '{"approvalId":"apr_df5e2753c308","why":"duplicate"}', NULL, NULL, NULL, NULL, '5bcd2cfdf0d2da8fccd1a2f0f2cdc1507181d4c21561b455a73369d43f97d64a');
INSERT INTO public.entries VALUES ('64200af7', 4122, '2026-12-30T03:30:05.034Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:granted","expiresAt":"2026-12-30T04:30:05.034Z","grantId":"grant_d6c79570abc4","why":"cover"}', NULL, NULL, NULL, NULL, '5299f88b45cb63a795daab48edb8f854564d5c0dbd85e4f09eb738fa18ae625e');
INSERT INTO public.entries VALUES ('64200af7', 4123, '2026-12-30T03:30:05.079Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T04:30:05.079Z","grantId":"grant_9fbb5f6741a8"}', NULL, NULL, NULL, NULL, 'a0f4f18c786d527190985c9b52455bb84ac57365d2a413af3b9682f085ffce96');
INSERT INTO public.entries VALUES ('64200af7', 4124, '2026-12-30T03:30:05.116Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_revoked', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T04:30:05.079Z","grantId":"grant_9fbb5f6741a8"}', NULL, NULL, NULL, NULL, 'a67fa26e07873bc7b0824192fcafc5049ebff59f8b15e8f05e80a02fb583e694');
INSERT INTO public.entries VALUES ('64200af7', 4125, '2026-12-30T03:30:05.193Z', 'intent', 'call_1a2c4ff730795aad43b11f01a56', 'cli', 'temp', 'shop__refund', 'write', '8dbf7d99ebd9bf4bc04242023f19b8371499181d7aee04da145d1f43641ba095', 'ann', 'acme', NULL, 'session_1a2c4ff7307bd7ee4fdbdca4f9e', 'run_1a2c4ff73073d69738d7122f477', 'call_1a2c4ff730795aad43b11f01a56', '82dbbbfefde7f12d1b7e8d8a5b518399', 'call_1a2c4ff730795aad43b11f01a56', 0, '129ea2d90683ed0944a42b2475bae11e663a18fcd5dbdedc2211470237eee5d2', NULL, '{"args":{"order":"granted","amount":1},"needs":[{"cap":"shop.refund on order:granted","verdict":"allow","rule":"allow shop.refund on order:granted","origin":"grant_d6c79570abc4"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, 'cc8fe65670e2aaa10cd3ccf4b8cc1267788e2bc59ac35da2261989a39badaee5');
INSERT INTO public.entries VALUES ('64200af7', 4126, '2026-12-30T03:30:05.206Z', 'settled', 'call_1a2c4ff730795aad43b11f01a56', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 16265, '{}', 'f93b375f8b4a5ac98e302bdb8c4e336647eb248a2d1e2c8c680a00f65c86f88f');
INSERT INTO public.entries VALUES ('64200af7', 4127, '2026-12-30T03:30:05.353Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T11:30:05.353Z","note":"shop","tokenId":"token_1a2c4ff73a9112f8c1aa77c9166","trusted":true,"workspaceId":"acme"}', NULL, NULL, NULL, NULL, '2070684aeb62c5e0d3aa67295b247ee514c80d3eb52ede9170da414baed42e4b');
INSERT INTO public.entries VALUES ('64200af7', 4128, '2026-12-30T03:30:05.392Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T11:30:05.392Z","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","workspaceId":"acme"}', NULL, NULL, NULL, NULL, '48e9e581a8da605b1b2fa9fa4736c518e7af3be7ceb4a6dbbae858eb9c3c2fc5');
INSERT INTO public.entries VALUES ('64200af7', 4129, '2026-12-30T03:30:05.432Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_revoked', '{"tokenId":"token_1a2c4ff73d06d74bb5b2de440a8"}', NULL, NULL, NULL, NULL, '47a211956cf64a7126ef84265f4a09811199d6be1123d89ddbeeea151276efc8');
INSERT INTO public.entries VALUES ('64200af7', 4130, '2026-12-30T03:30:05.465Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T03:30:05.465Z","operator":"dana","passId":"key_1a2c4ff741a53c317154d0df1ac"}', NULL, NULL, NULL, NULL, 'b78937a312e9707440a346d7e666bc1e95ae90c8cda5ed3812042d4b6db46fb6');
INSERT INTO public.entries VALUES ('64200af7', 4131, '2026-12-30T03:30:05.500Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_metrics_created', '{"expiresAt":"2027-01-29T03:30:05.500Z","operator":"scraper","passId":"metrics_1a2c4ff743cffcb6317dd5813f8"}', NULL, NULL, NULL, NULL, '4cd0ddfd52b0d5fa4703088f35c79e6e991009886a9ffd19e65819b0f0d75467');
INSERT INTO public.entries VALUES ('64200af7', 4132, '2026-12-30T03:30:05.540Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T03:30:05.540Z","operator":"lee","passId":"key_1a2c4ff7464e7b874f12f46ebc3"}', NULL, NULL, NULL, NULL, '94274b18e15a8512904e197bf20ca93275b0a3c653eeb0091f3176e17c3f3a46');
INSERT INTO public.entries VALUES ('64200af7', 4133, '2026-12-30T03:30:05.577Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_revoked', '{"expiresAt":"2027-01-29T03:30:05.540Z","operator":"lee","passId":"key_1a2c4ff7464e7b874f12f46ebc3"}', NULL, NULL, NULL, NULL, '12be0b3ceb08267e066c141da222bda98e0f393c6f7e48cb211d80a20a416a48');
INSERT INTO public.entries VALUES ('64200af7', 4134, '2026-12-30T03:30:05.611Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'sam', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_link_created', '{"expiresAt":"2026-12-30T03:45:05.611Z","operator":"sam","passId":"link_1a2c4ff74ab3df7ac095feefb76"}', NULL, NULL, NULL, NULL, 'f7432f23919c4a68d4bcdc6647fb0e0b7e540ff0fad63b85e78cbfe565db4f4c');
INSERT INTO public.entries VALUES ('64200af7', 4135, '2026-12-30T03:30:05.725Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c4ff73a9112f8c1aa77c9166', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_started', '{"caps":["shop.refund on order:in-run"],"expiresAt":"2026-12-30T04:30:05.713447845Z","otherwise":"block","runId":"run_1a2c4ff75119e70ffa1770e4c09","runs":[{"runId":"run_1a2c4ff75119e70ffa1770e4c09","task":"refund-order"}],"task":"refund-order"}', NULL, NULL, NULL, NULL, 'aea550a0dd6ed9f80339d843c7113078c0eea360269311016f69b6cecadfb76b');
INSERT INTO public.entries VALUES ('64200af7', 4136, '2026-12-30T03:30:05.725Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c4ff73a9112f8c1aa77c9166', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T04:30:05.713Z","runId":"run_1a2c4ff75119e70ffa1770e4c09","tokenId":"token_1a2c4ff752259bf416e007a5bf3","workspaceId":"acme"}', NULL, NULL, NULL, NULL, 'a6530116a48b61e02100c6ce268247d253eae1362a93a8f53ca83b5e7a6801ac');
INSERT INTO public.entries VALUES ('64200af7', 4137, '2026-12-30T03:30:05.749Z', 'intent', 'call_1a2c4ff7532d5108f53dfd3bcce', 'http', 'support', 'shop__refund', 'write', 'e8ccdae1b4aedf3fd6b9d208b0dace856703ca7c95f9fc853e407c934ffa05bb', 'ann', 'acme', 'document', 'session', 'run_1a2c4ff75119e70ffa1770e4c09', 'call', 'trace', 'in-run', 0, '129ea2d90683ed0944a42b2475bae11e663a18fcd5dbdedc2211470237eee5d2', NULL, '{"tokenId":"token_1a2c4ff752259bf416e007a5bf3","task":"refund-order","runs":[{"runId":"run_1a2c4ff75119e70ffa1770e4c09","task":"refund-order"}],"args":{"order":"in-run","amount":1},"needs":[{"cap":"shop.refund on order:in-run","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId","runId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '8c871036486b6b6b2099ba506a0543b89e6227aadbbbd25e83ea2f0170724d76');
INSERT INTO public.entries VALUES ('64200af7', 4138, '2026-12-30T03:30:05.757Z', 'settled', 'call_1a2c4ff7532d5108f53dfd3bcce', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 11836, '{}', 'a1fda7b7bc2f074f9f938f6e60ddb88d8054613df08b6a6f792b7c4954b333b4');
INSERT INTO public.entries VALUES ('64200af7', 4139, '2026-12-30T03:30:05.765Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c4ff73a9112f8c1aa77c9166', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_refused', '{"missing":["bank.pay on *"]}', NULL, NULL, NULL, NULL, '9f429ec260147b3af70cd52ad5543cba2c9ffb207145f9ba736980c35eb4709c');
INSERT INTO public.entries VALUES ('64200af7', 4140, '2026-12-30T03:30:05.776Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c4ff73a9112f8c1aa77c9166', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'result_fetched', '{"callId":"call_1a2c4ff65975e4dd4279312c997"}', NULL, NULL, NULL, NULL, '469a975722f1bf65210c4fa7d71e972be95fdbd2026013243d0b192933bd2313');
INSERT INTO public.entries VALUES ('64200af7', 4141, '2026-12-30T03:30:05.784Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","why":"revoked"}', NULL, NULL, NULL, NULL, 'f9eb9a49b2604774510e3f3efbf68912dc0cc3d2b7c8ee90b6337a82444db2a9');
INSERT INTO public.entries VALUES ('64200af7', 4142, '2026-12-30T03:30:05.790Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","why":"revoked"}', NULL, NULL, NULL, NULL, 'a1e983ffe8bb111985622a058d134b44fe525f2c1174f81141c9f7c5bfebb08e');
INSERT INTO public.entries VALUES ('64200af7', 4143, '2026-12-30T03:30:05.790Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","why":"revoked"}', NULL, NULL, NULL, NULL, 'e73fefcd68017088ffcf7304628b18143c76a6df3398ac97faec540963dda2c7');
INSERT INTO public.entries VALUES ('64200af7', 4144, '2026-12-30T03:30:05.792Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","why":"revoked"}', NULL, NULL, NULL, NULL, 'c7c85748d80db916ddeb98bb92f7da88637defaa3937bdad22e0471c232f7fcf');
INSERT INTO public.entries VALUES ('64200af7', 4145, '2026-12-30T03:30:05.795Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c4ff73d06d74bb5b2de440a8","why":"revoked"}', NULL, NULL, NULL, NULL, 'cf36af34c89b42ee45f83db6af2ad54870684a499b0628eef659d303fd2f8e02');
INSERT INTO public.entries VALUES ('64200af7', 4146, '2026-12-30T03:30:05.802Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'dana', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_session_created', '{"expiresAt":"2026-12-30T15:30:05.802Z","keyId":"key_1a2c4ff741a53c317154d0df1ac","operator":"dana","passId":"session_1a2c4ff756b6abed4787abf8856"}', NULL, NULL, NULL, NULL, 'e2f39b6bfaa950a94db7b4c96a8043f479c365d83a37e2253f871302e7330c6c');
INSERT INTO public.entries VALUES ('64200af7', 4147, '2026-12-30T03:30:05.807Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_observed', '{"argsHash":"38b26e67e94c696e82f0e5a97cdb2f158f9d4ac22ce77b0310992b8272152ad6","name":"search"}', NULL, NULL, NULL, NULL, '9f663ba71d93e7a96faeee7ceadb4f42b5e2b367204a57868d1f4e66f805753c');
INSERT INTO public.entries VALUES ('bf05d8e0', 1, '2026-12-30T03:30:05.974Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079","tools":[{"tool":"notes__read","change":"changed","id":"4fcc032ecb39ba9b6f23492b6fbe07b3"}]}', NULL, NULL, NULL, NULL, 'b87ba488864b6bb72b5b1a30fabcc0115c5c049d8aea78cf028c148862bf518d');
INSERT INTO public.entries VALUES ('64200af7', 4148, '2026-12-30T03:30:06.073Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_changed', '{"from":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","to":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079"}', NULL, NULL, NULL, NULL, '5746a5804f797e632dd3c53badb9b66d56453d8f920986497ce9b7e0dcdf4850');
INSERT INTO public.entries VALUES ('64200af7', 4149, '2026-12-30T03:30:06.182Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'policy_changed', '{"from":"e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917","to":"441d8e3b63f7e2514232a2023c983695506d0ecddd98d0e7b8dad44abcc341c6"}', NULL, NULL, NULL, NULL, 'd93471649c99c64ef75ddf37f744e290c25ac7cd4dc3c97974938e95c5f0497c');
INSERT INTO public.entries VALUES ('64200af7', 4150, '2026-12-30T03:30:06.996Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'logins_failed', '{"count":1,"first":"2026-12-30T03:30:05.797Z","last":"2026-12-30T03:30:05.797Z","peers":{"127.0.0.1":1},"tokenIds":{"token_1a2c4ff73d06d74bb5b2de440a8":1},"why":{"revoked":1}}', NULL, NULL, NULL, NULL, '6b70a915c3e5c5d44d2b9ffb423f79334cd1d5054ef5b68e471f75e7af75660e');
INSERT INTO public.entries VALUES ('64200af7', 4151, '2026-12-30T03:30:08.802Z', 'intent', 'call_1a2c4ff8111797fcc60aadb3ea6', 'http', 'support', 'shop__refund', 'write', '30e470b7b44c90e6d34fadff50e9b48ecb93689e11c8b36b30bd99ddf88075b8', 'ann', 'acme', NULL, 'session', 'document', 'call', 'trace', 'crashed', 0, 'bbf8db258ea5211b0facd5be5a85e134b1070dfca8f468f1807e5cb70d699ead', NULL, '{"tokenId":"token_1a2c4ff73a9112f8c1aa77c9166","args":{"order":"crashed","amount":1},"needs":[{"cap":"shop.refund on order:crashed","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '5b758269a5c0e5ca5b97d54b37a96824ed0e848cd9275318d7eb9d66788f5f7d');
INSERT INTO public.grants VALUES ('grant_d6c79570abc4', 'temp', 'shop.refund on order:granted', '/srv/shop', 'cover', 'operator', 1798601405034, 4952205005034, NULL, NULL);
INSERT INTO public.grants VALUES ('grant_9fbb5f6741a8', 'temp', 'shop.refund on order:revoked', '/srv/shop', NULL, 'operator', 1798601405079, 4952205005079, 'operator', 1798601405116);
INSERT INTO public.hash_keys VALUES (1, '4efad3a24c7d6f6ce9a3226a9e56c2e9942942afd0a10281c7365caf940b8200');
INSERT INTO public.passes VALUES ('key_1a2c4ff741a53c317154d0df1ac', '8369009169424fdaca1457014bf8e21a01112c92a87664ca78aab4e9b2494d80', 'key', 'dana', NULL, 'operator', 1798601405465, 4954793405465, NULL, NULL);
INSERT INTO public.passes VALUES ('metrics_1a2c4ff743cffcb6317dd5813f8', '1710cc5bb0adacfb9f5578b7e9a71a4205813e17f76dd0b846cac5ba1833111e', 'metrics', 'scraper', NULL, 'operator', 1798601405500, 4954793405500, NULL, NULL);
INSERT INTO public.passes VALUES ('key_1a2c4ff7464e7b874f12f46ebc3', 'a586d3f03561f47a3e75af78677f3d18c6cf674abb6a25296f58f774cdd13022', 'key', 'lee', NULL, 'operator', 1798601405540, 4954793405540, 'operator', 1798601405577);
INSERT INTO public.passes VALUES ('link_1a2c4ff74ab3df7ac095feefb76', '000081f2f61c11ebce56fdbe8cf472e3377a55e5d6bde026dc3c352bb1b7033c', 'link', 'sam', NULL, 'sam', 1798601405611, 4952202305611, NULL, NULL);
INSERT INTO public.passes VALUES ('session_1a2c4ff756b6abed4787abf8856', '901ec2e813f07e8788caa9fd062664784842636234cfde1ca655a97c978857f8', 'session', 'dana', 'key_1a2c4ff741a53c317154d0df1ac', 'dana', 1798601405802, 4952244605802, NULL, NULL);
INSERT INTO public.pins VALUES ('notes', 'ee87cd30d3598960af8aa187de12179388adc43e3ca9ccd5795d9f56138eee19', '["ce4917d4ad1f29ace153c1a5b84718029684dd31cc46f6f0e164648fd9781cbe"]', '{"tools/read":{"description":"Reads a whole note.","inputSchema":{"type":"object"}},"instructions":{"text":"Notes are short."}}', NULL);
INSERT INTO public.starts VALUES ('64200af7', 4083, 'a8c3271725e81999fb6f076f9c4df45602646f42392bf7b21034f9a8a29462d2');
INSERT INTO public.summaries VALUES ('64200af7', 4084, 4096, 1798601401384, 1798601402492, '[4094,4096]', '{"blocked":[29976690,1],"error":[29976690,1],"replayed":[29976690,1],"success":[29976690,2]}', 'EYkc1rs4X7H0tIER+rUc4OkQuA/Ru+TSYpKMzwp1qtfLgj0GFWGp2GTG3tlG1xWgDQT3SxHacMukru41VLd5HJ7GRiWxTXidSXeULgrkGeTR/kJWlKWcMA==', '{"calls":[{"agentId":"support","tool":"notes__read","outcome":"success","reason":null,"count":1,"first":1798601401.384000000,"last":1798601401.384000000,"names":{}},{"agentId":"support","tool":"notes__read","outcome":"blocked","reason":"denied_by_rule","count":1,"first":1798601401.575000000,"last":1798601401.575000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"success","reason":null,"count":1,"first":1798601401.755000000,"last":1798601401.755000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"replayed","reason":null,"count":1,"first":1798601401.947000000,"last":1798601401.947000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"error","reason":null,"count":1,"first":1798601402.124000000,"last":1798601402.124000000,"names":{}}],"needs":[{"agentId":"support","name":"notes.read","verdict":"allow","reason":null,"rule":"allow notes.read on note:*","count":1,"last":1798601401.384000000,"least":"note:todo","greatest":"note:todo","commonest":{}},{"agentId":"support","name":"notes.read","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","count":1,"last":1798601401.575000000,"least":"note:private","greatest":"note:private","commonest":{"note:private":1}},{"agentId":"support","name":"shop.refund","verdict":"allow","reason":null,"rule":"allow shop.refund on order:*","count":3,"last":1798601402.124000000,"least":"order:paid","greatest":"order:refused","commonest":{}}]}');
INSERT INTO public.token_revocations VALUES (1);
INSERT INTO public.tokens VALUES ('token_1a2c4ff73a9112f8c1aa77c9166', 'c4a6c952ae49fde61a2051ef7dc9d574aaa28c690c89e5ec08d372103aa890dd', 'support', 'ann', 'acme', 'shop', 1, NULL, NULL, NULL, NULL, 'operator', 1798601405353, 4952230205353, NULL, NULL);
INSERT INTO public.tokens VALUES ('token_1a2c4ff73d06d74bb5b2de440a8', 'bda724fd0db63e9b20a9775cb5267f3619b7fff31af64d57e29e024a0c101a9f', 'support', 'ann', 'acme', NULL, 0, NULL, NULL, NULL, NULL, 'operator', 1798601405392, 4952230205392, 'operator', 1798601405432);
INSERT INTO public.tokens VALUES ('token_1a2c4ff752259bf416e007a5bf3', '791f0694e067467cea1eee25145797a9ed979c7939a05205154acbea3cd5448a', 'support', 'ann', 'acme', NULL, 0, 'run_1a2c4ff75119e70ffa1770e4c09', '{"task":"refund-order","params":{"order":"in-run"},"caps":[{"verdict":"ALLOW","cap":"shop.refund on order:{order}","except":[],"expiresAt":null,"environments":[],"when":null,"limits":[],"origin":{"file":"/srv/shop/capstile.yaml","line":40}}],"otherwiseAsk":false,"resolved":{}}', 'token_1a2c4ff73a9112f8c1aa77c9166', 'token_1a2c4ff73a9112f8c1aa77c9166', 'token_1a2c4ff73a9112f8c1aa77c9166', 1798601405725, 4952205005713, NULL, NULL);
SELECT pg_catalog.setval('public.claims_ordinal_seq', 11, true);
ALTER TABLE ONLY public.alert_cursors
    ADD CONSTRAINT alert_cursors_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_binding_key UNIQUE (binding);
ALTER TABLE ONLY public.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.capstile_migrations
    ADD CONSTRAINT capstile_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.chains
    ADD CONSTRAINT chains_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.charges
    ADD CONSTRAINT charges_pkey PRIMARY KEY (counter, ends_at);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_call_id_key UNIQUE (call_id);
ALTER TABLE ONLY public.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (ordinal);
ALTER TABLE ONLY public.entries
    ADD CONSTRAINT entries_pkey PRIMARY KEY (chain, seq);
ALTER TABLE ONLY public.grants
    ADD CONSTRAINT grants_pkey PRIMARY KEY (grant_id);
ALTER TABLE ONLY public.hash_keys
    ADD CONSTRAINT hash_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.passes
    ADD CONSTRAINT passes_pkey PRIMARY KEY (pass_id);
ALTER TABLE ONLY public.passes
    ADD CONSTRAINT passes_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.pins
    ADD CONSTRAINT pins_pkey PRIMARY KEY (server, address);
ALTER TABLE ONLY public.starts
    ADD CONSTRAINT starts_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (chain, first_seq);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (token_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_run_id_key UNIQUE (run_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);
CREATE INDEX alerts_due ON public.alerts USING btree (webhook, due_at) WHERE (state = 'queued'::text);
CREATE INDEX approvals_by_end ON public.approvals USING btree (expires_at);
CREATE INDEX charges_by_end ON public.charges USING btree (ends_at);
CREATE UNIQUE INDEX claims_by_dedupe ON public.claims USING btree (dedupe_hash) WHERE (dedupe_hash IS NOT NULL);
CREATE INDEX claims_by_end ON public.claims USING btree (state, ends_at);
CREATE UNIQUE INDEX claims_by_key ON public.claims USING btree (key_hash) WHERE (key_hash IS NOT NULL);
CREATE INDEX claims_open ON public.claims USING btree (likeness) WHERE ((state <> 'answered'::text) OR (unheard_from IS NOT NULL));
CREATE INDEX entries_by_call ON public.entries USING btree (call_id);
CREATE INDEX entries_of_prunes ON public.entries USING btree (chain, seq) WHERE (event_type = 'entries_pruned'::text);
CREATE INDEX grants_by_end ON public.grants USING btree (expires_at) WHERE (revoked_at IS NULL);
CREATE INDEX tokens_by_end ON public.tokens USING btree (COALESCE(revoked_at, expires_at)) WHERE (parent_id IS NOT NULL);
CREATE INDEX tokens_by_parent ON public.tokens USING btree (parent_id);
CREATE INDEX tokens_by_root ON public.tokens USING btree (root_id);
