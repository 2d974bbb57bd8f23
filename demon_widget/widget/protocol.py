"""The protocol: every message that Python and the page exchange, as types.

Python sends a `Snapshot` of all that the board shows. The page sends a command, whose fields are
its handler's arguments in `commands.py`, and gets a `Reply`. `scripts/make_protocol.py` turns all
that into TypeScript, comments included, so that mypy and tsc check the same types.
"""

from typing import Literal, TypedDict

Pile = Literal[
    "hand", "waste", "foundation-C", "foundation-D", "foundation-H", "foundation-S",
    "heel", "column-1", "column-2", "column-3", "column-4",
]  # fmt: skip
DealKind = Literal["any", "winnable", "easy", "medium", "hard"]
Card = str
"""A card in the game's notation, such as "TH"."""


class Table(TypedDict):
    faceUp: dict[Pile, list[Card]]
    """The face-up cards of each pile, with the one in play last."""
    faceDown: dict[Literal["hand", "heel"], int]


class Move(TypedDict):
    text: str
    card: Card | None
    """None for a draw or a redeal."""
    target: Pile
    under: bool
    """Whether it is a grace that goes under the head of a column."""


class Stage(TypedDict):
    """One part of a move: the move itself, a refill or a forced card."""

    table: Table
    words: str


class Line(TypedDict):
    title: str
    purpose: str
    """What it is for, if it is a hint's plan."""
    played: int
    length: int
    """Both count moves or, in a plan, steps."""
    words: str
    next: Move | None
    aside: str
    """Why the step is not the obvious move."""
    isKey: bool
    """Whether the win is proved to depend on it."""
    aim: str
    aimAt: int | None
    """The heading of the present stage of a long line, and the move count at its end."""
    interruptions: int
    """Rises when anything but Next moves the cards, or help is asked for. Play then pauses."""


class RankedMove(TypedDict):
    move: Move
    words: str
    chance: float
    """Or, in a game of one pass, the share of the pack that should go up."""
    figure: str


class Advice(TypedDict):
    title: str
    words: str
    pile: Pile | None
    ranking: list[RankedMove]
    obstacles: list[Card] | None
    """If the position is proved lost, the cards that are in the way."""
    rewindTo: int | None
    tryAgainAt: int | None
    """The number of a fault in the review."""
    further: Literal["hint", "review", "annotate"] | None
    """The command for more help, which is offered beside it."""


class Threes(TypedDict):
    groups: list[list[Card | None]]
    """The waste and then the hand, as a whole pass turns them. An unseen card is None."""
    turned: int
    """How many of them are in the waste."""
    thisPass: list[Card]
    nextPass: list[Card]
    """The cards that drawing can bring to the top of the waste, without a redeal and with one."""


class HandMap(TypedDict):
    now: Threes
    ifPlayed: Threes | None
    """Without the waste's top card."""


class Mark(TypedDict):
    moveNumber: int
    kind: Literal["inaccuracy", "mistake", "blunder", "good luck", "bad luck"]
    words: str


class FairReview(TypedDict):
    summary: str
    outlook: list[float]
    """For each position that was judged, the chance of winning or the score to expect."""
    unit: Literal["chance", "cards"]
    marks: list[Mark]


class RulesSheet(TypedDict):
    name: str
    sentences: list[str]


class SwitchField(TypedDict):
    name: str
    label: str
    value: str
    choices: list[str]


class RulesForm(RulesSheet):
    switches: list[SwitchField]


class TourStop(TypedDict):
    title: str
    words: str
    piles: list[Pile]


class Offer(TypedDict):
    """A way back to the game that was played last."""

    key: str
    label: str
    words: str
    """Empty if the player has only just left that game."""


class LogEntry(TypedDict):
    """The deal, or a move, on the game's timeline."""

    stamp: int
    """Two entries with one stamp are the same, and so are all those before them."""
    words: str
    row: str
    """The size of five piles after it, counted from "0", then the move's kind."""


class LogPart(TypedDict):
    """The timeline from one move to its end. Undone moves are in it where undo is allowed."""

    first: int
    """The number of the first entry's move. The deal is 0."""
    entries: list[LogEntry]


class Snapshot(TypedDict):
    """All that a board shows. JupyterLite delivers None as undefined: compare with `== null`."""

    serial: int
    """Rises with every snapshot."""
    revision: int
    """Rises whenever the cards move."""
    boardId: str
    gamesEntered: int
    """Rises when the board changes to another game."""
    gameName: str
    deal: str
    """Its number, or nothing."""
    player: str
    watching: str | None
    """Whose game this is, if it is on show to someone else."""
    inNotebook: bool
    tour: list[TourStop]
    rules: RulesSheet
    presets: dict[str, str]
    table: Table
    stages: list[Stage]
    """How the table came to be as it is. The last stage is the table itself."""
    legal: list[Move]
    base: str
    status: Literal["playing", "won", "stuck"]
    onlyGraceLeft: bool
    canFinish: bool
    score: int
    moveCount: int
    redoCount: int
    logTail: LogPart
    verdicts: str
    """As in `Progress`, and it may run on into undone moves."""
    passNumber: int
    passLimit: int | None
    graceLeft: bool | None
    money: int | None
    allowHints: bool
    allowUndo: bool
    line: Line | None
    advice: Advice | None
    terms: str
    """What the terms mean that a hint is using for the first time."""
    handMap: HandMap | None
    fairReview: FairReview | None
    working: str | None
    shareDone: float | None
    """How far the work has got, if that can be told."""
    searched: int
    """How many positions the work has searched so far."""
    searchLimit: int | None
    """The most that it will search, if it is a longer search."""
    helpOnOffer: str | None
    """The label of a button that goes on from the help on show."""
    problems: list[str]
    offer: Offer | None
    onGivenDeal: bool
    """Whether these are the cards that the board's cell asked for."""
    solverHelped: bool
    foundationRule: str
    """Why a foundation's top card cannot move, for one that cannot."""


class Series(TypedDict):
    label: str
    kind: Literal["foundations", "heel", "columns", "hand", "waste", "chance", "other"]
    values: list[float | None]
    """One for each position. It is None while it is being worked out, or if there is none."""


class Progress(TypedDict):
    """What a chart draws."""

    moveCount: int
    series: list[Series]
    redeals: list[int]
    graces: list[int]
    verdicts: str
    """After a review, a letter a position: winnable, lost or unknown."""


class PlotSnapshot(TypedDict):
    """All that `live_plot()` shows. `live_figure()` has an image in place of the progress."""

    stillId: str
    moveCount: int
    score: int
    progress: Progress | None
    faults: list[str]
    notice: str | None
    """Says that the plot's board has been replaced, and what to do."""
    pollMs: int | None
    """If there is more to come, how long the page should wait before it asks."""


class PlotRequest(TypedDict):
    """A "pause" has the still picture drawn. With "rest", the plot is no longer on show."""

    do: Literal["poll", "pause", "rest"]


class Envelope(TypedDict, total=False):
    """What the page adds to a command. "sync" and reads need no revision or time."""

    id: str
    serial: int
    """The snapshot that the page has."""
    revision: int
    expires: float
    """When the command lapses, by the kernel's clock."""


class Exported(TypedDict):
    name: str
    text: str
    code: str


class Result(TypedDict):
    code: str
    label: str


class Shared(TypedDict):
    results: list[Result]
    """The games that could be handed in, the likeliest first."""
    leftBy: str | None
    """Whose game has just been put away, because another name was given."""
    query: str | None
    """What a link to this deal holds. A game that began from a position has none."""
    binderLink: str | None


class GameName(TypedDict):
    """What can be told of a game without opening its file."""

    key: str
    """Names the game for as long as it exists, however the list changes."""
    deal: str
    rules: str
    played: float
    """When it was last played, in seconds since 1970."""


class GameRow(GameName):
    player: str
    status: Literal["playing", "won", "stuck"]
    """It stays "won" when a win is rewound."""
    solverHelped: bool
    moveCount: int
    score: int
    current: bool
    unsaved: bool
    """Whether the board's folder lacks it."""


class RulesRecord(TypedDict):
    """As a row of `history`."""

    rules: str
    scores: list[int]
    solverWins: list[int]
    """Their places in `scores`."""
    streak: int
    bestStreak: int


class GameList(TypedDict):
    rows: list[GameRow]
    unreadable: list[str]
    unread: list[GameName]
    """With the first part, a name for each file that later parts will give."""
    next: int
    total: int
    note: str
    """Where the games are kept, and whether any have been dropped."""
    record: list[RulesRecord] | None
    """Comes with the last part."""


class Picture(TypedDict):
    html: str
    text: str


class ReplyBody(TypedDict, total=False):
    refusal: str
    untimely: Literal["stale", "expired"]
    """Set when the refusal was for the command's timing rather than its content."""
    exported: Exported
    shared: Shared
    rules: RulesForm
    log: LogPart
    games: GameList
    pictures: dict[str, Picture]


class Reply(ReplyBody):
    id: str | None
    serial: int
    """The snapshot that shows the command's effect."""
    clock: float
    """The kernel's clock, in seconds."""


class PageSnapshot(TypedDict):
    """All that the play page shows around its board."""

    notes: list[str]
    title: str
    asksName: bool
    player: str
    lastPlayer: str
    place: str
    """The game on the board, as a query string, for a reload to come back to."""


class Visit(TypedDict):
    """The play page's first message."""

    do: Literal["visit"]
    query: str
    place: str
    today: str
    """The visitor's own date, as 2027-01-31."""
    files: dict[str, str]


class Restore(TypedDict):
    """Files that another tab has stored."""

    do: Literal["restore"]
    files: dict[str, str]


class SignIn(TypedDict):
    do: Literal["sign_in"]
    player: str


class StoredFile(TypedDict):
    """A file for the play page to keep in the browser."""

    name: str
    text: str


class ToPage(TypedDict, total=False):
    """What the play page is sent. It has one of these."""

    page: PageSnapshot
    board: Snapshot
    reply: Reply
    file: StoredFile
