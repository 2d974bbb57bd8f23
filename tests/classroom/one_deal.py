"""A class that has played one deal, and the forms and chats in which it hands in its codes."""

import csv
import io
import random
import textwrap

from demon_widget import Game

NAMES = [
    *("Amara Okafor", "Ben Carter", "Chloé Martin", "Dev Patel", "Ewa Wójcik", "Finn Doyle"),
    *("Grace Kim", "Hugo Álvarez", "Isla Reid", "Jamal Haddad", "Kira Novak", "Leo Rossi"),
    *("Maya Cohen", "Nils Berg", "Olga Petrova", "Pablo Ruiz", "Quinn O'Hara", "Rosa Silva"),
    *("Sam Jones", "Tariq Aziz", "Uma Nair", "Víctor Soto", "Wen Zhao", "Xena Pappas"),
    *("Yusuf Demir", "Zoë Adams", "李雷", "ليلى حسن", "Дмитрий", "Ann-Marie Featherstonehaugh"),
]
DEAL, RULES = 15, "forced"


def played(name, seed=0, deal=DEAL, rules=RULES, most=150):
    """As a beginner plays: mostly any move that there is, and otherwise a draw."""
    game, rng = Game(deal, rules), random.Random(seed)
    game.player, game.id = name, f"{random.Random(f'{name} {seed}').getrandbits(128):032x}"
    while game.status == "playing" and len(game.moves) < most:
        moves = game.position.legal_moves()
        cards = [move for move in moves if move.card and move.source != "foundation"]
        game.play(rng.choice(cards if cards and rng.random() < 0.85 else moves))
    return game


def form(rows, headings=("Timestamp", "Your name", "Result code", "Was it fun?"), delimiter=","):
    """Google Forms' CSV, from pairs of a name and what was pasted."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL)
    writer.writerow(headings)
    writer.writerows(("2026/01/05 9:41:07 AM GMT", *row, "Yes, quite") for row in rows)
    return text.getvalue()


def chat(rows):
    """WhatsApp's export, with each code wrapped."""
    messages = (f"05/01/2026, 09:41 - {name}: {textwrap.fill(code, 30)}" for name, code in rows)
    return "\n".join(["05/01/2026, 09:30 - Ms Day: Demon is on the board, go!", *messages])


def mistyped(code):
    return code[:20] + ("7" if code[20] != "7" else "8") + code[21:]
