"""Explanation: the reason for a plan's first move, in words.

Every claim is read off the plan, so a reason names no play that the plan does not make.
"""

from itertools import takewhile

from ..model import DRAW, REDEAL, Move, View
from ..model.needs import first_failure, first_need, place_in_words, play_in_words
from ..model.reachability import talon, waste_tops
from ..wording import counted
from .monte_carlo.determinize import determinize, looking_is_free
from .plans import Plan, Planned
from .routes import before, routes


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


def why_not(plan: Plan, move: Move) -> str:
    """What another move costs: the first of the plan's plays that could then not be made."""
    view = plan[0].view
    if move.card and None not in view.hand:
        position, moves = determinize(view, 0), [each.move for each in plan]
        if failure := first_failure(position.play(move), position, moves, but_for=move.card):
            play = play_in_words(*failure[1:], "cannot go ")
            return f"After it, the hint's plan breaks down: {play}."
    return f"The hint was this: {explain(plan)}"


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
    if _makes_gap(plan[0]):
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
    if _makes_gap(following) and same_top:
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
    view = plan[0].view
    # Without its first play, the plan might draw a card that has not been seen.
    if None in view.hand:
        return None
    need = first_need(determinize(view, 0), [each.move for each in plan])
    if need and need.move.card is plan[0].move.card:
        return "keeps it ready to go up later" if need.move.column is None else None
    return need.words if need else None


def _makes_gap(planned: Planned) -> bool:
    view, move, *_ = planned
    return bool(view.heel) and any(column[0] is move.card for column in view.columns)


def _plain_gain(view: View, move: Move) -> str:
    if move.target == "foundation":
        return "wins the game" if view.score == 51 else "adds a card to your score"
    if move.source == "waste":
        return "leaves one card fewer to get out of the hand and waste"
    if move.source == "column":
        return "uncovers a card that must go to its foundation"
    return "gives the columns one more card to work with"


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
