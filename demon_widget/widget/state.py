"""The one owner of a board's state: all that it shows besides the cards, in step with its game.

Clicks and calls both come here. Other modules read the state, and only its own methods change it.
The `HelpDesk` sits above it.
"""

import logging
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..model import Game, Move, Position
from ..names import is_same_name
from ..wording import storable
from .display.move_log import MoveLog
from .display.narration import change_stages, game_name, look_stages, opening_stages
from .lines import Line, Lines
from .link import Link
from .protocol import Offer
from .saves.autosave import Autosave
from .saves.game_list import GameLister
from .saves.games_in_memory import EarlierGames, file_key

MAX_PROBLEM_LENGTH = 400
# Taking back fewer moves than this is an ordinary change of mind.
WORTH_KEEPING = 5


@dataclass
class BoardState:
    """Call its methods with the game's lock held. `publish` is called after every change."""

    game: Game
    publish: Callable[[], None]
    allow_hints: bool
    allow_undo: bool
    allow_map: bool
    autosave: Autosave | None
    given_start: Position | None
    """The cards that the board's cell asked for, if it did."""

    def __post_init__(self) -> None:
        self.board_id = uuid.uuid4().hex
        self.earlier = EarlierGames(self.autosave)
        self.lister = GameLister(self.earlier, self.is_own)
        self.offer = self._offer_of_last_saved()
        self.problems: dict[str, str] = {}
        """The latest of each kind."""
        if self.autosave and self.autosave.unreadable:
            self.problems["resume"] = _unopened(self.autosave.unreadable)
        if self.autosave and self.autosave.warning:
            self.problems["storage"] = self.autosave.warning
        self._save_due = False
        self.link: Link | None = None
        """On the play page, the link that led to it. Pupils there may share a browser."""
        self.renamed_from: Game | None = None
        """The game that was left when another name was given, which may have been a correction."""
        self.watching: str | None = None
        """Whose game this is, if it is on show to someone else."""
        self.revision = 0
        """Unlike the game's, it goes on rising through a new deal, and a hint leaves it alone."""
        self.games_entered = 0
        self.interruptions = 0
        self._stepping = False
        self.in_run = False
        """Whether several moves are being played as one, of which the page sees only the end."""
        self.on_cards_moved: Callable[[bool, bool], None] = lambda new_move, new_game: None
        # Where Redo is off, undone moves could name cards that this player has never seen.
        self.log = MoveLog(with_undone=self.allow_undo)
        self._enter(self.game)

    @property
    def line(self) -> Line | None:
        return self._lines.on_show

    # Following the game

    def _enter(self, game: Game) -> None:
        self.game = game
        self._lines = Lines()
        self._runs: list[range] = []
        """The draws that were made at one go from the map, and are undone at one go."""
        self.stages = opening_stages(game)
        self.games_entered += 1
        self._cards_moved(new_game=True)
        if self.autosave:
            self.autosave.enter(game)
        self._unsubscribe = game.subscribe(self._on_change)

    def _cards_moved(self, *, new_move: bool = False, new_game: bool = False) -> None:
        self.revision += 1
        self.interruptions += not self._stepping
        self._moves, self._undone = self.game.moves, self.game.undone
        self._ends_in_a_win = self.game.last_position.won
        self.log.follow(self.game)
        self.on_cards_moved(new_move, new_game)

    def _on_change(self, game: Game) -> None:
        if game is not self.game:
            return
        if game.moves != self._moves:
            new_move = game.moves + game.undone != self._moves + self._undone
            self._lines.follow(game, new_move=new_move)
            if new_move:
                self._runs = [run for run in self._runs if run.stop < len(game.moves)]
                self._keep_abandoned_moves()
            self.offer = None
            self.stages = change_stages(game, len(self._moves))
            self._cards_moved(new_move=new_move)
        try:
            self.publish()
        finally:
            self._save()

    def _keep_abandoned_moves(self) -> None:
        """A new move has replaced those that could be redone."""
        if len(self._undone) >= WORTH_KEEPING or (self._undone and self._ends_in_a_win):
            abandoned = self.game.fork(self._moves + self._undone)
            self.earlier.keep(abandoned)
            if self.autosave:
                self.autosave.write(abandoned)
                self.autosave.prefer(self.game)

    def _save(self) -> None:
        self._save_due = True
        if not (self.autosave and self.autosave.slow):
            self.save_if_due()

    def save_if_due(self) -> None:
        """Where saving is slow, it waits for this call, which comes when play pauses."""
        if not self._save_due:
            return
        self._save_due = False
        problem = self.autosave.write(self.game) if self.autosave else None
        if problem != self.problems.get("autosave"):
            self.problems.pop("autosave", None)
            self.problems |= {"autosave": problem} if problem else {}
            self.publish()

    # Changing games

    def deal(self, game: Game) -> None:
        """Switch to a new game, which is the same player's."""
        game.player = self.game.player
        self.switch_to(game)

    def deal_fairly(self, game: Game) -> None:
        """As `deal`, but where there is no undo, the same cards carry on their game."""
        known = None if self.allow_undo else self.game_from(game.start)
        if known is None:
            self.deal(game)
        elif known is not self.game:
            self.switch_to(known)
        elif known.moves:
            self.undoable()

    def is_own(self, player: str) -> bool:
        """Whether a game by that player is the present player's. Only pupils are kept apart."""
        return self.link is None or not player or is_same_name(player, self.game.player)

    def games_from(self, first: Position, is_theirs: Callable[[str], bool]) -> Iterator[Game]:
        """A player's games of one deal, in the order in which to resume them."""
        known = (self.game, *(kept.game for kept in reversed(self.earlier.kept.values())))
        yield from (game for game in known if game.start == first and is_theirs(game.player))
        ids = {game.id for game in known}
        if self.autosave:
            yield from self.autosave.games_from(
                first, lambda saved: saved.id not in ids and is_theirs(saved.player)
            )

    def game_from(self, first: Position) -> Game | None:
        return next(self.games_from(first, self.is_own), None)

    def rename(self, player: str) -> None:
        if player != self.game.player:
            self.game.player = player
            self.publish()
            self._save()

    def watch(self, player: str) -> None:
        if player != self.watching:
            self.watching = player
            self.publish()

    def switch_to(self, game: Game) -> None:
        self.save_if_due()
        self._unsubscribe()
        self.earlier.take_up(game)
        # Clicking through fresh deals must not bury the game that was being played.
        if self._moves or self._undone or self.games_entered == 1:
            self.earlier.keep(self.game)
        with game.lock:
            self._enter(game)
            own = (key for key, kept in self.earlier.kept.items() if self.is_own(kept.game.player))
            last = None if game.moves or game.undone else next(reversed([*own]), None)
            self.offer = Offer(key=last, label="Back to the last game", words="") if last else None
            self.publish()
            if game.moves or game.undone:
                self._save()
            if self.autosave:
                self.autosave.prefer(game)

    def _offer_of_last_saved(self) -> Offer | None:
        last = self.autosave.latest() if self.autosave else None
        if not self.autosave or not last or last.id == self.game.id or last.status != "playing":
            return None
        if last.deal is None and self.game.deal is None:
            return None  # A notebook's puzzles share a folder, and each has its own board.
        return Offer(
            key=file_key(self.autosave.path(last).name),
            label="Back to that game",
            words=f"You last played another game: {game_name(last)}, to move {len(last.moves)}.",
        )

    def notice_later_play(self) -> None:
        """A notebook that was closed unsaved reopens with an older board, which must say so."""
        later = self.autosave.resume(self.game.start) if self.autosave else None
        is_saved = not (self._save_due or "autosave" in self.problems)
        if self.autosave and later and is_saved and later.moves != self.game.moves:
            self.offer = Offer(
                key=file_key(self.autosave.path(later).name),
                label="Go to the latest",
                words=f"This board is out of date: the game is now at move {len(later.moves)}.",
            )
            self.publish()

    def close(self) -> None:
        self.save_if_due()
        self._unsubscribe()

    # Moves and lines

    def play(self, move: Move | str) -> None:
        move = self.game.position.read_move(move)
        # Playing the move that was undone keeps the rest of the timeline.
        if self.game.undone[:1] == (move,):
            self.game.redo()
        else:
            self.game.play(move)

    def _play_run(self, moves: Sequence[Move]) -> None:
        game, start = self.game, len(self.game.moves)
        self.in_run = True
        try:
            for number, move in enumerate(moves, start):
                if self.game is not game or len(game.moves) != number:
                    return  # An observer has played something else.
                self.play(move)
            self.stages = (self.game is game and look_stages(game, start)) or self.stages
        finally:
            self.in_run = False
            self.publish()

    def draw(self, draws: Sequence[Move]) -> None:
        """Turn the hand several times, as one step to undo."""
        start = len(self.game.moves)
        self._play_run(draws)
        self._runs.append(range(start, start + len(draws)))

    def return_to(self, moves: Sequence[Move]) -> None:
        """Make these the moves that stand, playing again any that have since been replaced."""
        game = self.undoable()
        timeline = game.moves + game.undone
        shared = next(n for n in range(len(moves), -1, -1) if moves[:n] == timeline[:n])
        game.go_to(shared)
        self._play_run(moves[shared:])

    def seek(self, move_number: int) -> None:
        """Go as near to a move as can be: along the line on show, or else along the timeline."""
        game, at = self.game, len(self.game.moves)
        if move_number > at and self.line:
            self._play_run(self.line.ahead[: move_number - at])
        elif move_number != at:
            nearest = min(max(move_number, 0), at + len(game.undone))
            if nearest != at:
                self.undoable().go_to(nearest)

    def restart(self) -> None:
        """After a win, that is a fresh start, with no line to follow."""
        if self.undoable().position.won:
            self.put_line(None)
        self.game.restart()

    def undo(self) -> bool:
        game, at = self.undoable(), len(self.game.moves)
        run = next((run for run in self._runs if run.stop == at), None)
        return game.go_to(run.start) if run else game.undo()

    def redo(self) -> bool:
        game, at = self.undoable(), len(self.game.moves)
        run = next((run for run in reversed(self._runs) if run.start == at), None)
        return game.go_to(run.stop) if run else game.redo()

    def undoable(self) -> Game:
        """The game, for a caller that will move along its history."""
        if not self.allow_undo:
            raise PermissionError("Moves cannot be taken back on this board (allow_undo=False)")
        return self.game

    def require_hints(self) -> None:
        if not self.allow_hints:
            raise PermissionError("Hints are turned off on this board (allow_hints=False)")

    def put_line(self, line: Line | None) -> None:
        self._lines.put(line)
        self.interrupt()

    def dismiss_line(self) -> None:
        self._lines.dismiss()
        self.interrupt()

    def interrupt(self) -> None:
        """Pause a line that is playing itself."""
        self.interruptions += 1

    def step(self) -> bool:
        moves = self.line.next_step.moves if self.line else ()
        self._stepping = True
        try:
            self._play_run(moves)
        finally:
            self._stepping = False
        return bool(moves)

    def step_back(self) -> bool:
        game = self.undoable()
        return self.line is not None and game.go_to(self.line.previous_stop)

    # Problems

    def report(self, source: str, error: Exception) -> None:
        """Show an error on the board: Jupyter would show one from a click nowhere."""
        logging.getLogger("demon_widget").error("%s failed", source, exc_info=error)
        words = f"{source} raised {type(error).__name__}: {error}"
        self.problems[source] = storable(words[:MAX_PROBLEM_LENGTH])
        self.publish()

    def clear_problems(self) -> None:
        self.problems.clear()
        self.publish()


def _unopened(reasons: dict[str, str]) -> str:
    (name, reason), *others = reasons.items()
    more = f" Earlier games names {len(others):,} more." if others else ""
    return storable(f"A saved game was left as it is, unopened. {name}: {reason}.{more}")
