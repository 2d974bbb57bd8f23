"""The game's own terms, each explained the first time that a hint uses it."""

from ...model import Rules


class Terms:
    def __init__(self) -> None:
        self._first_used: dict[str, int] = {}

    def explain(self, words: str, rules: Rules, revision: int) -> str:
        """What the new terms in these words mean. They stay new until the cards have moved."""
        to = "a foundation or a column" if rules.heel_to_column else "a foundation"
        meanings = {
            "heel": f"The heel is the pile that shows only its top card, which can go to {to}.",
            "grace": "The grace lets you take one card back from a foundation, once in a game.",
        }
        return " ".join(
            meaning
            for term, meaning in meanings.items()
            if term in words and self._first_used.setdefault(term, revision) == revision
        )
