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
CREATE TABLE public.announced_calls (
    call_hash text NOT NULL COLLATE pg_catalog."C",
    session_id text NOT NULL COLLATE pg_catalog."C",
    ends_at bigint NOT NULL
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
    revoked_at bigint,
    operator_role text,
    operator_groups text
);
CREATE TABLE public.pins (
    server text NOT NULL COLLATE pg_catalog."C",
    address text NOT NULL COLLATE pg_catalog."C",
    configurations text NOT NULL COLLATE pg_catalog."C",
    accepted text NOT NULL COLLATE pg_catalog."C",
    waiting text COLLATE pg_catalog."C"
);
CREATE TABLE public.sessions (
    id text NOT NULL COLLATE pg_catalog."C",
    ends_at bigint NOT NULL,
    untrusted_tool text COLLATE pg_catalog."C",
    untrusted_call text COLLATE pg_catalog."C",
    untrusted_at bigint,
    private_tool text COLLATE pg_catalog."C",
    prompts text NOT NULL COLLATE pg_catalog."C",
    known text NOT NULL COLLATE pg_catalog."C",
    written text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.sign_ins (
    id text NOT NULL,
    server text,
    sealed text NOT NULL,
    expires_at bigint
);
CREATE TABLE public.starts (
    chain text NOT NULL COLLATE pg_catalog."C",
    seq bigint NOT NULL,
    hash text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.summaries (
    chain text NOT NULL COLLATE pg_catalog."C",
    part text NOT NULL COLLATE pg_catalog."C",
    first_seq bigint NOT NULL,
    last_seq bigint NOT NULL,
    last_hash text NOT NULL COLLATE pg_catalog."C",
    content text NOT NULL COLLATE pg_catalog."C"
);
CREATE TABLE public.suspensions (
    agent_id text NOT NULL COLLATE pg_catalog."C",
    actor_id text NOT NULL COLLATE pg_catalog."C",
    why text COLLATE pg_catalog."C",
    created_by text NOT NULL COLLATE pg_catalog."C",
    created_at bigint NOT NULL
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
    revoked_at bigint,
    actor_groups text
);
INSERT INTO public.alert_cursors VALUES ('f458243d', 4154);
INSERT INTO public.alert_cursors VALUES ('143b7218', 2);
INSERT INTO public.alert_turns VALUES (7, '{"bursts":{"support":{"times":[1798609728427,1798609732440,1798609733347],"untold":3}},"gathered":{},"toldAt":{},"changedTools":{"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4 notes__read":1798609733347}}');
INSERT INTO public.alerts VALUES ('msg_1a2c57eaa9f8d6b17432118af44', 'team', '{"type":"limit.reached","agentId":"support","time":"2026-12-30T05:48:52.440Z","count":1,"examples":[{"callId":"call_1a2c57e8336739a8afb72172f0a","reason":"limit_reached","tool":"shop__ship"}]}', 'failed', 1, 1798609743705, 'it answered 410');
INSERT INTO public.alerts VALUES ('msg_1a2c57eaaa179fea2962dd0f542', 'team', '{"type":"tool.changed","agentId":null,"time":"2026-12-30T05:48:53.347Z","count":1,"examples":[{"tool":"notes__read"}]}', 'delivered', 1, 1798609744810, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c57eaaa3ad35d6c13889f337', 'team', '{"type":"approval.pending","agentId":"support","time":"2026-12-30T05:48:55.583Z","count":1,"examples":[{"approvalId":"apr_6d69e7e98948","callId":"call_1a2c57e8f80375f719fc6397e4d","tool":"shop__refund"}]}', 'delivered', 1, 1798609744887, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c57eaaa41c860ac387b05649', 'team', '{"type":"approval.answered","agentId":"support","time":"2026-12-30T05:48:55.907Z","count":1,"examples":[{"approval":"approved","approvalId":"apr_fdf4c014c40f"}]}', 'delivered', 1, 1798609745364, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c57eaaa647922a011a440474', 'team', '{"type":"approval.answered","agentId":"support","time":"2026-12-30T05:48:56.569Z","count":1,"examples":[{"approval":"approved","approvalId":"apr_f018f82abbd1"}]}', 'delivered', 1, 1798609745442, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c57eaaa720cc0a035288eb93', 'team', '{"type":"approval.answered","agentId":"support","time":"2026-12-30T05:48:56.870Z","count":1,"examples":[{"approval":"rejected","approvalId":"apr_87a24bba27d5"}]}', 'delivered', 1, 1798609745527, NULL);
INSERT INTO public.alerts VALUES ('msg_1a2c57eaa9820c7dfc3e8f9de72', 'team', '{"type":"call.unknown","agentId":"support","time":"2026-12-30T05:48:49.841Z","count":2,"examples":[{"callId":"call_1a2c57e79078f67bec06fb48ab0","tool":"shop__refund"},{"callId":"call_1a2c57e7a8182858dd4aab4c0b7","tool":"shop__refund"}]}', 'queued', 2, 1798609822329, 'it answered 503');
INSERT INTO public.announced_calls VALUES ('5119bb46e7d3e8e0e01437a17dee92f955dec75543c5eb7dce96fb1906e2ea50', '', 4954801743184);
INSERT INTO public.approvals VALUES ('apr_6d69e7e98948', '36a3bdce795b27062fee818fc65d829d  ann', 'support', 1798609735583, 4952224135583, NULL, NULL, NULL, NULL, '{"tool":"shop__refund","args":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":500,"order":"waiting"},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c57e8f869003f854b0ff361a","runId":"run_1a2c57e8f86f8e572b055766989","toolCallId":"call_1a2c57e8f80375f719fc6397e4d","traceId":"0ef443e26c90a5b8e0b5610a0af3d3e2","idempotencyKey":"waiting"},"task":null,"needs":["shop.refund on order:waiting"],"asked":["shop.refund on order:waiting"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_f018f82abbd1', 'f8dbb99a75f65c51b668d642496fda81  ann', 'support', 1798609734311, 4952224136569, 1, 'operator', NULL, NULL, '{"tool":"shop__refund","args":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":500,"order":"approved"},"fields":{"actorId":"ann","workspaceId":"acme","sessionId":"session_1a2c57e8aa2e853df13dbe3805b","runId":"run_1a2c57e8aa26defcbbd0dd6a229","toolCallId":"call_1a2c57e8a961c86b788df69c6f3","traceId":"26228afb8ac567a733a038e99791dc32","idempotencyKey":"approved"},"task":null,"needs":["shop.refund on order:approved"],"asked":["shop.refund on order:approved"],"preview":null,"mcpResults":false}');
INSERT INTO public.approvals VALUES ('apr_87a24bba27d5', '705d4b7de08622d972042900e63ca1ea  ann', 'support', 1798609734960, 4952224136870, 0, 'operator', 'duplicate', NULL, NULL);
INSERT INTO public.capstile_migrations VALUES (1);
INSERT INTO public.capstile_migrations VALUES (2);
INSERT INTO public.chains VALUES ('f458243d', 4154, 'ad2eaf3a7fc068bdc6d3137643315c58560af6f25df662defd7a393f609e2e2c');
INSERT INTO public.chains VALUES ('143b7218', 2, '5be8778154da54c329163165172f4740a53838add7928514ef9dc2175cb5804a');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952296131490, '0', '1');
INSERT INTO public.charges VALUES ('05390ce9e46eaa7eb08baeca8bace106', 4952296131951, '1', '2');
INSERT INTO public.claims VALUES (4, 'call_1a2c57e79078f67bec06fb48ab0', '4cfabb389b96a43c948d1a2409e1d78e', '2cf72bdba1e364428548b6d0d82ec4fc58657bda1ebfe0bdefad954d49479da7', 'session_1a2c57e7909677839ce730752b6', '4cfabb389b96a43c948d1a2409e1d78e', NULL, NULL, '1c7666b8c1c98f77', 'unknown', NULL, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["lost"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"cause":"server shop: the connection was lost, or the answer was not HTTP","args":{"id":"9007199254740993","note":"\"Zoë''s 返金\\n\"","amount":"10","order":"\"lost\""}}', NULL);
INSERT INTO public.claims VALUES (12, 'call_1a2c57f2ffa8070c813c89bf609', '3bb7509d6aa475aeb997da890329cdbb', '2cf72bdba1e364428548b6d0d82ec4fc7f552ce9fcc9a6f2620d16985616b1a1', 'session', '3bb7509d6aa475aeb997da890329cdbb', NULL, NULL, 'd92f74c086ff149f', 'running', 1798609784417, NULL, '{"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3","conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["crashed"]}]}', NULL, NULL);
INSERT INTO public.claims VALUES (1, 'call_1a2c57e6997f032d92054e492fb', '5bfed56ac64d4a245aa00733ea1c0c29', '2cf72bdba1e364428548b6d0d82ec4fc4eda859d28df607c9ed2fee3383b3055', 'session_1a2c57e69b2cba5cc23502850e2', '5bfed56ac64d4a245aa00733ea1c0c29', NULL, NULL, 'e305fa08c63dbcff', 'answered', 4952296125960, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["archived"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":5,"order":"archived"}}', NULL);
INSERT INTO public.claims VALUES (2, 'call_1a2c57e74e3f9af14506006a7eb', 'c405fb600bbe366cb353f2e49d0bc670', '2cf72bdba1e364428548b6d0d82ec4fcd7b42b6752570e7bde4ba00d7b276ade', 'session_1a2c57e74edc652b2fb2ab81bd1', 'c405fb600bbe366cb353f2e49d0bc670', NULL, NULL, '9a05efe4589ab8fd', 'answered', 4952296128800, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["paid"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":10,"order":"paid"}}', NULL);
INSERT INTO public.claims VALUES (3, 'call_1a2c57e7785fb185d9fced873f3', 'b4e2eb4de5b08603deffb36c30704170', '2cf72bdba1e364428548b6d0d82ec4fc666cf687a923de0a55c34b23a877def1', 'session_1a2c57e7795c8c3daa469f6952d', 'b4e2eb4de5b08603deffb36c30704170', NULL, NULL, '4a1e9a163a60fe63', 'answered', 4952296129455, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["refused"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":"server shop answered with status 400","withheld":null,"result":{"error":"no such order"}}', NULL);
INSERT INTO public.claims VALUES (5, 'call_1a2c57e7a8182858dd4aab4c0b7', 'f5db715ebbdf560f8c50879872d6b1f9', '2cf72bdba1e364428548b6d0d82ec4fc301d7e8ef9affd264a31aca78216e6a6', 'session_1a2c57e7a863ea00d5964bfe307', 'f5db715ebbdf560f8c50879872d6b1f9', NULL, NULL, 'f4283403659baba7', 'answered', 4952296130694, 1798609730694, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["found"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":"a person confirmed that it happened, and its result was never received","result":null}', NULL);
INSERT INTO public.claims VALUES (8, 'call_1a2c57e91bc111dd8b16d81db85', '718c12a428cf1e3f54d5243a4bfdf75d', '2cf72bdba1e364428548b6d0d82ec4fc187e1de859014a1bfa63c727f8665f90', 'session_1a2c57e91bf6f9a3c040efc881f', '718c12a428cf1e3f54d5243a4bfdf75d', NULL, NULL, '8427e50c45a07d4e', 'answered', 4952296136153, NULL, '{"conditions":{"args.amount > 100":true},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["used"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":500,"order":"used"}}', NULL);
INSERT INTO public.claims VALUES (9, 'call_1a2c57e9c0bfbfe9c3dd32c638c', NULL, '2cf72bdb00558c58586183e98de0c71da4b47b067bfc0757cb379d1de1a319bc', 'session_1a2c57e9c291818f352dcc46350', 'afafab30a1c8167d8e6df0961f853b86', NULL, NULL, '5f035955dccad8e2', 'answered', 4952296138880, NULL, '{"conditions":{},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["granted"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":1,"order":"granted"}}', NULL);
INSERT INTO public.claims VALUES (10, 'call_1a2c57e9f395f1e7052988d3184', NULL, '2cf72bdb3d183dfb2668925fc49c971a58e69519a77d195a3f83b85e539b8414', 'session_1a2c57e9f68ec5a1c66882c7912', '6ae371b0a2b94c77dd75504b343dd74e', NULL, NULL, '4e57d28817c8a659', 'answered', 4952296139711, NULL, '{"conditions":{},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["read"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":1,"order":"read"}}', NULL);
INSERT INTO public.claims VALUES (11, 'call_1a2c57eaad824aee46bbfd14f9d', '601b16515e2398e0f712f4a9be04077a', '2cf72bdbc3aff71c4094d4b4668efc156e4392bbfef12ada0d6d6b3a095bbcb9', 'session', '601b16515e2398e0f712f4a9be04077a', NULL, NULL, 'fe3db6462f4deb4a', 'answered', 4952296142728, NULL, '{"conditions":{"args.amount > 100":false},"needs":[{"name":"shop.refund","caseless":0,"type":"order","kind":"ORDINARY","segments":["in-run"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"id":9007199254740993,"note":"Zoë''s 返金\n","amount":1,"order":"in-run"}}', NULL);
INSERT INTO public.claims VALUES (6, 'call_1a2c57e7f81997ee6b1fb8f2a1b', NULL, '2cf72bdba1c3b65ed28562b38b9f882e32654a6e3883991e9ef257563c15e208', 'session_1a2c57e7f98aaec633a59cfcd1c', 'cc8aa78762eaa49fd8ef5d5a883cf9e2', '044e12c1d4c50d20afe880a788db8064', 4952296131480, 'f08934d52e36252a', 'answered', 4952296131576, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["a"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"order":"a"}}', NULL);
INSERT INTO public.claims VALUES (7, 'call_1a2c57e8162e31f850223ad154a', NULL, '2cf72bdba1c3b65ed28562b38b9f882eb8f0957b35e6645be3f41ef71153c742', 'session_1a2c57e816a18586b27a2f03cde', '10a532b63a73e346965839e82b4310ed', '39a6d59c49f1d37cca6648395a932547', 4952296131947, 'ce4429e997b0a08a', 'answered', 4952296132008, NULL, '{"conditions":{},"needs":[{"name":"shop.ship","caseless":0,"type":"order","kind":"ORDINARY","segments":["b"]}],"actor":"e5796ff4701746d69c5474cdfacb601be84d28b1cbebafa6b371e500cdded5f3"}', '{"failure":null,"withheld":null,"result":{"order":"b"}}', NULL);
INSERT INTO public.entries VALUES ('f458243d', 4084, '2026-12-30T05:48:47.195Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'entries_pruned', '{"archive":"archive.jsonl.gz","through":[{"chain":"f458243d","seq":4083,"hash":"b901da0a142d205c1db71f2977b652683afc84293ed365d6da6f3bafceddb7b0"}]}', NULL, NULL, NULL, NULL, '92cbfef6e2fef7b70ae622edc11d9efea7a7fe3bace02c83063a5d5174607115');
INSERT INTO public.entries VALUES ('f458243d', 4085, '2026-12-30T05:48:47.781Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'server_pinned', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","server":"notes","source":"first_use"}', NULL, NULL, NULL, NULL, '7a2a9597d500d900e35789ad551d8a0b270ad5a723e4962df5965d28b1f169e3');
INSERT INTO public.entries VALUES ('f458243d', 4086, '2026-12-30T05:48:47.823Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","tools":[{"tool":"notes/instructions","change":"new","id":"4c61bf16261971f2f0301364c3017dfb"},{"tool":"notes__read","change":"new","id":"cb78b8e3437d94f7cd3b1ff48a496b12"}]}', NULL, NULL, NULL, NULL, '05f95c1e48592214e4db5dfb5b952eaf7600ef28ffe7589d7bb93152f4ca7687');
INSERT INTO public.entries VALUES ('f458243d', 4087, '2026-12-30T05:48:48.109Z', 'answered', 'call_1a2c57e7245a3a97354c024b81e', 'cli', 'support', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c57e72486190f4354e61f46e', 'run_1a2c57e7248a0d9369f6d525ed0', 'call_1a2c57e7245a3a97354c024b81e', '6cad7646ac576d2b1ae1a8dd2a684e88', 'call_1a2c57e7245a3a97354c024b81e', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","rule":"allow notes.read on note:*","origin":"capstile.yaml:29"}],"bound":["actorId","workspaceId"],"cwd":"/"}', 'success', NULL, 36849, '{}', 'c8e2a20a74466aacef23a833a676bda6d09d3fa5c648573818e932f523bb4dbc');
INSERT INTO public.entries VALUES ('f458243d', 4088, '2026-12-30T05:48:48.427Z', 'answered', 'call_1a2c57e73798a31bbf8d0583545', 'cli', 'support', 'notes__read', 'read', '08d65439b804fef97ac478f7e429dd9d9dcbf835658cf6db111d401685700d43', 'ann', 'acme', NULL, 'session_1a2c57e73854bd8f457178954ef', 'run_1a2c57e7385d6f35455168bcfa0', 'call_1a2c57e73798a31bbf8d0583545', 'ac74beb613e92b91d3ce7dfab8b8ac5d', 'call_1a2c57e73798a31bbf8d0583545', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"notes.read on note:private","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","origin":"capstile.yaml:35"}],"bound":["actorId","workspaceId"],"cwd":"/"}', 'blocked', 'denied_by_rule', 46943, '{"message":"support lacks notes.read on note:private: a rule denies it"}', '61812fae931799e6ff207c21e754cdfd1c1ccfeb3ef1b1c1d71dcee459cc0631');
INSERT INTO public.entries VALUES ('f458243d', 4089, '2026-12-30T05:48:48.752Z', 'intent', 'call_1a2c57e74e3f9af14506006a7eb', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c57e74edc652b2fb2ab81bd1', 'run_1a2c57e74ed81a0a09e7a2679da', 'call_1a2c57e74e3f9af14506006a7eb', '437d8e1c50420d39f23558c57efbc6b8', 'paid', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":10,"order":"paid"},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, 'e9af7a7933316fb55f7c0e79e6b8f0b2f2a7e5b9ac4b43f55ad0b01f990803fe');
INSERT INTO public.entries VALUES ('f458243d', 4090, '2026-12-30T05:48:48.800Z', 'settled', 'call_1a2c57e74e3f9af14506006a7eb', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 63902, '{}', 'c148b7f56df88a8100e59163688d40826770486183dbdf4edbcfce3a9d3a8bc8');
INSERT INTO public.entries VALUES ('f458243d', 4091, '2026-12-30T05:48:49.164Z', 'answered', 'call_1a2c57e76802cb5dedb2c2df786', 'cli', 'support', 'shop__refund', 'write', '18a0b849ebe63ae89b1e224a46e98adfbb8bfe2515e8d821dacd4ca5c1af0cce', 'ann', 'acme', NULL, 'session_1a2c57e768aca9e17058a63a874', 'run_1a2c57e768a08d641cde12738ff', 'call_1a2c57e76802cb5dedb2c2df786', '253de6270f5f676277649b05f5899c71', 'paid', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":10,"order":"paid"},"needs":[{"cap":"shop.refund on order:paid","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":false}}', 'replayed', NULL, 15310, '{"firstCallId":"call_1a2c57e74e3f9af14506006a7eb"}', '03041b689b950c337f76d17e05d9484d3f30037b96423dbd5416a2f0c6b459e5');
INSERT INTO public.entries VALUES ('f458243d', 4092, '2026-12-30T05:48:49.433Z', 'intent', 'call_1a2c57e7785fb185d9fced873f3', 'cli', 'support', 'shop__refund', 'write', '596b1f146d3638eb5c859cacad63a213a2c5f968f9de33f8803743c48bc08698', 'ann', 'acme', NULL, 'session_1a2c57e7795c8c3daa469f6952d', 'run_1a2c57e7795dd5cdd5dbe4af5bb', 'call_1a2c57e7785fb185d9fced873f3', '5bccc8555e191f3ea3ccb7a27236293f', 'refused', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":10,"order":"refused"},"needs":[{"cap":"shop.refund on order:refused","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '201af5bfdc250c81f8bab113d5e8b6ae40d06536072ca5685c28d49f08aadf14');
INSERT INTO public.entries VALUES ('f458243d', 4093, '2026-12-30T05:48:49.455Z', 'settled', 'call_1a2c57e7785fb185d9fced873f3', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'error', NULL, 43159, '{}', '5a85561b85769c71da6a08a4c8a49bc46a359d0a46f9fbf554c74fc89d072145');
INSERT INTO public.entries VALUES ('f458243d', 4094, '2026-12-30T05:48:49.808Z', 'intent', 'call_1a2c57e79078f67bec06fb48ab0', 'cli', 'support', 'shop__refund', 'write', 'acf54071f1298ad3f83768cbd73e1851f6d2d8ba16168e6ec4802b9e0ff1f8dc', 'ann', 'acme', NULL, 'session_1a2c57e7909677839ce730752b6', 'run_1a2c57e79092d09a8763f997a19', 'call_1a2c57e79078f67bec06fb48ab0', 'f0a4d262765eefad0c60a0a90d963e59', 'lost', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":10,"order":"lost"},"needs":[{"cap":"shop.refund on order:lost","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '81070ec12a85da477b8756ea882c2e0f0ac438b43a47e74c5d1edd73aeb1b387');
INSERT INTO public.entries VALUES ('f458243d', 4095, '2026-12-30T05:48:49.841Z', 'settled', 'call_1a2c57e79078f67bec06fb48ab0', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 43080, '{}', '3de6e0e0b1499f6cd6dabfa23bf71cdb7cfd46988d3265a3a8ec5e3b89281709');
INSERT INTO public.entries VALUES ('f458243d', 4096, '2026-12-30T05:48:50.187Z', 'intent', 'call_1a2c57e7a8182858dd4aab4c0b7', 'cli', 'support', 'shop__refund', 'write', 'a868dc12d23904f45592890a4cc82486b32f215ac1032ae41bfebf69d2a89d8f', 'ann', 'acme', NULL, 'session_1a2c57e7a863ea00d5964bfe307', 'run_1a2c57e7a86dc1fb1f93ddddede', 'call_1a2c57e7a8182858dd4aab4c0b7', 'ba968713320ea879c15cd47b1a6e2cee', 'found', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":10,"order":"found"},"needs":[{"cap":"shop.refund on order:found","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625');
INSERT INTO public.entries VALUES ('f458243d', 4097, '2026-12-30T05:48:50.215Z', 'settled', 'call_1a2c57e7a8182858dd4aab4c0b7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'unknown', NULL, 39832, '{}', 'eaa1569f38c56697445a6235579cb80ff8c234e304d16c109f80834b27994961');
INSERT INTO public.entries VALUES ('f458243d', 4098, '2026-12-30T05:48:50.694Z', 'settled', 'call_1a2c57e7a8182858dd4aab4c0b7', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, NULL, '{"resolvedBy":"operator"}', 'f837f9243a89fe05d611b757f7aeadeaeb31ce2f22ac7910c4dcaf43696924c5');
INSERT INTO public.entries VALUES ('f458243d', 4099, '2026-12-30T05:48:50.694Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'call_resolved', '{"callId":"call_1a2c57e7a8182858dd4aab4c0b7","happened":true,"why":"seen"}', NULL, NULL, NULL, NULL, 'f3a168eb42a56c2dc6666604a82d8dc64ab1b541253bfcc2b61e618a538aa936');
INSERT INTO public.entries VALUES ('f458243d', 4100, '2026-12-30T05:48:51.039Z', 'answered', 'call_1a2c57e7dce7c84acb55df72c16', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c57e7dd700fa674433f21246', 'run_1a2c57e7dd742ee6badd112d387', 'call_1a2c57e7dce7c84acb55df72c16', '156ccb8b4c00474fdae77d6e9641dfd3', 'call_1a2c57e7dce7c84acb55df72c16', 1, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31","terms":["limit 2 per day"]}],"bound":["actorId","workspaceId"],"cwd":"/"}', 'dry_run', NULL, 16727, '{}', 'bb5107ab7c099507e156bc59e48788d7a5cf72d9703347c45dda494a28795bc4');
INSERT INTO public.entries VALUES ('f458243d', 4101, '2026-12-30T05:48:51.490Z', 'intent', 'call_1a2c57e7f81997ee6b1fb8f2a1b', 'cli', 'support', 'shop__ship', 'write', 'e3c2013fa98f6677b2785370bb9f0edb100cb0b6b852b9f6263725f7cf662e2c', 'ann', 'acme', NULL, 'session_1a2c57e7f98aaec633a59cfcd1c', 'run_1a2c57e7f9883648e3ba63fd3b9', 'call_1a2c57e7f81997ee6b1fb8f2a1b', '5ead2787ec84fc61e9a6864dc158ce23', 'call_1a2c57e7f81997ee6b1fb8f2a1b', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"shop.ship on order:a","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31","terms":["limit 2 per day"]}],"bound":["actorId","workspaceId"],"cwd":"/"}', NULL, NULL, NULL, NULL, 'bbf23a3a32811350619b5f5ee0eac216403e2676cda6fb1a6537697bd5ae62de');
INSERT INTO public.entries VALUES ('f458243d', 4102, '2026-12-30T05:48:51.576Z', 'settled', 'call_1a2c57e7f81997ee6b1fb8f2a1b', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 124698, '{}', 'fc4dd3b8d44edaad36cb70efb883b35f4cbece7c89d67910bc1c5a822361214f');
INSERT INTO public.entries VALUES ('f458243d', 4103, '2026-12-30T05:48:51.951Z', 'intent', 'call_1a2c57e8162e31f850223ad154a', 'cli', 'support', 'shop__ship', 'write', '7af3d9a92626db14f3a70ae25b3aab705a5181ba79578b1723f4a00c04834b04', 'ann', 'acme', NULL, 'session_1a2c57e816a18586b27a2f03cde', 'run_1a2c57e816aac7987d39e4ce5db', 'call_1a2c57e8162e31f850223ad154a', '23846a138623f2c7ffa94595c67ed0ee', 'call_1a2c57e8162e31f850223ad154a', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"shop.ship on order:b","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31","terms":["limit 2 per day"]}],"bound":["actorId","workspaceId"],"cwd":"/"}', NULL, NULL, NULL, NULL, '50537be85d8cfd74c4f34abb5111ebf567ef82da99b0299dab3406328f191908');
INSERT INTO public.entries VALUES ('f458243d', 4104, '2026-12-30T05:48:52.008Z', 'settled', 'call_1a2c57e8162e31f850223ad154a', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 81412, '{}', '85e37833bf32f128c06b419eff1816f09544581602aff8fac443002d732e6855');
INSERT INTO public.entries VALUES ('f458243d', 4105, '2026-12-30T05:48:52.440Z', 'answered', 'call_1a2c57e8336739a8afb72172f0a', 'cli', 'support', 'shop__ship', 'write', '7cd0d1272da722cada34cba8ca845b343e281b935387dcd29c8134d1bce615ab', 'ann', 'acme', NULL, 'session_1a2c57e835056630ae756e65a1a', 'run_1a2c57e835092cbab5715c6442e', 'call_1a2c57e8336739a8afb72172f0a', '21e9f36aea230333db5ba3d9fe83ce90', 'call_1a2c57e8336739a8afb72172f0a', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"shop.ship on order:c","verdict":"allow","rule":"allow shop.ship on order:*","origin":"capstile.yaml:31","terms":["limit 2 per day"]}],"bound":["actorId","workspaceId"],"cwd":"/"}', 'blocked', 'limit_reached', 63091, '{"limitOrigin":"capstile.yaml:31","message":"this call would go over the limit of 2 per day on shop.ship; there is room again at 2026-12-31T05:48:51.490Z, in 24h"}', 'b63cc46782393352d5d0745755f09f80b6c5c05e701c007d6a0457ffbe1c9fb4');
INSERT INTO public.entries VALUES ('f458243d', 4106, '2026-12-30T05:48:52.899Z', 'answered', 'call_1a2c57e84ccdc3c7fa5890fba87', 'cli', 'learner', 'notes__read', 'read', '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c57e84ce910df6b3711468e8', 'run_1a2c57e84ce7fbe9b7534ee9fe9', 'call_1a2c57e84ccdc3c7fa5890fba87', 'ed9f354a0aa31560b8ad80afa15dd700', 'call_1a2c57e84ccdc3c7fa5890fba87', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"needs":[{"cap":"notes.read on note:todo","verdict":"allow","observed":"no_capability"}],"bound":["actorId","workspaceId"],"cwd":"/","observed":"no_capability"}', 'success', NULL, 86904, '{}', '8858799bd2d34c8d55f5246c2984cb2d4a76bb166ad80955f49d489bc589bf19');
INSERT INTO public.entries VALUES ('f458243d', 4107, '2026-12-30T05:48:53.347Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_changed', '{"pins":"abca5e0190cef241ece9a85bd8d3e9b5589e6f9b4d6c295a12195346a78b90f4","tool":"notes__read"}', NULL, NULL, NULL, NULL, '893e1e35c67fb9897301a263ef029d5b2f133ce7234a08bb773f49aec0214cde');
INSERT INTO public.entries VALUES ('f458243d', 4108, '2026-12-30T05:48:53.347Z', 'answered', 'call_1a2c57e868447f71a3e03f4935d', 'cli', 'support', 'notes__read', NULL, '53c7cc36a770f2327b123fcf004a644b22db1ea1475046171a1fb69135ad8c06', 'ann', 'acme', NULL, 'session_1a2c57e868c14b2f0f68f66da86', 'run_1a2c57e868c00449a0ad7a58ab1', 'call_1a2c57e868447f71a3e03f4935d', '3c4fa27cd64b9495fb6a8965536cdc06', 'call_1a2c57e868447f71a3e03f4935d', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{}', 'blocked', 'tool_changed', 90064, '{"message":"the tool has changed since it was pinned; a person can see and accept the change by running ''capstile pin''"}', 'ec217c955ae77db2c2b18f9156ffb49c8eefd9dac044f61b0526ca2e1cb3ed80');
INSERT INTO public.entries VALUES ('f458243d', 4109, '2026-12-30T05:48:53.857Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_fdf4c014c40f","argsHash":"d7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538","callId":"call_1a2c57e88bb4b73e1eeda25dc0b","tool":"shop__refund"}', NULL, NULL, NULL, NULL, 'a02e76046c027f819bcd69f06043c27d6fe5026bc448f76fc6fe3ec59497893a');
INSERT INTO public.entries VALUES ('f458243d', 4110, '2026-12-30T05:48:53.912Z', 'answered', 'call_1a2c57e88bb4b73e1eeda25dc0b', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c57e88dc4374abd3500f24c4', 'run_1a2c57e88dcf58dc281eb13c788', 'call_1a2c57e88bb4b73e1eeda25dc0b', '6bc69c077a32221c9d6acd276bea256e', 'used', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":500,"order":"used"},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33","terms":["when args.amount > 100"]}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 95065, '{"approvalId":"apr_fdf4c014c40f"}', 'c0c586d412fba34568feffa2cfcd3f6cbb8906f82765015a14d97a3845619377');
INSERT INTO public.entries VALUES ('f458243d', 4111, '2026-12-30T05:48:54.311Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_f018f82abbd1","argsHash":"124579cdf126adc6cc8ec07dc744c5292b291a6f2226ce5b998045c9e2dc47c3","callId":"call_1a2c57e8a961c86b788df69c6f3","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '316c5a545e23a0259362f893d85054b9582020d0bcfea183b53543288a7403bd');
INSERT INTO public.entries VALUES ('f458243d', 4112, '2026-12-30T05:48:54.379Z', 'answered', 'call_1a2c57e8a961c86b788df69c6f3', 'cli', 'support', 'shop__refund', 'write', '124579cdf126adc6cc8ec07dc744c5292b291a6f2226ce5b998045c9e2dc47c3', 'ann', 'acme', NULL, 'session_1a2c57e8aa2e853df13dbe3805b', 'run_1a2c57e8aa26defcbbd0dd6a229', 'call_1a2c57e8a961c86b788df69c6f3', '26228afb8ac567a733a038e99791dc32', 'approved', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":500,"order":"approved"},"needs":[{"cap":"shop.refund on order:approved","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33","terms":["when args.amount > 100"]}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 95895, '{"approvalId":"apr_f018f82abbd1"}', 'fda2b8f5afd318b87ea73676f004fb7d0744cbf881f6c9de11a7a2291d2b47c7');
INSERT INTO public.entries VALUES ('f458243d', 4113, '2026-12-30T05:48:54.960Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_87a24bba27d5","argsHash":"d7ed9e9c53bbcb2afe031824ac153eb72d429da399afea7917b69b7ecf0646d1","callId":"call_1a2c57e8d12d27e560f834e0e35","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '83d5a7f4d528be69cea3cd632edda5244c428ba034ab0fcd6ceecba935bd27b5');
INSERT INTO public.entries VALUES ('f458243d', 4114, '2026-12-30T05:48:55.003Z', 'answered', 'call_1a2c57e8d12d27e560f834e0e35', 'cli', 'support', 'shop__refund', 'write', 'd7ed9e9c53bbcb2afe031824ac153eb72d429da399afea7917b69b7ecf0646d1', 'ann', 'acme', NULL, 'session_1a2c57e8d2887e9eeba99293c4d', 'run_1a2c57e8d285e7822cc284c40a5', 'call_1a2c57e8d12d27e560f834e0e35', '192183ba0ab8fbefff9d184a9a871639', 'rejected', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":500,"order":"rejected"},"needs":[{"cap":"shop.refund on order:rejected","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33","terms":["when args.amount > 100"]}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 88352, '{"approvalId":"apr_87a24bba27d5"}', 'b80d6e4691531dea2e991d594c94dc7dc559d4e160b633a0c2a7deeff396ec83');
INSERT INTO public.entries VALUES ('f458243d', 4115, '2026-12-30T05:48:55.583Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'ann', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_requested', '{"approvalId":"apr_6d69e7e98948","argsHash":"2457f3f5bfdb53c5c6a6f6656e4d3ab2e55455f78c3fd73127f7f7e923614fb4","callId":"call_1a2c57e8f80375f719fc6397e4d","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '52f389dbe039a2b70d68c169f35f7dd61334be21d0aca4651bc73dffb759ed1a');
INSERT INTO public.entries VALUES ('f458243d', 4116, '2026-12-30T05:48:55.607Z', 'answered', 'call_1a2c57e8f80375f719fc6397e4d', 'cli', 'support', 'shop__refund', 'write', '2457f3f5bfdb53c5c6a6f6656e4d3ab2e55455f78c3fd73127f7f7e923614fb4', 'ann', 'acme', NULL, 'session_1a2c57e8f869003f854b0ff361a', 'run_1a2c57e8f86f8e572b055766989', 'call_1a2c57e8f80375f719fc6397e4d', '0ef443e26c90a5b8e0b5610a0af3d3e2', 'waiting', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":500,"order":"waiting"},"needs":[{"cap":"shop.refund on order:waiting","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33","terms":["when args.amount > 100"]}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":true}}', 'pending', NULL, 56532, '{"approvalId":"apr_6d69e7e98948"}', 'cee56f7f37b74f6e9cf410a40d1c497e73e4fee8df1b69a3de392fa00230271b');
INSERT INTO public.entries VALUES ('f458243d', 4117, '2026-12-30T05:48:55.907Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_fdf4c014c40f"}', NULL, NULL, NULL, NULL, 'a47d796671f29f8a33d86b750f2cfc3dc3fb942d085e1a7e925a23fa184abcf0');
INSERT INTO public.entries VALUES ('f458243d', 4118, '2026-12-30T05:48:56.135Z', 'intent', 'call_1a2c57e91bc111dd8b16d81db85', 'cli', 'support', 'shop__refund', 'write', 'd7bc71077b565eba92647f9d49fceff8f88c06681d49cc54570c6f6470b1a538', 'ann', 'acme', NULL, 'session_1a2c57e91bf6f9a3c040efc881f', 'run_1a2c57e91bf56cf71396179c293', 'call_1a2c57e91bc111dd8b16d81db85', '07c3411e5c283213dce9424a6fe62d74', 'used', 0, '34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c', NULL, '{"args":{"amount":500,"order":"used"},"needs":[{"cap":"shop.refund on order:used","verdict":"ask","rule":"ask shop.refund on order:*","origin":"capstile.yaml:33","terms":["when args.amount > 100"]}],"bound":["actorId","workspaceId"],"cwd":"/","conditions":{"5b1912d5325624ed":true},"approvalId":"apr_fdf4c014c40f","approver":"operator"}', NULL, NULL, NULL, NULL, '99af82495faa9aabb65fa6b9abb428d57d37cc8200ef4ef0fab86ec1b711cbb0');
INSERT INTO public.entries VALUES ('f458243d', 4119, '2026-12-30T05:48:56.153Z', 'settled', 'call_1a2c57e91bc111dd8b16d81db85', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 30336, '{}', '39d79811b63d262b378f541d1040ef7ead390e16c56581b77351cb7baec14ec4');
INSERT INTO public.entries VALUES ('f458243d', 4120, '2026-12-30T05:48:56.569Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_granted', '{"approvalId":"apr_f018f82abbd1"}', NULL, NULL, NULL, NULL, '63af0dd7d0b3155bc08d256eaef894262a8a8d1928083a822f23564d51d569a1');
INSERT INTO public.entries VALUES ('f458243d', 4121, '2026-12-30T05:48:56.870Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'approval_rejected', '{"approvalId":"apr_87a24bba27d5","why":"duplicate"}', NULL, NULL, NULL, NULL, 'beed21ebe60c3472ac05ac2107e5bab75bd248ff7df492c31fc0cba716c3d943');
INSERT INTO public.entries VALUES ('f458243d', 4122, '2026-12-30T05:48:57.291Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:granted","expiresAt":"2026-12-30T06:48:57.291Z","grantId":"grant_d6fe3cd7d920","why":"cover"}', NULL, NULL, NULL, NULL, 'a9179c670591322c2ab39f9204bbb687a9ca05465f50e955684e3b0e0f3e9f8c');
INSERT INTO public.entries VALUES ('f458243d', 4123, '2026-12-30T05:48:57.675Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_created', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T06:48:57.675Z","grantId":"grant_364e83f92ec0"}', NULL, NULL, NULL, NULL, 'affd11d8bcfa900ce3b1da577a202b50d8fb5d9e3238572a08ec2865c1476334');
INSERT INTO public.entries VALUES ('f458243d', 4124, '2026-12-30T05:48:58.322Z', 'event', NULL, NULL, 'temp', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'grant_revoked', '{"cap":"shop.refund on order:revoked","expiresAt":"2026-12-30T06:48:57.675Z","grantId":"grant_364e83f92ec0"}', NULL, NULL, NULL, NULL, '7922d512bf632967e2a2b15c4837eb2c7897af9ada7e666448994329f411dcae');
INSERT INTO public.entries VALUES ('f458243d', 4125, '2026-12-30T05:48:58.797Z', 'intent', 'call_1a2c57e9c0bfbfe9c3dd32c638c', 'cli', 'temp', 'shop__refund', 'write', '8dbf7d99ebd9bf4bc04242023f19b8371499181d7aee04da145d1f43641ba095', 'ann', 'acme', NULL, 'session_1a2c57e9c291818f352dcc46350', 'run_1a2c57e9c2938df979b97caa744', 'call_1a2c57e9c0bfbfe9c3dd32c638c', 'abc64712dc1e9e2cd29c8aabb74cce88', 'call_1a2c57e9c0bfbfe9c3dd32c638c', 0, '24d93ac26cc0ea2ce95bee29084b7a5a7c0f85cf5ea1464bc9a47522ee4b9929', NULL, '{"args":{"amount":1,"order":"granted"},"needs":[{"cap":"shop.refund on order:granted","verdict":"allow","rule":"allow shop.refund on order:granted","origin":"grant_d6fe3cd7d920","terms":["until 2026-12-30T06:48:57.291Z"]}],"bound":["actorId","workspaceId"],"cwd":"/"}', NULL, NULL, NULL, NULL, '977ca7cf73333dd0f9b25241db07c84e109ba9415d21f47e9e5f22c948a843e7');
INSERT INTO public.entries VALUES ('f458243d', 4126, '2026-12-30T05:48:58.880Z', 'settled', 'call_1a2c57e9c0bfbfe9c3dd32c638c', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 118819, '{}', 'e75b8e1ca9960288b1a8ff56439a6e7ad1a327b32d4854297f57ec8a7e046a1d');
INSERT INTO public.entries VALUES ('f458243d', 4127, '2026-12-30T05:48:59.637Z', 'intent', 'call_1a2c57e9f395f1e7052988d3184', 'cli', 'reader', 'shop__refund', 'write', 'e554b13c776409f3bea7d040220f31b0ff9b1887bd82cb1a5f57fa34c0fdbdce', 'ann', 'acme', NULL, 'session_1a2c57e9f68ec5a1c66882c7912', 'run_1a2c57e9f68c69fc7a7940aa1f2', 'call_1a2c57e9f395f1e7052988d3184', '6f154762b6779153d83283e826aa63a0', 'call_1a2c57e9f395f1e7052988d3184', 0, '24d93ac26cc0ea2ce95bee29084b7a5a7c0f85cf5ea1464bc9a47522ee4b9929', NULL, '{"args":{"amount":1,"order":"read"},"needs":[{"cap":"shop.refund on order:read","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:37"}],"bound":["actorId","workspaceId"],"cwd":"/","afterUntrusted":{"verdict":"allow"}}', NULL, NULL, NULL, NULL, '2d47d78ea0b55de050b7efb3776581a8da3b49187cae4d61af09f45ab896eaa6');
INSERT INTO public.entries VALUES ('f458243d', 4128, '2026-12-30T05:48:59.637Z', 'event', NULL, NULL, 'reader', NULL, NULL, NULL, 'reader', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'session_untrusted', '{"callId":"call_1a2c57e9f395f1e7052988d3184","tool":"shop__refund"}', NULL, NULL, NULL, NULL, '3e52ea6c1df554cbf08ce24af9752f05031f4c3909eb34ca959ef58194a92670');
INSERT INTO public.entries VALUES ('f458243d', 4129, '2026-12-30T05:48:59.711Z', 'settled', 'call_1a2c57e9f395f1e7052988d3184', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 140965, '{}', '069e785e16398669b08adddbdd0eb1d61eb3f7d68737df600e1cc32ebbeea7fd');
INSERT INTO public.entries VALUES ('f458243d', 4130, '2026-12-30T05:49:00.213Z', 'event', NULL, NULL, 'stopped', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'agent_suspended', '{"why":"incident"}', NULL, NULL, NULL, NULL, 'f0d22fc467caf06b68470a24d0a4c66454b0417f23723172602c550d1c355163');
INSERT INTO public.entries VALUES ('f458243d', 4131, '2026-12-30T05:49:00.648Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T13:49:00.648Z","note":"shop","tokenId":"token_1a2c57ea368ff9b1a566d5db474","trusted":true,"workspaceId":"acme"}', NULL, NULL, NULL, NULL, 'da881245edfa7b26084525924abdc619f8dbacc249cb2106e88e06d4b9cde4d6');
INSERT INTO public.entries VALUES ('f458243d', 4132, '2026-12-30T05:49:00.971Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T13:49:00.971Z","tokenId":"token_1a2c57ea4ad86b461d949f6378e","workspaceId":"acme"}', NULL, NULL, NULL, NULL, '5b74551cb764ddf92b41551118f016582b213ae4e8d99846c7e9201476677de2');
INSERT INTO public.entries VALUES ('f458243d', 4133, '2026-12-30T05:49:01.239Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_revoked', '{"tokenId":"token_1a2c57ea4ad86b461d949f6378e"}', NULL, NULL, NULL, NULL, '927ac98effed4635dd65a774a1c65f0fed5dda5e953eea71e7f5ed4c8867887e');
INSERT INTO public.entries VALUES ('f458243d', 4134, '2026-12-30T05:49:01.476Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T05:49:01.476Z","operator":"dana","passId":"key_1a2c57ea6a43caf4021848ed9ef","role":"admin"}', NULL, NULL, NULL, NULL, 'bb24aad3b5ee5bafbc0fa49e67024215fe4db3ebb8cd2a46ffc65ef72f615c95');
INSERT INTO public.entries VALUES ('f458243d', 4135, '2026-12-30T05:49:01.724Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_metrics_created', '{"expiresAt":"2027-01-29T05:49:01.724Z","operator":"scraper","passId":"metrics_1a2c57ea79f7c31a7381cf647a1","role":"admin"}', NULL, NULL, NULL, NULL, '4dd88ac58c9cfa813952c88c10257498d188bd86287ebddce64355fe016eaa48');
INSERT INTO public.entries VALUES ('f458243d', 4136, '2026-12-30T05:49:01.874Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_created', '{"expiresAt":"2027-01-29T05:49:01.874Z","operator":"lee","passId":"key_1a2c57ea83268f21a046855bd68","role":"admin"}', NULL, NULL, NULL, NULL, '9e99581d21419333f7aef6a601868bf81892e31677bbb1808b246082729d9d75');
INSERT INTO public.entries VALUES ('f458243d', 4137, '2026-12-30T05:49:02.068Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_key_revoked', '{"expiresAt":"2027-01-29T05:49:01.874Z","operator":"lee","passId":"key_1a2c57ea83268f21a046855bd68","role":"admin"}', NULL, NULL, NULL, NULL, '397574fb0bd35f7efe24b45bf0d48697bf181e4c5c51a35f228cce92d8ab23cf');
INSERT INTO public.entries VALUES ('f458243d', 4138, '2026-12-30T05:49:02.159Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'sam', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_link_created', '{"expiresAt":"2026-12-30T06:04:02.159Z","operator":"sam","passId":"link_1a2c57ea94f4f3a83e139eeb62f","role":"admin"}', NULL, NULL, NULL, NULL, '1297c57ba6d5b87ad77ae41ac9b1415c70ab78fc4e713422673093145ebf7724');
INSERT INTO public.entries VALUES ('f458243d', 4139, '2026-12-30T05:49:02.519Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c57ea368ff9b1a566d5db474', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_started', '{"caps":["shop.refund on order:in-run"],"expiresAt":"2026-12-30T06:49:02.507503744Z","otherwise":"block","runId":"run_1a2c57eaaab13060ca6cea779a5","runs":[{"runId":"run_1a2c57eaaab13060ca6cea779a5","task":"refund-order"}],"task":"refund-order"}', NULL, NULL, NULL, NULL, '60bde3ef62202500f554418f73c95de01fb3ea697ba02d8de059211d3329d70f');
INSERT INTO public.entries VALUES ('f458243d', 4140, '2026-12-30T05:49:02.519Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c57ea368ff9b1a566d5db474', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'token_created', '{"actorId":"ann","expiresAt":"2026-12-30T06:49:02.507Z","runId":"run_1a2c57eaaab13060ca6cea779a5","tokenId":"token_1a2c57eaabdd93741403baee03f","workspaceId":"acme"}', NULL, NULL, NULL, NULL, 'c64dd8c624500d63aa8c49a2c8ab9dc93b33a1202b99b3c6f752cb43394d11f3');
INSERT INTO public.entries VALUES ('f458243d', 4141, '2026-12-30T05:49:02.554Z', 'intent', 'call_1a2c57eaad824aee46bbfd14f9d', 'http', 'support', 'shop__refund', 'write', 'e8ccdae1b4aedf3fd6b9d208b0dace856703ca7c95f9fc853e407c934ffa05bb', 'ann', 'acme', 'document', 'session', 'run_1a2c57eaaab13060ca6cea779a5', 'call', 'trace', 'in-run', 0, '24d93ac26cc0ea2ce95bee29084b7a5a7c0f85cf5ea1464bc9a47522ee4b9929', NULL, '{"tokenId":"token_1a2c57eaabdd93741403baee03f","task":"refund-order","runs":[{"runId":"run_1a2c57eaaab13060ca6cea779a5","task":"refund-order"}],"args":{"amount":1,"order":"in-run"},"needs":[{"cap":"shop.refund on order:in-run","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId","runId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '97c428891612ca305f4292ef8de0210e2a8b8502dde0c766ad715fee4e73012c');
INSERT INTO public.entries VALUES ('f458243d', 4142, '2026-12-30T05:49:02.728Z', 'settled', 'call_1a2c57eaad824aee46bbfd14f9d', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'success', NULL, 176647, '{}', '7e8aca871db7d6f11ed450363f2805c28f2a4dfd09ec70de6a3b1a684662d203');
INSERT INTO public.entries VALUES ('f458243d', 4143, '2026-12-30T05:49:02.827Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c57ea368ff9b1a566d5db474', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'run_refused', '{"missing":["bank.pay on *"]}', NULL, NULL, NULL, NULL, '2420abbac56bfd56a8ee00922cd7bae562d8431dc00186108a068a6461482f2c');
INSERT INTO public.entries VALUES ('f458243d', 4144, '2026-12-30T05:49:02.903Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'token_1a2c57ea368ff9b1a566d5db474', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'result_fetched', '{"callId":"call_1a2c57e74e3f9af14506006a7eb"}', NULL, NULL, NULL, NULL, '68abc3a2268ba187683e25604f3c47928de8c98cbf6724061350ea45cfd1e138');
INSERT INTO public.entries VALUES ('f458243d', 4145, '2026-12-30T05:49:02.979Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c57ea4ad86b461d949f6378e","why":"revoked"}', NULL, NULL, NULL, NULL, '28002d60df51129f04d1425dd703308b510b5382e3ce5cf800e271828da3f808');
INSERT INTO public.entries VALUES ('f458243d', 4146, '2026-12-30T05:49:03.030Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c57ea4ad86b461d949f6378e","why":"revoked"}', NULL, NULL, NULL, NULL, '087a373ed833f6633638adc1d10304b2f306b0438acede0c8db6f42eb165ef58');
INSERT INTO public.entries VALUES ('f458243d', 4147, '2026-12-30T05:49:03.059Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c57ea4ad86b461d949f6378e","why":"revoked"}', NULL, NULL, NULL, NULL, '4724b2e3bff103968d89573211ba1fb940af6d9fd86ba0ea2644d27d9b5c4853');
INSERT INTO public.entries VALUES ('f458243d', 4148, '2026-12-30T05:49:03.076Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c57ea4ad86b461d949f6378e","why":"revoked"}', NULL, NULL, NULL, NULL, '8b3262b69e7e2887ef38949b36a61fde645ca7c8c5fc24f49bec15343134cc85');
INSERT INTO public.entries VALUES ('f458243d', 4149, '2026-12-30T05:49:03.103Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'login_failed', '{"peer":"127.0.0.1","tokenId":"token_1a2c57ea4ad86b461d949f6378e","why":"revoked"}', NULL, NULL, NULL, NULL, '3fa8350ff77912ee35f376637eaa42fbd12de782b5357754e629f0d2916eec71');
INSERT INTO public.entries VALUES ('f458243d', 4150, '2026-12-30T05:49:03.160Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'dana', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'operator_session_created', '{"expiresAt":"2026-12-30T17:49:03.160Z","keyId":"key_1a2c57ea6a43caf4021848ed9ef","operator":"dana","passId":"session_1a2c57ead3af3291a04920907a2","role":"admin"}', NULL, NULL, NULL, NULL, '6a8971e1a447b8791ad6390992133701af663d6ae5830b4aa9ded813b8bbb60c');
INSERT INTO public.entries VALUES ('f458243d', 4151, '2026-12-30T05:49:03.184Z', 'event', NULL, NULL, 'support', NULL, NULL, NULL, 'support', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'tool_observed', '{"argsHash":"38b26e67e94c696e82f0e5a97cdb2f158f9d4ac22ce77b0310992b8272152ad6","name":"search"}', NULL, NULL, NULL, NULL, '4f6c8e4368dcf48117ca01cc7c8b0622011f808481a0d2f93f126c42554049c9');
INSERT INTO public.entries VALUES ('143b7218', 1, '2026-12-30T05:49:03.738Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'operator', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_accepted', '{"lock":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079","tools":[{"tool":"notes__read","change":"changed","id":"4fcc032ecb39ba9b6f23492b6fbe07b3"}]}', NULL, NULL, NULL, NULL, 'ac52084d6353ba02ffe3f7cc1026d8a6c3103b236d5ae7972bed4675963db3ce');
INSERT INTO public.entries VALUES ('f458243d', 4152, '2026-12-30T05:49:03.879Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'pins_changed', '{"from":"4110e9e95dc932ef84f41daf3b11d30cc3b29abb5f6a02004fd2aac651a0ab01","to":"0e81a4854837f13b016f78ae2f07cea2584c22567dd29771f14c53cb57b87079"}', NULL, NULL, NULL, NULL, 'c83d7bde252a52f8a7361858463ea4a14e046f551ae409e90f7cf5e428ebc9e6');
INSERT INTO public.entries VALUES ('f458243d', 4153, '2026-12-30T05:49:04.007Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'configuration', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'policy_changed', '{"from":"34a2d47eefb1a718e46cad19d3094aa749acdd28db64880e2f4867143aca3d4c","to":"ad96f4b9b920451abf377df748b768e0f03e84084aa2e4285cd54861235c7e1b"}', NULL, NULL, NULL, NULL, '6dc72105e5da2d6e68fbcdd259c235b01d393356a0791c92772a741ab247aba1');
INSERT INTO public.entries VALUES ('f458243d', 4154, '2026-12-30T05:49:05.582Z', 'event', NULL, NULL, NULL, NULL, NULL, NULL, 'capstile', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'logins_failed', '{"count":1,"first":"2026-12-30T05:49:03.124Z","last":"2026-12-30T05:49:03.124Z","peers":{"127.0.0.1":1},"tokenIds":{"token_1a2c57ea4ad86b461d949f6378e":1},"why":{"revoked":1}}', NULL, NULL, NULL, NULL, 'ad2eaf3a7fc068bdc6d3137643315c58560af6f25df662defd7a393f609e2e2c');
INSERT INTO public.entries VALUES ('143b7218', 2, '2026-12-30T05:49:37.417Z', 'intent', 'call_1a2c57f2ffa8070c813c89bf609', 'http', 'support', 'shop__refund', 'write', '30e470b7b44c90e6d34fadff50e9b48ecb93689e11c8b36b30bd99ddf88075b8', 'ann', 'acme', NULL, 'session', 'document', 'call', 'trace', 'crashed', 0, 'eec94f68f00aface1dd3612fc44a0d866a1bb39e07b9a3862c9be5eb90689d40', NULL, '{"tokenId":"token_1a2c57ea368ff9b1a566d5db474","args":{"amount":1,"order":"crashed"},"needs":[{"cap":"shop.refund on order:crashed","verdict":"allow","rule":"allow shop.refund on order:*","origin":"capstile.yaml:30"}],"bound":["actorId","workspaceId"],"conditions":{"5b1912d5325624ed":false}}', NULL, NULL, NULL, NULL, '5be8778154da54c329163165172f4740a53838add7928514ef9dc2175cb5804a');
INSERT INTO public.grants VALUES ('grant_d6fe3cd7d920', 'temp', 'shop.refund on order:granted', '/srv/shop', 'cover', 'operator', 1798609737291, 4952213337291, NULL, NULL);
INSERT INTO public.grants VALUES ('grant_364e83f92ec0', 'temp', 'shop.refund on order:revoked', '/srv/shop', NULL, 'operator', 1798609737675, 4952213337675, 'operator', 1798609738322);
INSERT INTO public.hash_keys VALUES (1, 'd0181539666ea73b3adf414883d002ac245fc2c382c9d79381e7cc3ac3b89b27');
INSERT INTO public.passes VALUES ('key_1a2c57ea6a43caf4021848ed9ef', 'e4904085d805a68ae683af8cf4e62bfd9181b7e2a186c0a899d1e09e289c5449', 'key', 'dana', NULL, 'operator', 1798609741476, 4954801741476, NULL, NULL, 'admin', '[]');
INSERT INTO public.passes VALUES ('metrics_1a2c57ea79f7c31a7381cf647a1', 'd1c2bc80b04b3a1c67810f99ff2484cfeb7f0a9dc9a977764fd6e7f4b3e0fce7', 'metrics', 'scraper', NULL, 'operator', 1798609741724, 4954801741724, NULL, NULL, 'admin', '[]');
INSERT INTO public.passes VALUES ('key_1a2c57ea83268f21a046855bd68', 'd9de2d08c5a575f14e7ecee30e8693b926c41b54af80906b5ddcfa307db9c954', 'key', 'lee', NULL, 'operator', 1798609741874, 4954801741874, 'operator', 1798609742068, 'admin', '[]');
INSERT INTO public.passes VALUES ('link_1a2c57ea94f4f3a83e139eeb62f', '9298b696f2bbac806e30a54e4fea932a070d5c41196ce1ab4d507ca59fb243b0', 'link', 'sam', NULL, 'sam', 1798609742159, 4952210642159, NULL, NULL, 'admin', '[]');
INSERT INTO public.passes VALUES ('session_1a2c57ead3af3291a04920907a2', '1ac34f3f36699442be3177e85e4528987c229537986ddb7312a401c14799693e', 'session', 'dana', 'key_1a2c57ea6a43caf4021848ed9ef', 'dana', 1798609743160, 4952252943160, NULL, NULL, 'admin', '[]');
INSERT INTO public.pins VALUES ('notes', 'ee87cd30d3598960af8aa187de12179388adc43e3ca9ccd5795d9f56138eee19', '["d61d0114443dc8f3baffc530264784ce76a00f06e38fd3f44caad396a18c530d"]', '{"tools/read":{"description":"Reads a whole note.","inputSchema":{"type":"object"}},"instructions":{"text":"Notes are short."}}', NULL);
INSERT INTO public.sessions VALUES ('d41e8501109eec8748c44dcb7fd57088', 4954801739637, 'shop__refund', 'call_1a2c57e9f395f1e7052988d3184', 1798609739637, NULL, '', '', '');
INSERT INTO public.sign_ins VALUES ('803df5553c50c26cc65757f916fc0b13cf709739d90c66654ec401c752e1cbe0', '57beacf26c685d8014c625ada86e02ecbbbf248dc119ff009d9d2d066ec19923', 'Y_87nqmk0MHHRQmE47frKiZ2btXSHYnsn-lXX8A0Zi7f1fVf8M08QhZM6Eui5tAm8h8eXk4wAdI4OrGhdJW6z-YoOHaFnhQr9KbVvpuaHjTnt_F-00-aPVuXmYigj7P5qzwNqA6wFtH-AQn96-9gBks1rWwox2j88e4I7Q41pySsOE-gaOPr21rY-Te6s29vNpNLEMLoUsr11-JBQCid395Z5Pslnm4NqNsTuY6t9SDSBtfhOZGvqSaiZEBhwgxFA0BK1W_MDEaXtx0QBxBY9VrnA-gFssquNST4dpzU98CShNSwEbpWQpJCR1PpCyuoLJ0NLv-h3BHwEFqoj0jFJuZoSdjZK5MUCcfBdNikzsPq4KUA2EUtGo2yGK83zcxp-jqG9zf5cFOw0rgT6G7SlfwbpgXc7LNkK5boWIKmx8IgV3f3uil3p86InEr1JE55tvcregsDZWP9EzirF6vTvLCM7PT9VABzfj5cweQXzhIk_2BiopCbRwR7rNtMbohjdRxkx3AeNmpo_BPqpcBA4Q9V_EyZF8c15YNGKt1yqSnyS0AVblqPrg-KaxkGcchWEygA5jobhb_lXup2yihkqffkwcZFa2-rITB1uHBGj4FsfyG--tDpR260GXPpD27r0azEglGYxYjURNpjEds4ocvjiweR3qSiqqJPI4BLiFICXPmHh3PAz30aF4FiHS_8somyxHgoKNb2aEgyfz0e04TcYPecZhzQ3pGPvZNX2cRykRhmwtGeHRBGjuk', NULL);
INSERT INTO public.starts VALUES ('f458243d', 4083, 'b901da0a142d205c1db71f2977b652683afc84293ed365d6da6f3bafceddb7b0');
INSERT INTO public.summaries VALUES ('f458243d', 'head', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '[1798609728109,1798609730187,4094,4096]');
INSERT INTO public.summaries VALUES ('f458243d', 'usage', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '{"calls":[{"agentId":"support","tool":"notes__read","outcome":"success","reason":null,"count":1,"first":1798609728.109000000,"last":1798609728.109000000,"names":{}},{"agentId":"support","tool":"notes__read","outcome":"blocked","reason":"denied_by_rule","count":1,"first":1798609728.427000000,"last":1798609728.427000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"success","reason":null,"count":1,"first":1798609728.752000000,"last":1798609728.752000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"replayed","reason":null,"count":1,"first":1798609729.164000000,"last":1798609729.164000000,"names":{}},{"agentId":"support","tool":"shop__refund","outcome":"error","reason":null,"count":1,"first":1798609729.433000000,"last":1798609729.433000000,"names":{}}],"needs":[{"agentId":"support","name":"notes.read","verdict":"allow","reason":null,"rule":"allow notes.read on note:*","count":1,"last":1798609728.109000000,"least":"note:todo","greatest":"note:todo","commonest":{}},{"agentId":"support","name":"notes.read","verdict":"deny","reason":"denied_by_rule","rule":"deny notes.read on note:private","count":1,"last":1798609728.427000000,"least":"note:private","greatest":"note:private","commonest":{"note:private":1}},{"agentId":"support","name":"shop.refund","verdict":"allow","reason":null,"rule":"allow shop.refund on order:*","count":3,"last":1798609729.433000000,"least":"order:paid","greatest":"order:refused","commonest":{}}],"rules":[{"agentId":"support","rule":{"text":"allow notes.read on note:*","terms":[]},"count":1},{"agentId":"support","rule":{"text":"deny notes.read on note:private","terms":[]},"count":1},{"agentId":"support","rule":{"text":"allow shop.refund on order:*","terms":[]},"count":3}]}');
INSERT INTO public.summaries VALUES ('f458243d', 'times', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300040500000000
1798609728109
1798609728427
1798609728752
1798609729164
1798609729433
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_agent', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010100010100000000
	support	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_actor', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010100010100000000
	ann	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_workspace', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010100010100000000
	acme	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_tool', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010200020200000000
	notes__read	
	shop__refund	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_outcome', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020100030400000000
	success	
	blocked	
	replayed	
	error	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_reason', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000000010000000000000000
	denied_by_rule	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_door', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010100010100000000
	cli	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_capability', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001010200020200000000
	notes.read	
	shop.refund	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_rule', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300030300000000
	allow notes.read on note:*	allow notes.read on note:* []	
	deny notes.read on note:private	deny notes.read on note:private []	
	allow shop.refund on order:*	allow shop.refund on order:* []	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_write', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000000000100000000000000
	sent	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_repeats', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000000000000010000000000
	call_1a2c57e74e3f9af14506006a7eb	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_run', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300040500000000
	7lpqbffq1jdg7	
	d6gc27b4o4g2b	
	97pc6g85fqnkt	
	f22ban42010lf	
	ac9ug4d67qggf	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_session', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300040500000000
	8535es7qif8fm	
	evg481tu8tk8k	
	d3lh3hdcr328n	
	5o9g2mkjm706l	
	8uvggn4c3i8qq	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_trace', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300040500000000
	dsugdhdpqr3j7	
	5ia1385ivhhjt	
	b6ro7tbkdpuml	
	8ongslc4pugdv	
	8tevv6e569kdk	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_approval', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000000000000000000000000
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_args_hash', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300030400000000
	5ohpdf0vto6uq	
	218q9iktkrkj3	
	10i4gtolajjmb	
	7uapu2hihlr34	
');
INSERT INTO public.summaries VALUES ('f458243d', 'by_resource', 4084, 4096, '9836cf20226022b06d8130c93147b40624b6c902cb48692cbf1cadfc7453b625', '00000001020300030400000000
	note:todo	
	note:private	
	order:paid	
	order:refused	
');
INSERT INTO public.suspensions VALUES ('stopped', '', 'incident', 'operator', 1798609740213);
INSERT INTO public.token_revocations VALUES (1);
INSERT INTO public.tokens VALUES ('token_1a2c57ea368ff9b1a566d5db474', '896d139280afc5f4ea95cc92d551f060663f1c0f1bea205c9c345aefcfbe5ee7', 'support', 'ann', 'acme', 'shop', 1, NULL, NULL, NULL, NULL, 'operator', 1798609740648, 4952238540648, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES ('token_1a2c57ea4ad86b461d949f6378e', 'dfe13f90841bcab77e9a76b57a91623747d5002b48b81ca113e482d0d64ee1c1', 'support', 'ann', 'acme', NULL, 0, NULL, NULL, NULL, NULL, 'operator', 1798609740971, 4952238540971, 'operator', 1798609741239, NULL);
INSERT INTO public.tokens VALUES ('token_1a2c57eaabdd93741403baee03f', 'b5edcd94d2954cb228f89f51ffa47dc6566efad6d1b78e412dd98e2e54e7b1d5', 'support', 'ann', 'acme', NULL, 0, 'run_1a2c57eaaab13060ca6cea779a5', '{"task":"refund-order","params":{"order":"in-run"},"caps":[{"verdict":"ALLOW","cap":"shop.refund on order:{order}","except":[],"expiresAt":null,"environments":[],"when":null,"limits":[],"origin":{"file":"/srv/shop/capstile.yaml","line":45}}],"otherwiseAsk":false,"resolved":{}}', 'token_1a2c57ea368ff9b1a566d5db474', 'token_1a2c57ea368ff9b1a566d5db474', 'token_1a2c57ea368ff9b1a566d5db474', 1798609742519, 4952213342507, NULL, NULL, NULL);
SELECT pg_catalog.setval('public.claims_ordinal_seq', 12, true);
ALTER TABLE ONLY public.alert_cursors
    ADD CONSTRAINT alert_cursors_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.announced_calls
    ADD CONSTRAINT announced_calls_pkey PRIMARY KEY (call_hash, session_id);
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
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.starts
    ADD CONSTRAINT starts_pkey PRIMARY KEY (chain);
ALTER TABLE ONLY public.summaries
    ADD CONSTRAINT summaries_pkey PRIMARY KEY (chain, part, first_seq);
ALTER TABLE ONLY public.suspensions
    ADD CONSTRAINT suspensions_pkey PRIMARY KEY (agent_id, actor_id);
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
CREATE INDEX entries_of_events ON public.entries USING btree (substr(detail, 1, 80)) WHERE (kind = 'event'::text);
CREATE INDEX entries_of_prunes ON public.entries USING btree (chain, seq) WHERE (event_type = 'entries_pruned'::text);
CREATE INDEX grants_by_end ON public.grants USING btree (expires_at) WHERE (revoked_at IS NULL);
CREATE INDEX sessions_by_end ON public.sessions USING btree (ends_at);
CREATE INDEX tokens_by_end ON public.tokens USING btree (COALESCE(revoked_at, expires_at)) WHERE (parent_id IS NOT NULL);
CREATE INDEX tokens_by_parent ON public.tokens USING btree (parent_id);
CREATE INDEX tokens_by_root ON public.tokens USING btree (root_id);
