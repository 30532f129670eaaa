"""Swings the cart-pole up and balances it, through `fgc serve` or the command that it is given."""

import json
import math
import sys
from subprocess import PIPE, Popen

lab = Popen(sys.argv[1:] or ["fgc", "serve"], stdin=PIPE, stdout=PIPE, text=True, bufsize=1)


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    print(json.dumps(request), file=lab.stdin)
    reply = json.loads(lab.stdout.readline())
    return reply["result"] if "result" in reply else sys.exit(reply["error"]["message"])


now = call("open", scene="cartpole", seed=7)
while not (now["goal"]["met"] or now["dead"]) and now["tick"] < 1200:
    rail, hinge = now["joints"]["rail"], now["joints"]["hinge"]
    tilt, spin = math.remainder(hinge["q"], math.tau), hinge["v"]
    if abs(tilt) < 0.5:  # Near the top, linear feedback.
        push = -7 * tilt - 2 * spin + 0.5 * rail["q"] + 0.8 * rail["v"]
    else:  # Below it, pump in the energy that standing upright takes.
        lack = 1 - math.cos(tilt) - 0.042 * spin**2
        push = math.tanh(4 * lack * spin * math.cos(tilt)) - 0.3 * rail["q"] - 0.2 * rail["v"]
    now = call("step", action=[push])
call("save", path="balance.fgcrec")
print("Balanced" if now["goal"]["met"] else "Fell", "at tick", now["tick"], "hash", now["hash"])
