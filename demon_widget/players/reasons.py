"""Explanation: the reason for a plan's first move, in words.

What a move "lets" happen is read off the plan, which then does it. What it "may later let" happen
is read off wins that follow the plan, on guesses at the heel.
"""

from collections import Counter
from itertools import islice, takewhile

from ..model import DRAW, REDEAL, Card, Move, View
from ..model.cards import SUIT_NAMES
from ..model.needs import Blocked, first_need, place_in_words, play_in_words, what_fits
from ..model.position import hidden_cards
from ..model.reachability import talon, waste_tops
from ..wording import counted
from .guesses import WINS_READ, guessed_wins, is_in_sight, line_of
from .monte_carlo.determinize import looking_is_free
from .plans import Plan, Planned
from .routes import before, frees_heel, routes


def explain(plan: Plan) -> str:
    view, move, *_ = first = plan[0]
    if move == DRAW and None in view.hand:
        return _why_look(view)
    if move.card is None:
        return _why_draw(plan)
    if first.is_shuttle:
        return _why_shuttle(plan)
    gain = _gain(plan) or _later_gain(plan) or _plain_gain(view, move)
    grace = "Using the grace to put " if move.source == "foundation" else ""
    return f"{grace}{play_in_words(view, move)} {gain}."


def _why_shuttle(plan: Plan) -> str:
    view = plan[0].view
    play = play_in_words(view, plan[0].move)
    shuttles = len(list(takewhile(lambda each: each.is_shuttle, plan)))
    draws = _idle_draws(plan[shuttles:])
    rest = plan[shuttles + len(draws) :]
    if not rest or not rest[0].move.card or rest[0].is_shuttle:
        return f"{play} arranges the columns before you draw."
    if shuttles > 1:
        play += f", with {counted(shuttles - 1, 'more move')} between columns,"
    aim = play_in_words(rest[0].view, rest[0].move)
    if aim in _plays_in_reach(view):
        way = f"{play} arranges the columns first: next, {aim}{_when(draws)}."
    elif rest[0].move.source == "foundation":
        way = f"{play} lets the grace put {aim}."
    else:
        way = f"{play} lets {_can_go(rest[0], draws)}."
    return _and_gain(way, rest)


def _why_draw(plan: Plan) -> str:
    moves = _idle_draws(plan)
    rest = plan[len(moves) :]
    view, move, *_ = rest[0]
    if move.card is None:  # This draw forces a card up.
        moves.append(move)
        card = talon(view)[len(view.waste) + view.cards_turned(len(view.hand)) - 1]
        assert card is not None
        return _draws_turn_up(moves, f"{card.symbol}, which must go to its foundation")
    if move.source != "waste":
        verb = "Draw" if moves[0] == DRAW else "Turn the waste over"
        return f"{verb}: the next play will be {play_in_words(view, move)}."
    arrival = f"{move.card.symbol}, which can go {place_in_words(view, move)}"
    return _and_gain(_draws_turn_up(moves, arrival), rest)


def _idle_draws(plan: Plan) -> list[Move]:
    """The draws and redeals that the plan starts with, as long as they show and force nothing."""

    def is_idle(each: Planned) -> bool:
        return not (each.move.card or each.reveals) and each.then.score == each.view.score

    return [each.move for each in takewhile(is_idle, plan)]


def _draws_turn_up(moves: list[Move], arrival: str) -> str:
    draws = moves[moves.index(REDEAL) if REDEAL in moves else 0 :].count(DRAW)
    turn_up = "the next draw turns up" if draws == 1 else f"{draws} draws turn up"
    if REDEAL not in moves:
        return f"Draw: {turn_up} {arrival}."
    start = "Turn" if moves[0] == REDEAL else "Draw to the end of the hand and turn"
    return f"{start} the waste over: then {turn_up} {arrival}."


def _why_look(view: View) -> str:
    unseen = f"you have not seen {counted(len(view.hand), 'card')} of the hand"
    if looking_is_free(view):
        return f"Draw, and look before you play: {unseen}, and a whole pass changes nothing."
    return f"Draw to see more: {unseen}."


def _and_gain(way: str, plan: Plan) -> str:
    gain = _gain(plan)
    return f"{way} That {gain}." if gain else way


def _gain(plan: Plan) -> str | None:
    """What the plan's first play does for the heel, or for the play that follows it."""
    view, move, *_ = plan[0]
    top = view.heel[-1].symbol if view.heel and view.heel[-1] else None
    if move.source == "heel":
        return "empties the heel" if len(view.heel) == 1 else "turns up the heel's next card"
    if frees_heel(view, move):
        return f"makes a gap, which lets {top} leave the heel"
    draws = _idle_draws(plan[1:])
    if len(plan) == 1 + len(draws):
        return None
    following = plan[1 + len(draws)]
    card = following.move.card
    if card is None or play_in_words(following.view, following.move) in _plays_in_reach(view):
        return None
    if following.move.source == "foundation":
        return None
    same_top = following.view.heel == view.heel
    heel_is_free = any(old.source == "heel" for old in view.legal_moves())
    if following.move.source == "heel" and same_top and not heel_is_free:
        return f"lets {top} leave the heel"
    makes_gap = following.move.source != "heel" and frees_heel(following.view, following.move)
    if makes_gap and same_top:
        return f"lets {_can_go(following, draws)}, making a gap for {top} from the heel"
    both_waste = move.source == following.move.source == "waste"
    if both_waste and not draws and view.waste[-2:-1] == (card,):
        return (
            f"uncovers {card.symbol}, which can go {place_in_words(following.view, following.move)}"
        )
    shifts = both_waste and view.rules.draw_count == 3
    if shifts and REDEAL in draws and card not in waste_tops(view):
        return f"changes the threes, which lets {_can_go(following, draws)}"
    return f"lets {_can_go(following, draws)}"


def _later_gain(plan: Plan) -> str | None:
    """The later play that needs the first: in the plan or, failing that, in wins that follow it."""
    if not (line := line_of(plan)):
        return None
    if need := first_need(*line):
        return _need_in_words(plan[0], need, "later lets")
    needs = (first_need(*win) for win in islice(guessed_wins(plan), WINS_READ))
    seen = (need for need in needs if need and is_in_sight(need, plan))
    votes = Counter(filter(None, (_need_in_words(plan[0], need, "may later let") for need in seen)))
    return max(votes, key=votes.__getitem__, default=None)


def _need_in_words(first: Planned, need: Blocked, lets: str) -> str | None:
    if need.move.card is first.move.card:
        return "keeps it ready to go up later" if need.move.column is None else None
    is_covered = first.view.waste[-2:] == (need.move.card, first.move.card)
    shifts = first.move.source == "waste" and need.by_the_threes and not is_covered
    words = f"{lets} {play_in_words(need.position, need.move, 'go ')}"
    return f"changes the threes, which {words}" if shifts else words


def _plain_gain(view: View, move: Move) -> str:
    """The cards that the move opens a way for, though no line at hand plays them."""
    card = move.card
    assert card
    if move.target == "foundation":
        suit, following = SUIT_NAMES[card.suit], Card(card.rank % 13 + 1, card.suit)
        if following.rank == view.base:
            return "wins the game" if view.score == 51 else f"finishes the {suit}"
        is_seen = following not in hidden_cards(view)
        return f"makes way for {following.symbol if is_seen else f'the next of the {suit}'}"
    if move.source == "column":
        return "uncovers a card that must go to its foundation"
    waiting = None if move.under else what_fits(view, card)
    return f"makes a place for {waiting}" if waiting else "keeps it ready to go up later"


def _plays_in_reach(view: View) -> set[str]:
    """The plays, in words, that can be made now or after drawing."""
    near = takewhile(lambda route: not route.shuttles, routes(view))
    plays = {play_in_words(before(view, each), each.move) for each in near if each.move.card}
    return plays.union(play_in_words(view, move) for move in view.legal_moves() if move.card)


def _can_go(planned: Planned, draws: list[Move]) -> str:
    """As in "9♦ go on 10♣ when it turns up"."""
    return play_in_words(planned.view, planned.move, "go ") + _when(draws)


def _when(draws: list[Move]) -> str:
    return " when it turns up" if draws else ""
