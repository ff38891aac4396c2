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
INSERT INTO public.alert_cursors VALUES ('7b21e049', 1);
INSERT INTO public.alert_cursors VALUES ('4975a1ed', 4150);
INSERT INTO public.alert_turns VALUES (5, '{"bursts":{"support":{"times":[1798604434022,1798604435704,1798604436052],"untold":3}},"gathered":{},"toldAt":{},"changedTools":{"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4 notes__read":1798604436052}}');
INSERT INTO public.alerts VALUES ('msg_1a2c52db8921475151059696d85', 'team', '{"type":"call.unknown","agentId":"support","time":"2026-12-30T04:20:34.773Z","count":2,"examples":[{"callId":"call_1a2c52dad4de586d1b27ee4a125","tool":"shop__refund"},{"callId":"call_1a2c52dadffc79b4f47d75cb44d","tool":"shop__refund"}]}', 'queued', 1, 1798604442863, 'it answered 503');
INSERT INTO public.alerts VALUES ('msg_1a2c52db893db0024fa695dedd7', 'team', '{"type":"limit.reached","agentId":"support","time":"2026-12-30T04:20:35.704Z","count":1,"examples":[{"callId":"call_1a2c52db0f675c416928505157b","reason":"limit_reached","tool":"shop__ship"}]}', 'failed', 1, 1798604438666, 'it answered 410');
INSERT INTO public.alerts VALUES ('msg_1a2c52db8942689a3798d2d3327', 'team', '{"type":"tool.changed","agentId":null,"time":"2026-12-30T04:20:36.052Z","count":1,"examples":[{"tool":"notes__read"}]}', 'delivered', 1, 1798604439668, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c52db894c19554c1b1a189c3', 'team', '{"type":"approval.pending","agentId":"support","time":"2026-12-30T04:20:36.745Z","count":1,"examples":[{"approvalId":"apr_6872d441f2d3","callId":"call_1a2c52db5065ab89d8bc42746c8","tool":"shop__refund"}]}', 'delivered', 1, 1798604439674, NULL);
INSERT INTO public.approvals VALUES ('apr_6872d441f2d3', '4cc6b238e9512e14a17b6d70842431aa  ann', 'support', 1798604436745, 4952218836745, NULL, NULL, NULL, NULL, '{"tool":"shop__refund","args":{"order":"waiting","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c52db50648e9a7d7f4286585","runId":"run_1a2c52db50689c0a1801e1baf96","toolCallId":"call_1a2c52db5065ab89d8bc42746c8","traceId":"b70b6f107b69cbefb3f6f39e6883756c","idempotencyKey":"waiting"},"task":null,"needs":["shop.refund on order:waiting"],"asked":["shop.refund on order:waiting"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_87b4219f5767', '306c157000003187928ed6c0869272a0  ann', 'support', 1798604436398, 4952218837074, 1, 'operator', NULL, NULL, '{"tool":"shop__refund","args":{"order":"approved","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c52db3ab7d43981e964cc7de","runId":"run_1a2c52db3ab3cf4ec3ac165123c","toolCallId":"call_1a2c52db3ab60144730f08e370a","traceId":"3917855f5d9414908c70820e1acd84cc","idempotencyKey":"approved"},"task":null,"needs":["shop.refund on order:approved"],"asked":["shop.refund on order:approved"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_7b27be6afbe2', '41ceafeb43bebac9fd516b37ae6eb8ef  ann', 'support', 1798604436580, 4952218837096, 0, 'operator', 'duplicate', NULL, NULL);
INSERT INTO public.capstile_migrations VALUES (1);
INSERT INTO public.capstile_migrations VALUES (2);
INSERT INTO public.chains VALUES ('7b21e049', 1, 'bd5e8af2695474a173819f2b669c01e0f6010b0a66d16cca8440c9df6dac8d40');
INSERT INTO public.chains VALUES ('4975a1ed', 4151, '41848297334b3625c9954fd41ef7335824ebfb39cc4f0940c05bafcaf7fe53d3');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952290835354, '0', '1');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952290835523, '1', '2');
INSERT INTO public.claims VALUES (4, 'call_1a2c52dad4de586d1b27ee4a125', '4cfabb389b96a43c948d1a2409e1d78e', 'cbe50aaba1e364428548b6d0d82ec4fc2e70a7a5c2b1cf2d7a3fd5e325cc8055', 'session_1a2c52dad4d1f479ea57d252b82', '4cfabb389b96a43c948d1a2409e1d78e', NULL, NULL, '1c7666b8c1c98f77', 'unknown', NULL, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["lost"]}]}', NULL, NULL);
INSERT INTO public.claims VALUES (11, 'call_1a2c52dccc67e112e329eb00002', '3bb7509d6aa475aeb997da890329cdbb', 'cbe50aaba1e364428548b6d0d82ec4fc508c21a329ed40bf116d2f5c39090d0c', 'session', '3bb7509d6aa475aeb997da890329cdbb', NULL, NULL, 'd92f74c086ff149f', 'running', 1798604449874, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["crashed"]}]}', NULL, NULL);
INSERT INTO public.claims VALUES (1, 'call_1a2c52da616f42dff81d6883e94', '5bfed56ac64d4a245aa00733ea1c0c29', 'cbe50aaba1e364428548b6d0d82ec4fc0b4a5a4174622e9b183be226baa188dd', 'session_1a2c52da61632b0781daab351df', '5bfed56ac64d4a245aa00733ea1c0c29', NULL, NULL, 'e305fa08c63dbcff', 'answered', 4952290832931, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["archived"]}]}', '{"failure":null,"withheld":null,"result":{"order":"archived","amount":5,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (2, 'call_1a2c52dab1d9510cc5bbc255310', 'c405fb600bbe366cb353f2e49d0bc670', 'cbe50aaba1e364428548b6d0d82ec4fce97359914ac93c2f05903cc55aa3b5be', 'session_1a2c52dab1da3b417e1b2974411', 'c405fb600bbe366cb353f2e49d0bc670', NULL, NULL, '9a05efe4589ab8fd', 'answered', 4952290834215, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["paid"]}]}', '{"failure":null,"withheld":null,"result":{"order":"paid","amount":10,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (3, 'call_1a2c52dac91ece188b932589e9c', 'b4e2eb4de5b08603deffb36c30704170', 'cbe50aaba1e364428548b6d0d82ec4fc802f02906f5135c98872726a227bc10c', 'session_1a2c52dac9257c131c6a86b9f28', 'b4e2eb4de5b08603deffb36c30704170', NULL, NULL, '4a1e9a163a60fe63', 'answered', 4952290834592, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["refused"]}]}', '{"failure":"server shop answered with status 400","withheld":null,"result":{"error":"no such order"}}', NULL);
INSERT INTO public.claims VALUES (5, 'call_1a2c52dadffc79b4f47d75cb44d', 'f5db715ebbdf560f8c50879872d6b1f9', 'cbe50aaba1e364428548b6d0d82ec4fcc3d85c4f0f5c67d98b470fd56f9be69b', 'session_1a2c52dadff957d04d552ec91dd', 'f5db715ebbdf560f8c50879872d6b1f9', NULL, NULL, 'f4283403659baba7', 'answered', 4952290835101, 1798604435101, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["found"]}]}', '{"failure":null,"withheld":"a person confirmed that it happened, and its result was never received","result":null}', NULL);
INSERT INTO public.claims VALUES (8, 'call_1a2c52db5c5eefa47aeadcb048b', '718c12a428cf1e3f54d5243a4bfdf75d', 'cbe50aaba1e364428548b6d0d82ec4fc8a9b1e2d259795321800ee64d3ca65fc', 'session_1a2c52db5c5909426f98c412cab', '718c12a428cf1e3f54d5243a4bfdf75d', NULL, NULL, '8427e50c45a07d4e', 'answered', 4952290836943, NULL, '{"conditions":{"args.amount > 100":true},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["used"]}]}', '{"failure":null,"withheld":null,"result":{"order":"used","amount":500,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (9, 'call_1a2c52db6eaa6bc9c8a9b6ac0e8', NULL, 'cbe50aab00558c58586183e98de0c71d7010f73dbde52a4f9a6ea1a4c76b00bc', 'session_1a2c52db6ea61bfbfe7162d4b3d', '7c9e11d4ea4f6116b08a1de7b8cbb4f2', NULL, NULL, '5f035955dccad8e2', 'answered', 4952290837237, NULL, '{"conditions":{},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["granted"]}]}', '{"failure":null,"withheld":null,"result":{"order":"granted","amount":1,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (10, 'call_1a2c52db8ab6804ad8c8c3a491a', '601b16515e2398e0f712f4a9be04077a', 'cbe50aabc3aff71c4094d4b4668efc1533242ae1942d21dcc5899def01204cf1', 'session', '601b16515e2398e0f712f4a9be04077a', NULL, NULL, 'fe3db6462f4deb4a', 'answered', 4952290837682, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["in-run"]}]}', '{"failure":null,"withheld":null,"result":{"order":"in-run","amount":1,"note":"Zoë''s 返金\n","id":9007199254740993}}', NULL);
INSERT INTO public.claims VALUES (6, 'call_1a2c52daf973fe62ab21a6767f2', NULL, 'cbe50aaba1c3b65ed28562b38b9f882e4b1fb21e43296a344077c5ea7edef584', 'session_1a2c52daf9841bb718960ace05f', 'a438d9c5269db6f6536bade1175d65d3', '044e12c1d4c50d20afe880a788db8064', 4952290835352, 'f08934d52e36252a', 'answered', 4952290835363, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["a"]}]}', '{"failure":null,"withheld":null,"result":{"order":"a"}}', NULL);
INSERT INTO public.claims VALUES (7, 'call_1a2c52db0413bad39f6a12f09c3', NULL, 'cbe50aaba1c3b65ed28562b38b9f882ef296b68058755b2d5690f6819c373700', 'session_1a2c52db041625df12f91b95475', '80bab5c95124a30a9822bb38e0637293', '39a6d59c49f1d37cca6648395a932547', 4952290835522, 'ce4429e997b0a08a', 'answered', 4952290835532, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["b"]}]}', '{"failure":null,"withheld":null,"result":{"order":"b"}}', NULL);
INSERT INTO public.entries VALUES ('4975a1ed', 4084, '2026-12-30T04:20:33.546Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'entries_pruned', '{"archive":"archive.jsonl.gz","through":[{"chain":"4975a1ed","seq":4083,"hash":"91c6c2f23024f5a62572df6bbae6862d3f82c53c5f87320627db37d057d8c7b2"}]}', NULL, NULL, NULL, NULL, '49b00cdced29f909d2b65d91433126f46bf66d292e9534155e512a2272e2168b');
INSERT INTO public.entries VALUES ('4975a1ed', 4085, '2026-12-30T04:20:33.743Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'server_pinned', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","server":"notes","source":"first_use"}', NULL, NULL, NULL, NULL, 'f4609cc6e3c1e2f80bb47a5faace204c46d5e4780eb328710e4b54aa2dfa020d');
INSERT INTO public.entries VALUES ('4975a1ed', 4086, '2026-12-30T04:20:33.752Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","tools":[{"tool":"notes/instructions","change":"new","id":"4c61bf16261971f2f0301364c3017dfb"},{"tool":"notes__read","change":"new","id":"cb78b8e3437d94f7cd3b1ff48a496b12"}]}', NULL, NULL, NULL, NULL, '95908d47742d15b99d2563311b566e0cc730b0ac3d20a740722f5709f336cea1');
INSERT INTO public.entries VALUES ('4975a1ed', 4087, '2026-12-30T04:20:33.838Z', 'answered', 'call_1a2c52da9a691eb5ddf69bfd5c0', 'cli', 'support', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c52da9a675d73a95fbdb74c7', 'run_1a2c52da9a6b3db286d68666952', 'call_1a2c52da9a691eb5ddf69bfd5c0', '8d74148789f739ad50307a0c4e356cee', 'call_1a2c52da9a691eb5ddf69bfd5c0', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","rule":"allow notes.read on note:*","origin":"capstile.yaml:29"}],"bound":["actorId","workspaceId"]}', 'success', NULL, 7750, '{}', '1ee3a7c31d806bca74d11a8fe412606e2a6fecb11b30b72ee66528df2249f0cd');
INSERT INTO public.entries VALUES ('4975a1ed', 4088, '2026-12-30T04:20:34.022Z', 'answered', 'call_1a2c52daa5fd1d7f21601b379ea', 'cli', 'support', 'notes__read', 'read', '08d65439b804fef97ac478f7e429dd9d9dcbf835658cf6db111d401685700d43', 'ann', 'acme', NULL, 'session_1a2c52daa5f314ba134ae2ec6f0', 'run_1a2c52daa5f7021344646412183', 'call_1a2c52daa5fd1d7f21601b379ea', 'c30493eb8f65938e02a451ae4e04d7da', 'call_1a2c52daa5fd1d7f21601b379ea', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:private","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","origin":"capstile.yaml:35"}],"bound":["actorId","workspaceId"]}', 'blocked', 'denied_by_rule', 6741, '{"message":"support lacks notes.read on note:private: a rule denies it"}', '5d8076c2f83b938f6b43bf04c52deac911a8ec07e5ef42a0294ba48651783344');
INSERT INTO public.entries VALUES ('4975a1ed', 4089, '2026-12-30T04:20:34.207Z', 'intent', 'call_1a2c52dab1d9510cc5bbc255310', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c52dab1da3b417e1b2974411', 'run_1a2c52dab1dfe829ff6d96bddcb', 'call_1a2c52dab1d9510cc5bbc255310', '097d23655fad935513d90881e01f8b0a', 'paid', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"paid","amount":10},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '2fcea00d989902b54600ddd840c2dd4e88e1508d9a35a3546fbe5adee4c6630f');
INSERT INTO public.entries VALUES ('4975a1ed', 4090, '2026-12-30T04:20:34.215Z', 'settled', 'call_1a2c52dab1d9510cc5bbc255310', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 11583, '{}', '70ae853d77c23a0c60fbb555842b06ca651cf1fec61483c2dc4343acfd5fa617');
INSERT INTO public.entries VALUES ('4975a1ed', 4091, '2026-12-30T04:20:34.401Z', 'answered', 'call_1a2c52dabdd89d7f20d1926ce9e', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c52dabde710bca79533ccfbd', 'run_1a2c52dabde9287d6bf788b126d', 'call_1a2c52dabdd89d7f20d1926ce9e', 'ea278517a2ccffcecdfd235a98106048', 'paid', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"paid","amount":10},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', 'replayed', NULL, 5929, '{"firstCallId":"call_1a2c52dab1d9510cc5bbc255310"}', 'c2925b6a5c902cfcda1ca54e1802446a69a11e0c38f1cc7bde59c77b8fd90d83');
INSERT INTO public.entries VALUES ('4975a1ed', 4092, '2026-12-30T04:20:34.581Z', 'intent', 'call_1a2c52dac91ece188b932589e9c', 'cli', 'support', 'shop__refund', 'write', '596b1f146d3638eb5c859cacad63a213a2c5f968f9de33f8803743c48bc08698', 'ann', 'acme', NULL, 'session_1a2c52dac9257c131c6a86b9f28', 'run_1a2c52dac92a7ce4e64d3eef4e8', 'call_1a2c52dac91ece188b932589e9c', '1c8938b8876c1b6b989b8c855b0a7bdd', 'refused', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"refused","amount":10},"needs":[{"cap":"shop.refund on order:refused","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '0f8dc4933f5215916c8674b16615c601bf2753bbf4ccccbcaf11ce7333be553f');
INSERT INTO public.entries VALUES ('4975a1ed', 4093, '2026-12-30T04:20:34.592Z', 'settled', 'call_1a2c52dac91ece188b932589e9c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'error', NULL, 15028, '{}', '5488eedbe287904df2a9fc7557561038ad736902caa98d009e38ee139311fb60');
INSERT INTO public.entries VALUES ('4975a1ed', 4094, '2026-12-30T04:20:34.767Z', 'intent', 'call_1a2c52dad4de586d1b27ee4a125', 'cli', 'support', 'shop__refund', 'write', 'acf54071f1298ad3f83768cbd73e1851f6d2d8ba16168e6ec4802b9e0ff1f8dc', 'ann', 'acme', NULL, 'session_1a2c52dad4d1f479ea57d252b82', 'run_1a2c52dad4d464e274d00dbf353', 'call_1a2c52dad4de586d1b27ee4a125', '74a0438e509963061cfdd016b80fd297', 'lost', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"lost","amount":10},"needs":[{"cap":"shop.refund on order:lost","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '73d6fa949d2ada765723da475300403af0f65a0f8bbe7f70dc0ae864023921c7');
INSERT INTO public.entries VALUES ('4975a1ed', 4095, '2026-12-30T04:20:34.773Z', 'settled', 'call_1a2c52dad4de586d1b27ee4a125', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 9372, '{}', '2b7b55aa6ba041105381b03cc3966ee995ed935340d6a6abc9050b028755e225');
INSERT INTO public.entries VALUES ('4975a1ed', 4096, '2026-12-30T04:20:34.945Z', 'intent', 'call_1a2c52dadffc79b4f47d75cb44d', 'cli', 'support', 'shop__refund', 'write', 'a868dc12d23904f45592890a4cc82486b32f215ac1032ae41bfebf69d2a89d8f', 'ann', 'acme', NULL, 'session_1a2c52dadff957d04d552ec91dd', 'run_1a2c52dadfff6204343e81d37e7', 'call_1a2c52dadffc79b4f47d75cb44d', '1ec98a4e00971f0f6bcf7eff6594736b', 'found', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"found","amount":10},"needs":[{"cap":"shop.refund on order:found","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '391ce68d600247393784248fa1eb02c637182d295c1b8d47d78a3189a05c9307');
INSERT INTO public.entries VALUES ('4975a1ed', 4097, '2026-12-30T04:20:34.954Z', 'settled', 'call_1a2c52dadffc79b4f47d75cb44d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 11604, '{}', '58b1936f74f8dc9761a24c8af4a232b0f3e199943ad597f476db075fc8fb741b');
INSERT INTO public.entries VALUES ('4975a1ed', 4098, '2026-12-30T04:20:35.101Z', 'settled', 'call_1a2c52dadffc79b4f47d75cb44d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, NULL, '{"resolvedBy":"operator"}', '2ac0c0f05ddd867886ac62b0946120e6998ad11dfba2a8199883ecffc19d6f8b');
INSERT INTO public.entries VALUES ('4975a1ed', 4099, '2026-12-30T04:20:35.101Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'call_resolved', '{"callId":"call_1a2c52dadffc79b4f47d75cb44d","happened":true,"why":"seen"}', NULL, NULL, NULL, NULL, 'bf72288c750d7ee27d036e3a1b952903b370295d23f339b8831abb3cc6f12051');
INSERT INTO public.entries VALUES ('4975a1ed', 4100, '2026-12-30T04:20:35.174Z', 'answered', 'call_1a2c52daee1b6e746a093401307', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c52daee225e342f7ff0d0638', 'run_1a2c52daee2e3cdd57dfe6ea484', 'call_1a2c52daee1b6e746a093401307', '2e02625ce4ce5c5e78014c228a4c6fd3', 'call_1a2c52daee1b6e746a093401307', 1, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', 'dry_run', NULL, 3776, '{}', '875aae3d094c20cc1aadec83dd48743f3c47b8d1389827123f82f4c341357ba0');
INSERT INTO public.entries VALUES ('4975a1ed', 4101, '2026-12-30T04:20:35.354Z', 'intent', 'call_1a2c52daf973fe62ab21a6767f2', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c52daf9841bb718960ace05f', 'run_1a2c52daf98f6c291b2cbf13b83', 'call_1a2c52daf973fe62ab21a6767f2', '38f556dd965d4283036f5de0953bbebb', 'call_1a2c52daf973fe62ab21a6767f2', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, '0a985ba7823546ec04e7f5f9495bb24f272508d785045020c8e68fc477df4e16');
INSERT INTO public.entries VALUES ('4975a1ed', 4102, '2026-12-30T04:20:35.363Z', 'settled', 'call_1a2c52daf973fe62ab21a6767f2', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 12671, '{}', 'd668246136fd1c31b3258386531a7b88b382ce9bcc03a80aa3faadbb278ba8e4');
INSERT INTO public.entries VALUES ('4975a1ed', 4103, '2026-12-30T04:20:35.523Z', 'intent', 'call_1a2c52db0413bad39f6a12f09c3', 'cli', 'support', 'shop__ship', 'write', '7af3d9a92626db14f3a70ae25b3aab705a5181ba79578b1723f4a00c04834b04', 'ann', 'acme', NULL, 'session_1a2c52db041625df12f91b95475', 'run_1a2c52db041bd7edcfa47b67964', 'call_1a2c52db0413bad39f6a12f09c3', 'cf17ba6cf3a87bf93d2953ab0ed45e47', 'call_1a2c52db0413bad39f6a12f09c3', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:b","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, 'ff8a866449d77156de30e460187b5d8dbd6134eb993eea46c7eda5171f4ed801');
INSERT INTO public.entries VALUES ('4975a1ed', 4104, '2026-12-30T04:20:35.532Z', 'settled', 'call_1a2c52db0413bad39f6a12f09c3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 12282, '{}', '0bd5519c172c2d241ddd3635a233cefff6261c7f529f109b8011a5dbf02ecbda');
INSERT INTO public.entries VALUES ('4975a1ed', 4119, '2026-12-30T04:20:36.943Z', 'settled', 'call_1a2c52db5c5eefa47aeadcb048b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 10470, '{}', '00fa2f0cbc504ff1fda576ec23483376ae8305ea6f0dba821228949335b693f8');
INSERT INTO public.entries VALUES ('4975a1ed', 4105, '2026-12-30T04:20:35.704Z', 'answered', 'call_1a2c52db0f675c416928505157b', 'cli', 'support', 'shop__ship', 'write', '7cd0d1272da722cada34cba8ca845b343e281b935387dcd29c8134d1bce615ab', 'ann', 'acme', NULL, 'session_1a2c52db0f6fa9eb0dae24df164', 'run_1a2c52db0f6e04c1d966138bf5f', 'call_1a2c52db0f675c416928505157b', '84fb41e1914e3de8e9505598766adc89', 'call_1a2c52db0f675c416928505157b', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"shop.ship on order:c","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31"}],"bound":["actorId","workspaceId"]}', 'blocked', 'limit_reached', 3992, '{"limitOrigin":"capstile.yaml:31","message":"this call would go over the limit of 2 per day on shop.ship; there is room again at 2026-12-31T04:20:35.354Z, in 24h"}', '611ad8ef70f81905e33ac9dace5800b82f0aa1222b8040c67150385001a11673');
INSERT INTO public.entries VALUES ('4975a1ed', 4106, '2026-12-30T04:20:35.877Z', 'answered', 'call_1a2c52db19ec882956dc04f0fd6', 'cli', 'learner', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c52db19e7b2620e0b8715790', 'run_1a2c52db19eb067285de0d6e9fb', 'call_1a2c52db19ec882956dc04f0fd6', 'cff8707a3c8959f27d15cae1e94412dc', 'call_1a2c52db19ec882956dc04f0fd6', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","observed":"no_capability"}],"bound":["actorId","workspaceId"],"observed":"no_capability"}', 'success', NULL, 7316, '{}', '37801e4b777bd405a5117f7ff11529f044cac2d67e86e818653edb424b3293b7');
INSERT INTO public.entries VALUES ('4975a1ed', 4107, '2026-12-30T04:20:36.052Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_changed', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","tool":"notes__read"}', NULL, NULL, NULL, NULL, '390c3fe339ea3c49ad1705f1ba1b23a7d8e37a86242a8a1a2d41d1c631cf58da');
INSERT INTO public.entries VALUES ('4975a1ed', 4108, '2026-12-30T04:20:36.052Z', 'answered', 'call_1a2c52db24e609930c703a7decd', 'cli', 'support', 'notes__read', NULL, '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c52db24ebf8f55d6340630c4', 'run_1a2c52db24ea419e41839e4ef8b', 'call_1a2c52db24e609930c703a7decd', '736fdd932da5fde746a95177f704916c', 'call_1a2c52db24e609930c703a7decd', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{}', 'blocked', 'tool_changed', 5453, '{"message":"the tool has changed since it was pinned; a person can see and accept the change by running ''capstile pin''"}', 'd0aa0b2d9d89ea0db80e6711504aa2f395cc8220130feb1ab2696e166f0b7243');
INSERT INTO public.entries VALUES ('4975a1ed', 4109, '2026-12-30T04:20:36.217Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_fb448dd2e09e","callId":"call_1a2c52db2f7a06d27271f4425c6","tool":"shop__refund"}', NULL, NULL, NULL, NULL, 'e7b8a9616021d5e5db36d0a07f54a9d114730890d8588b0c51b888d26fc6a33a');
INSERT INTO public.entries VALUES ('4975a1ed', 4110, '2026-12-30T04:20:36.227Z', 'answered', 'call_1a2c52db2f7a06d27271f4425c6', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c52db2f77dc4c8c4edae2d3b', 'run_1a2c52db2f77584ea6143fca43a', 'call_1a2c52db2f7a06d27271f4425c6', '83fb27114171a60bfc73ef85c69462c9', 'used', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"used","amount":500},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 13158, '{"approvalId":"apr_fb448dd2e09e"}', '3a6ab865780010e975d27bb23af538b49b23fbf8f16882ac76b2285e8217ce84');
INSERT INTO public.entries VALUES ('4975a1ed', 4111, '2026-12-30T04:20:36.398Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_87b4219f5767","callId":"call_1a2c52db3ab60144730f08e370a","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '3951fddb3dd8da9e45698418a6cc829e23d705c2bf93c4ef476de9e8755eaa58');
INSERT INTO public.entries VALUES ('4975a1ed', 4112, '2026-12-30T04:20:36.405Z', 'answered', 'call_1a2c52db3ab60144730f08e370a', 'cli', 'support', 'shop__refund', 'write', '124579cdf126adc6cc8ec07dc744c5292b291a6f2226ce5b998045c9e2dc47c3', 'ann', 'acme', NULL, 'session_1a2c52db3ab7d43981e964cc7de', 'run_1a2c52db3ab3cf4ec3ac165123c', 'call_1a2c52db3ab60144730f08e370a', '3917855f5d9414908c70820e1acd84cc', 'approved', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"approved","amount":500},"needs":[{"cap":"shop.refund on order:approved","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 11064, '{"approvalId":"apr_87b4219f5767"}', 'f5b648d89c28120e899fdc75324f97705cef08afd9625eee3ec25b05d6a3bd66');
INSERT INTO public.entries VALUES ('4975a1ed', 4113, '2026-12-30T04:20:36.580Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_7b27be6afbe2","callId":"call_1a2c52db46263c7ce592e6f8bee","tool":"shop__refund"}', NULL, NULL, NULL, NULL, 'e57181a29056f37a3f0e0d66789a6a98aed26b70daaaaefe73f04c386f7996f8');
INSERT INTO public.entries VALUES ('4975a1ed', 4114, '2026-12-30T04:20:36.587Z', 'answered', 'call_1a2c52db46263c7ce592e6f8bee', 'cli', 'support', 'shop__refund', 'write', 'd7ed9e9c53bbcb2afe031824ac153eb72d429da399afea7917b69b7ecf0646d1', 'ann', 'acme', NULL, 'session_1a2c52db462cde0edcbef2d64f8', 'run_1a2c52db462996b96147ed681d4', 'call_1a2c52db46263c7ce592e6f8bee', 'cc68913061bd8c6e071e6fd357f2c5f0', 'rejected', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"rejected","amount":500},"needs":[{"cap":"shop.refund on order:rejected","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 9694, '{"approvalId":"apr_7b27be6afbe2"}', '4ebe3062c1e0ac036adc0bafdd76b76b77d1100135ec3bf08e6377a3c4199711');
INSERT INTO public.entries VALUES ('4975a1ed', 4115, '2026-12-30T04:20:36.745Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_6872d441f2d3","callId":"call_1a2c52db5065ab89d8bc42746c8","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '98812077ecbc3b2108b6b79d752e5d01bfeade5d97d810024253cdec72d78e2f');
INSERT INTO public.entries VALUES ('4975a1ed', 4116, '2026-12-30T04:20:36.754Z', 'answered', 'call_1a2c52db5065ab89d8bc42746c8', 'cli', 'support', 'shop__refund', 'write', '2457f3f5bfdb53c5c6a6f6656e4d3ab2e55455f78c3fd73127f7f7e923614fb4', 'ann', 'acme', NULL, 'session_1a2c52db50648e9a7d7f4286585', 'run_1a2c52db50689c0a1801e1baf96', 'call_1a2c52db5065ab89d8bc42746c8', 'b70b6f107b69cbefb3f6f39e6883756c', 'waiting', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"waiting","amount":500},"needs":[{"cap":"shop.refund on order:waiting","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 12841, '{"approvalId":"apr_6872d441f2d3"}', '29d2264dc27b48de2fb75dea5d4df13c414811c8a6a3c86e691f47087a19f729');
INSERT INTO public.entries VALUES ('4975a1ed', 4117, '2026-12-30T04:20:36.884Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_fb448dd2e09e"}', NULL, NULL, NULL, NULL, 'db9e74263e1fc3dc8bda195860e9c06bb8c0c3e26e30fb74b851d0ee3e2c8caa');
INSERT INTO public.entries VALUES ('4975a1ed', 4118, '2026-12-30T04:20:36.935Z', 'intent', 'call_1a2c52db5c5eefa47aeadcb048b', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c52db5c5909426f98c412cab', 'run_1a2c52db5c5d693a594de3ae824', 'call_1a2c52db5c5eefa47aeadcb048b', '14eab50dc496efcd41761325a0230117', 'used', 0, 'e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917', NULL, '{"args":{"order":"used","amount":500},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":true},"approvalId":"apr_fb448dd2e09e","approver":"operator"}', NULL, NULL, NULL, NULL, '48def68180c3cf126c18581dfd2045a013cb9ac355b0db5eb89b0438a7e762a7');
INSERT INTO public.entries VALUES ('4975a1ed', 4120, '2026-12-30T04:20:37.074Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_87b4219f5767"}', NULL, NULL, NULL, NULL, 'c596fb894c07d192b181dd1f172918607d47e11b3246765acd49bd0d1651d8ed');
INSERT INTO public.entries VALUES ('4975a1ed', 4121, '2026-12-30T04:20:37.096Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_rejected', '{"approvalId":"apr_7b27be6afbe2","why":"duplicate"}', NULL, NULL, NULL, NULL, '57371e30aad1f77024343ab4c3b9e1e6826bacb7b3fd7a98e632058f69502c2f');
INSERT INTO public.entries VALUES ('4975a1ed', 4122, '2026-12-30T04:20:37.123Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:granted","expiresAt":"2026-12-30T05:20:37.123Z","grantId":"grant_10ff95fcf388","why":"cover"}', NULL, NULL, NULL, NULL, 'c003db0883e65e4fac725e5b9c0fd60ba1a18ac9d879464a13743aa53e8a13a6');
INSERT INTO public.entries VALUES ('4975a1ed', 4123, '2026-12-30T04:20:37.154Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T05:20:37.154Z","grantId":"grant_a8a9ac65ebf2"}', NULL, NULL, NULL, NULL, '40e0b6fc7954a8744fc78167fc333596143c08dba947445cdaf897902c555348');
INSERT INTO public.entries VALUES ('4975a1ed', 4124, '2026-12-30T04:20:37.179Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_revoked', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T05:20:37.154Z","grantId":"grant_a8a9ac65ebf2"}', NULL, NULL, NULL, NULL, 'd0597bf07109d5d7e98cc6a18d02a862a3e3cc4d86e78a1a5247320c4d876bb9');
INSERT INTO public.entries VALUES ('4975a1ed', 4125, '2026-12-30T04:20:37.228Z', 'intent', 'call_1a2c52db6eaa6bc9c8a9b6ac0e8', 'cli', 'temp', 'shop__refund', 'write', '8dbf7d99ebd9bf4bc04242023f19b8371499181d7aee04da145d1f43641ba095', 'ann', 'acme', NULL, 'session_1a2c52db6ea61bfbfe7162d4b3d', 'run_1a2c52db6eadf445ab33ef204e1', 'call_1a2c52db6eaa6bc9c8a9b6ac0e8', '7c0db01c5b97a9f165b5081617ee499e', 'call_1a2c52db6eaa6bc9c8a9b6ac0e8', 0, '449b55f49e3f71de25b8022c26391a5df5a0a780c42f39ec2dc94eaa5fa04001', NULL, '{"args":{"order":"granted","amount":1},"needs":[{"cap":"shop.refund on order:granted","verdict":"allow","rule":"allow shop.refund on order:granted","origin":"grant_10ff95fcf388"}],"bound":["actorId","workspaceId"]}', NULL, NULL, NULL, NULL, '51b5addf8ac3010c33d749a3e9435ef8f3cce64828de25e428a8c934d103c871');
INSERT INTO public.entries VALUES ('4975a1ed', 4126, '2026-12-30T04:20:37.237Z', 'settled', 'call_1a2c52db6eaa6bc9c8a9b6ac0e8', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 12206, '{}', 'b61f7e8e6b37a3153fe6b12358c8f8c7c96df4c1099a202679d3e955234138b9');
INSERT INTO public.entries VALUES ('4975a1ed', 4127, '2026-12-30T04:20:37.372Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T12:20:37.372Z","note":"shop","tokenId":"token_1a2c52db77c208d3afb8d5ba7a1","trusted":true,"workspaceId":"acme"}', NULL, NULL, NULL, NULL, '21cbbad25d8b737a4f8a76d3a3284261df133bc9cda64711e837c47f83f49382');
INSERT INTO public.entries VALUES ('4975a1ed', 4128, '2026-12-30T04:20:37.402Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T12:20:37.402Z","tokenId":"token_1a2c52db79b0f214c23498d3a00","workspaceId":"acme"}', NULL, NULL, NULL, NULL, '2ae3b168e68bfc8174581f58edce55e8b8a3ee5f21f68170ff5d69f08b1ea4e6');
INSERT INTO public.entries VALUES ('4975a1ed', 4129, '2026-12-30T04:20:37.435Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_revoked', '{"tokenId":"token_1a2c52db79b0f214c23498d3a00"}', NULL, NULL, NULL, NULL, '5383bebe7d8fec8c1f483125381512582043c25057e621d8635690577ddbd4b7');
INSERT INTO public.entries VALUES ('4975a1ed', 4130, '2026-12-30T04:20:37.463Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T04:20:37.463Z","operator":"dana","passId":"key_1a2c52db7d743619898a64edad0"}', NULL, NULL, NULL, NULL, '28c9c5dccbb0b7698930d63a4e66aa8e966bea52b0e44a7fba89ab2f3e73b64f');
INSERT INTO public.entries VALUES ('4975a1ed', 4131, '2026-12-30T04:20:37.489Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_metrics_created', '{"expiresAt":"2027-01-29T04:20:37.489Z","operator":"scraper","passId":"metrics_1a2c52db7f1fc5b30e6261862c4"}', NULL, NULL, NULL, NULL, 'd5ad005edb24bcbed6b16e9a8060e1b4eddb474d70a605024cb44f5cbaf507b1');
INSERT INTO public.entries VALUES ('4975a1ed', 4132, '2026-12-30T04:20:37.518Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T04:20:37.518Z","operator":"lee","passId":"key_1a2c52db80e5fa76cd9e1b377bf"}', NULL, NULL, NULL, NULL, '88229627b3c33ea3a10be56d8804dbea8dc846eeea94f300114e27d71e120d24');
INSERT INTO public.entries VALUES ('4975a1ed', 4133, '2026-12-30T04:20:37.551Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_revoked', '{"expiresAt":"2027-01-29T04:20:37.518Z","operator":"lee","passId":"key_1a2c52db80e5fa76cd9e1b377bf"}', NULL, NULL, NULL, NULL, 'fe0d034effb47677a6a57db979b631ebe9775d8c29c6a0d3ad2b6316158718cc');
INSERT INTO public.entries VALUES ('4975a1ed', 4134, '2026-12-30T04:20:37.576Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'sam', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_link_created', '{"expiresAt":"2026-12-30T04:35:37.576Z","operator":"sam","passId":"link_1a2c52db848292950f775a8f063"}', NULL, NULL, NULL, NULL, 'c06f76e6324371adf22d9be9f076d0f2f6db3c27298a2011528ec13ab3482af6');
INSERT INTO public.entries VALUES ('4975a1ed', 4135, '2026-12-30T04:20:37.663Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c52db77c208d3afb8d5ba7a1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_started', '{"caps":["shop.refund on order:in-run"],"expiresAt":"2026-12-30T05:20:37.662362563Z","otherwise":"block","runId":"run_1a2c52db89e5a192145dd4d6763","runs":[{"runId":"run_1a2c52db89e5a192145dd4d6763","task":"refund-order"}],"task":"refund-order"}', NULL, NULL, NULL, NULL, '639963673f551b6bfb01edbf301e76cc7b2921c76aa0ee7b6c0af2aa534c5a6b');
INSERT INTO public.entries VALUES ('4975a1ed', 4136, '2026-12-30T04:20:37.663Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c52db77c208d3afb8d5ba7a1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T05:20:37.662Z","runId":"run_1a2c52db89e5a192145dd4d6763","tokenId":"token_1a2c52db8a16322d5c4b92c2c63","workspaceId":"acme"}', NULL, NULL, NULL, NULL, 'de1ce86f3e6ac09102fc7849bb9c757b1fc5fa357ae563253dc1ab83688046ea');
INSERT INTO public.entries VALUES ('4975a1ed', 4137, '2026-12-30T04:20:37.677Z', 'intent', 'call_1a2c52db8ab6804ad8c8c3a491a', 'http', 'support', 'shop__refund', 'write', 'e8ccdae1b4aedf3fd6b9d208b0dace856703ca7c95f9fc853e407c934ffa05bb', 'ann', 'acme', 'document', 'session', 'run_1a2c52db89e5a192145dd4d6763', 'call', 'trace', 'in-run', 0, '449b55f49e3f71de25b8022c26391a5df5a0a780c42f39ec2dc94eaa5fa04001', NULL, '{"tokenId":"token_1a2c52db8a16322d5c4b92c2c63","task":"refund-order","runs":[{"runId":"run_1a2c52db89e5a192145dd4d6763","task":"refund-order"}],"args":{"order":"in-run","amount":1},"needs":[{"cap":"shop.refund on order:in-run","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId","runId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '791e3c98eea75f25cff7aa0198fbdf757bbc1531c486a5c81418c17d1b92720b');
INSERT INTO public.entries VALUES ('4975a1ed', 4138, '2026-12-30T04:20:37.682Z', 'settled', 'call_1a2c52db8ab6804ad8c8c3a491a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 7683, '{}', 'b0d8b1101ba520e8751ad847d979b6f6cb46151115c9de9819311cbddd9bf0cd');
INSERT INTO public.entries VALUES ('4975a1ed', 4139, '2026-12-30T04:20:37.688Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c52db77c208d3afb8d5ba7a1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_refused', '{"missing":["bank.pay on *"]}', NULL, NULL, NULL, NULL, 'cae85447a476b85902d7d4682d4aa85463f0f4a2420eed4b047082fcf4065c22');
INSERT INTO public.entries VALUES ('4975a1ed', 4140, '2026-12-30T04:20:37.693Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c52db77c208d3afb8d5ba7a1', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'result_fetched', '{"callId":"call_1a2c52dab1d9510cc5bbc255310"}', NULL, NULL, NULL, NULL, 'e7a2f229fda10194a51ce875679e04c178c30200f36e672b0b2238550f0ea1c3');
INSERT INTO public.entries VALUES ('4975a1ed', 4141, '2026-12-30T04:20:37.699Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c52db79b0f214c23498d3a00","why":"revoked"}', NULL, NULL, NULL, NULL, '6afe6eaeeb77760016e1e0baa2034a0f954a1878725a772c3365244478a4ec48');
INSERT INTO public.entries VALUES ('4975a1ed', 4142, '2026-12-30T04:20:37.702Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c52db79b0f214c23498d3a00","why":"revoked"}', NULL, NULL, NULL, NULL, '1304a5627d859e8162ce665b8e98ef198cebb19d38a0efe3dc84c7a68b992add');
INSERT INTO public.entries VALUES ('4975a1ed', 4143, '2026-12-30T04:20:37.704Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c52db79b0f214c23498d3a00","why":"revoked"}', NULL, NULL, NULL, NULL, '84ced01223d43330fb10e1e7849f92e7732adb9e3ec9fd2878faf40549e5c1ec');
INSERT INTO public.entries VALUES ('4975a1ed', 4144, '2026-12-30T04:20:37.707Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c52db79b0f214c23498d3a00","why":"revoked"}', NULL, NULL, NULL, NULL, '089a834daa5b83fb862994fdd93b5e8d5bc0dd747f80cf101c726cb3ea07f559');
INSERT INTO public.entries VALUES ('4975a1ed', 4145, '2026-12-30T04:20:37.709Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c52db79b0f214c23498d3a00","why":"revoked"}', NULL, NULL, NULL, NULL, '1f24581349c699783e91f5eaed6b02280e736ae85da46c365a7656636e2debb6');
INSERT INTO public.entries VALUES ('4975a1ed', 4146, '2026-12-30T04:20:37.714Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'dana', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_session_created', '{"expiresAt":"2026-12-30T16:20:37.714Z","keyId":"key_1a2c52db7d743619898a64edad0","operator":"dana","passId":"session_1a2c52db8d344943867fb1dfca0"}', NULL, NULL, NULL, NULL, 'cc2e14e8c729479db07c5056c9ec49b3aa0c484997d1e2a3d05850e7fa56e6ae');
INSERT INTO public.entries VALUES ('4975a1ed', 4147, '2026-12-30T04:20:37.717Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_observed', '{"argsHash":"38b26e67e94c696e82f0e5a97cdb2f158f9d4ac22ce77b0310992b8272152ad6","name":"search"}', NULL, NULL, NULL, NULL, 'a1fcf4776c3c8883224e88545c91f1fd4b3ac6b326034d8c6331a1643c6a72f4');
INSERT INTO public.entries VALUES ('7b21e049', 1, '2026-12-30T04:20:37.867Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079","tools":[{"tool":"notes__read","change":"changed","id":"4fcc032ecb39ba9b6f23492b6fbe07b3"}]}', NULL, NULL, NULL, NULL, 'bd5e8af2695474a173819f2b669c01e0f6010b0a66d16cca8440c9df6dac8d40');
INSERT INTO public.entries VALUES ('4975a1ed', 4148, '2026-12-30T04:20:37.922Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_changed', '{"from":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","to":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079"}', NULL, NULL, NULL, NULL, 'f4cbe6694c2ea00020bd654d76949868dd0959fb9165e46305287cf7202be24b');
INSERT INTO public.entries VALUES ('4975a1ed', 4149, '2026-12-30T04:20:38.028Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'policy_changed', '{"from":"e7e5acbe0ef21cd7582653af859da4af7c43fb6fb6b53d63d54266a275f90917","to":"441d8e3b63f7e2514232a2023c983695506d0ecddd98d0e7b8dad44abcc341c6"}', NULL, NULL, NULL, NULL, '0f7ecd318bb7cee2d10b64bfc57836364a542012b3b9dbb5f7fabd00ae422ad6');
INSERT INTO public.entries VALUES ('4975a1ed', 4150, '2026-12-30T04:20:39.960Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'logins_failed', '{"count":1,"first":"2026-12-30T04:20:37.711Z","last":"2026-12-30T04:20:37.711Z","peers":{"127.0.0.1":1},"tokenIds":{"token_1a2c52db79b0f214c23498d3a00":1},"why":{"revoked":1}}', NULL, NULL, NULL, NULL, 'bf07ad587e9d2532ad6663f4b6f454ad1167535f47c48567122617f82200e434');
INSERT INTO public.entries VALUES ('4975a1ed', 4151, '2026-12-30T04:20:42.874Z', 'intent', 'call_1a2c52dccc67e112e329eb00002', 'http', 'support', 'shop__refund', 'write', '30e470b7b44c90e6d34fadff50e9b48ecb93689e11c8b36b30bd99ddf88075b8', 'ann', 'acme', NULL, 'session', 'document', 'call', 'trace', 'crashed', 0, 'b07e7445c65278612b9a0aa2dd2ea34b7649d47c8b87129c7b724ecc25cc0282', NULL, '{"tokenId":"token_1a2c52db77c208d3afb8d5ba7a1","args":{"order":"crashed","amount":1},"needs":[{"cap":"shop.refund on order:crashed","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '41848297334b3625c9954fd41ef7335824ebfb39cc4f0940c05bafcaf7fe53d3');
INSERT INTO public.grants VALUES ('grant_10ff95fcf388', 'temp', 'shop.refund on order:granted', '/srv/shop', 'cover', 'operator', 1798604437123, 4952208037123, NULL, NULL);
INSERT INTO public.grants VALUES ('grant_a8a9ac65ebf2', 'temp', 'shop.refund on order:revoked', '/srv/shop', NULL, 'operator', 1798604437154, 4952208037154, 'operator', 1798604437179);
INSERT INTO public.hash_keys VALUES (1, '6924ba8baed7b9469d94ec93376ccf68e288d0e45dd2b8d4da46541903d8a34b');
INSERT INTO public.passes VALUES ('key_1a2c52db7d743619898a64edad0', '3ba97ecd183f287aa2559584f46f18d3cf75dcac9b03102658fd7678998c7c09', 'key', 'dana', NULL, 'operator', 1798604437463, 4954796437463, NULL, NULL);
INSERT INTO public.passes VALUES ('metrics_1a2c52db7f1fc5b30e6261862c4', '37b6e2ad5906b62d05f36313d3e0afd8bdf5b39ddfde6d62178346a7010a798d', 'metrics', 'scraper', NULL, 'operator', 1798604437489, 4954796437489, NULL, NULL);
INSERT INTO public.passes VALUES ('key_1a2c52db80e5fa76cd9e1b377bf', 'bb264748be2e2f30e06b27625b2ef67251b64d0eed27df0c46f1b8f95c8b8d12', 'key', 'lee', NULL, 'operator', 1798604437518, 4954796437518, 'operator', 1798604437551);
INSERT INTO public.passes VALUES ('link_1a2c52db848292950f775a8f063', '3c357674763b8044e660c3291ef0014d19b66093b98d41e84201daac5c5757f0', 'link', 'sam', NULL, 'sam', 1798604437576, 4952205337576, NULL, NULL);
INSERT INTO public.passes VALUES ('session_1a2c52db8d344943867fb1dfca0', '78c6cb9ff129fc07d6a0aa2a57b07236e25c44c42f9601643bcc48115894bc46', 'session', 'dana', 'key_1a2c52db7d743619898a64edad0', 'dana', 1798604437714, 4952247637714, NULL, NULL);
INSERT INTO public.pins VALUES ('notes', 'ee87cd30d3598960af8aa187de12179388adc43e3ca9ccd5795d9f56138eee19', '["2fae5a06cec5970abc6636485f93969463fb34e7e6b2678419b6a8e24d299a9a"]', '{"tools/read":{"description":"Reads a whole note.","inputSchema":{"type":"object"}},"instructions":{"text":"Notes are short."}}', NULL);
INSERT INTO public.starts VALUES ('4975a1ed', 4083, '91c6c2f23024f5a62572df6bbae6862d3f82c53c5f87320627db37d057d8c7b2');
INSERT INTO public.summaries VALUES ('4975a1ed', 4084, 4096, 1798604433838, 1798604434945, '[4094,4096]', '{"blocked":[29976740,1],"error":[29976740,1],"replayed":[29976740,1],"success":[29976740,2]}', 'EYkY1rs4X/F0lQEV+7UM4MkUsA+Ru2TSI9aMzwp0qtfbEn2GmWGh0mTG390HlxGgAQD3S5DaEYuk7k41lLd5DB7GViWxTHidSTeVLgpkE+TT/lJe0KGcMg==', '{"calls":[{"agentId":"support","tool":"notes__read","outcome":"success","reason":null,"count":1,"first":1798604433.838000000,"last":1798604433.838000000,"names":{}},{"agentId":"support","tool":"notes__read","outcome":"blocked","reason":"denied_by_rule","count":1,"first":1798604434.022000000,"last":1798604434.022000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"success","reason":null,"count":1,"first":1798604434.207000000,"last":1798604434.207000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"replayed","reason":null,"count":1,"first":1798604434.401000000,"last":1798604434.401000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"error","reason":null,"count":1,"first":1798604434.581000000,"last":1798604434.581000000,"names":{}}],"needs":[{"agentId":"support","name":"notes.read","verdict":"allow","reason":null,"rule":"allow notes.read on note:*","count":1,"last":1798604433.838000000,"least":"note:todo","greatest":"note:todo","commonest":{}},{"agentId":"support","name":"notes.read","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","count":1,"last":1798604434.022000000,"least":"note:private","greatest":"note:private","commonest":{"note:private":1}},{"agentId":"support","name":"shop.refund","verdict":"allow","reason":null,"rule":"allow shop.refund on order:*","count":3,"last":1798604434.581000000,"least":"order:paid","greatest":"order:refused","commonest":{}}]}');
INSERT INTO public.token_revocations VALUES (1);
INSERT INTO public.tokens VALUES ('token_1a2c52db77c208d3afb8d5ba7a1', '072abd8b2621c4403a086e4866da7b7f8b7dfdcd3322e871e4c29b9cf46e2c90', 'support', 'ann', 'acme', 'shop', 1, NULL, NULL, NULL, NULL, 'operator', 1798604437372, 4952233237372, NULL, NULL);
INSERT INTO public.tokens VALUES ('token_1a2c52db79b0f214c23498d3a00', '0c403e4655fa3c958aea9b7d08f0e8e3fc7af697e609e7d007a571fe77945293', 'support', 'ann', 'acme', NULL, 0, NULL, NULL, NULL, NULL, 'operator', 1798604437402, 4952233237402, 'operator', 1798604437435);
INSERT INTO public.tokens VALUES ('token_1a2c52db8a16322d5c4b92c2c63', 'b1cff8b5b5cc9c4a2925ba425ca7d1359f4009f318af244812af40c61b46767d', 'support', 'ann', 'acme', NULL, 0, 'run_1a2c52db89e5a192145dd4d6763', '{"task":"refund-order","params":{"order":"in-run"},"caps":[{"verdict":"ALLOW","cap":"shop.refund on order:{order}","except":[],"expiresAt":null,"environments":[],"when":null,"limits":[],"origin":{"file":"/srv/shop/capstile.yaml","line":40}}],"otherwiseAsk":false,"resolved":{}}', 'token_1a2c52db77c208d3afb8d5ba7a1', 'token_1a2c52db77c208d3afb8d5ba7a1', 'token_1a2c52db77c208d3afb8d5ba7a1', 1798604437663, 4952208037662, NULL, NULL);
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
