"""Stands where the browser would, at the other end of a widget's comm."""

import json
import time


class Page:
    def __init__(self, board):
        self.board = board
        self.snapshot = board.get_state()["_snapshot"]
        self.heard = []
        """Every message from Python, as JSON text."""
        board.comm.publish_msg = self._hear

    def _hear(self, _kind, data=None, **_):
        self.heard.append(json.dumps(data, allow_nan=False))
        data = json.loads(self.heard[-1]) or {}
        self.snapshot = data.get("state", {}).get("_snapshot", self.snapshot)
        self._reply = data.get("content")

    def post(self, message):
        self._reply = None
        data = {"method": "custom", "content": message}
        self.board._handle_msg({"content": {"data": data}, "buffers": []})
        return self._reply

    def send(self, do, **fields):
        seen = {name: self.snapshot[name] for name in ("serial", "revision")}
        return self.post({"do": do, "id": "1", "expires": time.monotonic() + 60} | seen | fields)

    def do(self, command, **fields):
        """Send a command that should succeed, and wait for any work that it starts."""
        assert "refusal" not in (reply := self.send(command, **fields)), reply
        deadline = time.monotonic() + 200
        while self.snapshot["working"] and time.monotonic() < deadline:
            time.sleep(0.02)
            self.send("sync")
        return self.snapshot

    def play(self, moves):
        for move in moves.split() if isinstance(moves, str) else moves:
            self.do("play", move=str(move))
        return self.snapshot

    def games(self):
        """The whole list of games, put together from its parts."""
        parts = [self.send("list_games", start=0)["games"]]
        while parts[-1]["record"] is None:
            parts.append(self.send("list_games", start=parts[-1]["next"])["games"])
        joined = {
            key: [each for part in parts for each in part[key]] for key in ("rows", "unreadable")
        }
        return parts[-1] | joined

    def earlier(self):
        """Each game that is not on the board, as its deal and its number of moves."""
        return [(row["deal"], row["moveCount"]) for row in self.games()["rows"][1:]]

    def go_back(self, place=0):
        return self.do("open_game", key=self.games()["rows"][1 + place]["key"])

    def deal(self, number="", rules="", kind="any"):
        return self.do("deal", number=str(number), rules=rules, kind=kind)
