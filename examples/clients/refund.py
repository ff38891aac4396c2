"""python3 refund.py ORDER AMOUNT, with GATEWAY and TOKEN set. Safe to run again."""

import json
import os
import sys
import time
import urllib.error
import urllib.request
import uuid


def send(path, body=None):
    request = urllib.request.Request(
        os.environ["GATEWAY"] + path,
        data=body and json.dumps(body).encode(),
        headers={"Authorization": "Bearer " + os.environ["TOKEN"], "Content-Type": "application/json"},
    )
    try:
        return json.load(urllib.request.urlopen(request))
    except urllib.error.HTTPError as answer:  # Every status comes with an outcome.
        return json.load(answer)


order, amount = sys.argv[1], int(sys.argv[2])
call = {
    "toolName": "shop__refund",
    "args": {"order": order, "amount": amount},
    "idempotencyKey": "refund-" + order,  # The same on every retry, so the refund runs once.
    **{name: str(uuid.uuid4()) for name in ("sessionId", "runId", "toolCallId", "traceId")},
}

answer = send("/v1/tools/call", call)
if answer["outcome"] == "pending":
    print("waiting for", answer["approvalId"], flush=True)
    while send("/v1/calls/" + answer["callId"]).get("approval") == "waiting":
        time.sleep(1)
    answer = send("/v1/tools/call", call)  # Runs if it was approved, and is blocked if rejected.

print(answer["outcome"], json.dumps(answer.get("result", answer.get("message"))))
if answer["outcome"] == "unknown":
    # Never retry with a new key: the money may have moved.
    print("ask an operator to resolve", answer.get("callId"), "and then run this again")
