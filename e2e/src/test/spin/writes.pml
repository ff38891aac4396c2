/*
 * The write protocol, for the Spin model checker. WriteProtocolTest runs it.
 *
 * One caller sends the same write CALLS times, at any moments, to two or more nodes that share a
 * ledger. Each d_step is one ledger transaction. Nodes crash, leases lapse, answers are lost or come
 * late, and an operator resolves what is unknown. The comments name the Java class for each part.
 *
 *   -DKEYED   every call has the same idempotency key; otherwise none has one
 *
 * Assumed: the operator tells the truth, the key is still kept, and the tool is not idempotent.
 *
 * Each of these puts a fault in, to show that a check can fail:
 *
 *   -DFORGET_OUTDATED   an old undelivered answer no longer stops an equal write
 *   -DLAPSE_FREES_KEY   a lapsed lease is taken to mean that nothing happened
 *   -DSEND_FIRST        the tool is called before the intent is committed
 */
#ifndef CALLS
#define CALLS 3
#endif
#define NO_CALL 255
#define EACH(i) for (i : 0 .. CALLS - 1)

mtype = {
  RUNNING, ANSWERED, UNKNOWN,             /* an intent's state; 0 if it has no row */
  HANDING_OVER, UNDELIVERED,              /* its delivery; 0 if delivered or not tracked */
  IN_FLIGHT, DONE, DROPPED,               /* a request to the tool; 0 if not sent */
  RUN, WAIT, REPLAY, IN_DOUBT             /* what the first commit decides */
};

/* The ledger. */
mtype state[CALLS], delivery[CALLS];
bool audited[CALLS];     /* the audit has the call's intent */
bool outdated[CALLS];    /* its answer is old, or its resource was written since */

/* The world, which the gate cannot see. */
mtype request[CALLS];
bool told[CALLS];        /* the caller has learnt what became of this write */
bool ignored[CALLS];     /* the caller has retried, and no longer listens for this answer */
bool started[CALLS], ended[CALLS];
byte effects;

/* The promises. Spin prints the name of the one that is broken. */
hidden byte noKeyHasTwoEffects, noEffectWithoutIntent, noEqualWriteBeforeTold;
#define CHECK(promise, holds) promise = (holds); assert(promise)

#define IS_OPEN(i) (state[i] == RUNNING || state[i] == UNKNOWN || delivery[i] != 0)
#define NEVER_HAPPENS(i) (request[i] == DROPPED || (request[i] == 0 && ended[i]))

#if defined(KEYED)
#define REPEATS(i) (state[i] != 0)
#elif defined(FORGET_OUTDATED)
#define REPEATS(i) (IS_OPEN(i) && !(state[i] == ANSWERED && outdated[i]))
#else
#define REPEATS(i) IS_OPEN(i)
#endif

/* DuplicateFinder. A call that waited for its own first sending keeps to that one. */
inline findFirst() {
  if
  :: retryOf != NO_CALL && state[retryOf] != 0 -> first = retryOf
  :: else ->
    first = NO_CALL;
    EACH(i) {
      if
      :: REPEATS(i) && (first == NO_CALL || state[i] == UNKNOWN) -> first = i
      :: else
      fi
    }
  fi
}

/* ReplayStep and IntentStep. */
inline firstCommit() {
  findFirst();
  if
  :: first == NO_CALL ->
#ifndef KEYED
    EACH(i) { CHECK(noEqualWriteBeforeTold, !audited[i] || told[i] || NEVER_HAPPENS(i)) }
#endif
    audited[me] = true; state[me] = RUNNING; decision = RUN
  :: else ->
    if
    :: state[first] == UNKNOWN ->
      decision = IN_DOUBT; ignored[first] = (ignored[first] || sameSession) && !ended[first]
    :: state[first] == RUNNING ->
      decision = WAIT;
      if
      :: sameSession -> retryOf = first; delivery[first] = UNDELIVERED; ignored[first] = !ended[first]
      :: else
      fi
    :: state[first] == ANSWERED ->
      if
      :: delivery[first] == HANDING_OVER && first != retryOf -> decision = WAIT
      :: else -> decision = REPLAY; tracked = delivery[first] != 0;
        delivery[first] = (tracked -> HANDING_OVER : 0)
      fi
    fi
  fi;
  i = 0; sameSession = false; first = (decision == REPLAY -> first : 0)
}

/* The door writes the answer of `write`, or finds the caller gone. Deliveries records which. */
inline handOver(write) {
  if
  :: told[write] = told[write] || !ignored[me];
    if
    :: d_step { tracked -> delivery[write] = 0 }
    :: skip /* this update may be lost */
    fi
  :: d_step { tracked && delivery[write] != 0 -> delivery[write] = UNDELIVERED }
  :: skip
  fi
}

/* OutcomeCommit, when the tool has answered in time. */
inline commitAnswer() {
#ifdef KEYED
  state[me] = ANSWERED
#else
  tracked = state[me] == RUNNING && delivery[me] == 0;
  state[me] = ANSWERED; delivery[me] = HANDING_OVER
#endif
}

/* OutcomeCommit, when no answer came. A row that an operator has removed stays removed. */
inline commitUnknown(call) {
  state[call] = (state[call] == 0 -> 0 : UNKNOWN); delivery[call] = 0
}

active [CALLS] proctype Call() {
  byte me = _pid, first, retryOf = NO_CALL, i;
  mtype decision;
  bool sameSession, tracked;

  atomic { me == 0 || started[me - 1]; started[me] = true }
  {
#ifdef SEND_FIRST
    request[me] = IN_FLIGHT;
#endif
    do
    :: atomic {
#ifndef KEYED
        if :: sameSession = true :: skip fi; /* as the write that this one finds */
#endif
        d_step { firstCommit() }
      }
      if
      :: decision == WAIT
      :: decision == WAIT || decision == IN_DOUBT -> break /* in_progress or unknown */
      :: decision == REPLAY -> handOver(first); break
      :: decision == RUN ->
        request[me] = (request[me] == 0 -> IN_FLIGHT : request[me]);
        if
        :: request[me] == DONE -> d_step { commitAnswer() }; handOver(me)
        :: request[me] == DROPPED -> d_step { state[me] = 0; delivery[me] = 0 } /* never reached */
        :: d_step { commitUnknown(me) } /* a time-out */
          if
          :: request[me] == DONE -> d_step { state[me] = ANSWERED; delivery[me] = UNDELIVERED }
          :: skip /* no late answer */
          fi
        fi;
        break
      fi
    od
  } unless { ended[me] };
  /* Forgetting what no longer matters keeps the number of states small. */
  atomic {
    first = 0; retryOf = 0; decision = 0; tracked = false; ended[me] = true; ignored[me] = false
  }
}

/* All that can happen to one call from outside. */
active [CALLS] proctype World() {
  byte c = _pid - CALLS;
  do
  /* The tool acts, or the request is lost. Either may come long after the node gave up or died. */
  :: d_step {
      request[c] == IN_FLIGHT -> request[c] = DONE; effects++;
      CHECK(noEffectWithoutIntent, audited[c]);
#ifdef KEYED
      CHECK(noKeyHasTwoEffects, effects <= 1)
#endif
    }
  :: d_step { request[c] == IN_FLIGHT -> request[c] = DROPPED }

  /* Its node is killed. Each call may die alone, which covers every way to share out the nodes. */
  :: d_step { started[c] && !ended[c] -> ended[c] = true }

  /* Leases. The other node cannot tell a dead node from a slow one, so a lease may lapse any time. */
#ifdef LAPSE_FREES_KEY
  :: d_step { state[c] == RUNNING -> state[c] = 0; delivery[c] = 0 }
#else
  :: d_step { state[c] == RUNNING -> commitUnknown(c) }
#endif

  /* Time passes. */
  :: d_step { delivery[c] == HANDING_OVER -> delivery[c] = UNDELIVERED }
#ifdef FORGET_OUTDATED
  :: d_step { state[c] == ANSWERED && !outdated[c] -> outdated[c] = true }
#endif

  /* UnknownWriteResolver: --happened, and --did-not-happen. */
  :: d_step { state[c] == UNKNOWN && request[c] == DONE -> state[c] = ANSWERED; delivery[c] = UNDELIVERED }
  :: d_step { state[c] == UNKNOWN && NEVER_HAPPENS(c) -> state[c] = 0 }
  od
}
