"""The pool, driven by the messages that its page sends."""

import json
import runpy
import shutil
import sys
import time
from collections import Counter

import demon_widget as demon
from demon_widget import course
from demon_widget.classroom.pool import losses

from ..release.environments import CHECKOUT, run
from ..widget.page import Page
from ..widget.positions import TRAP, TRAP_MOVE
from .one_deal import NAMES, chat, form, mistyped, played

GAMES = [played(name, seed) for seed, name in enumerate(NAMES[:12])]
CODES = chat((game.player, game.to_code()) for game in GAMES)


def ask(pool, do, **fields):
    pool.children[0]._handle_custom_msg({"do": do, **fields}, [])
    return pool.children[0]._snapshot


def searched(pool):
    while (snapshot := ask(pool, "poll"))["searching"]:
        time.sleep(0.01)
    return snapshot


def test_the_ranking_is_by_score_and_then_by_moves_and_equals_share_a_place():
    twin = GAMES[0].fork()
    twin.player = "Twin"
    rows = ask(course.pool(f"{CODES}\n{twin.to_code()}"), "show_names")["rows"]
    merits = [(-row["score"], row["moves"]) for row in rows]
    assert merits == sorted((-game.score, len(game.moves)) for game in [*GAMES, twin])
    assert [row["rank"] for row in rows] == [merits.index(merit) + 1 for merit in merits]


def test_each_losing_move_is_the_one_that_review_finds():
    reviews = {game.player: demon.review(game).first_unwinnable for game in GAMES}
    snapshot = searched(course.pool(CODES))
    assert {row["name"]: row["lostAt"] for row in snapshot["rows"]} == reviews
    ((move, count),) = Counter(filter(None, reviews.values())).most_common(1)
    assert snapshot["finding"]["headline"] == f"Move {move} lost the win in {count} of 12 games"


def test_a_loss_that_is_not_proved_is_named_and_not_counted(monkeypatch):
    game = next(game for game in GAMES if game.status == "stuck")
    lost_at = demon.review(game).first_unwinnable

    def decide(position, *limits, **options):
        too_hard = position == game.positions[lost_at]
        return demon.Answer("unknown", (), 0, 0) if too_hard else demon.solver.decide(position)

    monkeypatch.setattr(losses, "decide", decide)
    snapshot = searched(course.pool(game.to_code()))
    assert snapshot["rows"][0]["outcome"] == f"Lost by {lost_at + 1}"
    assert snapshot["finding"]["move"] is None
    assert f"undecided: {game.player}" in snapshot["finding"]["details"][0]


def test_no_move_is_blamed_on_a_deal_that_cannot_be_won():
    finding = searched(course.pool(played("Al", deal=42).to_code()))["finding"]
    assert finding["headline"] == "This deal cannot be won, so no move is to blame"


def test_a_search_that_fails_says_so_and_the_games_stay(monkeypatch):
    monkeypatch.setattr(losses, "decide", lambda *_, **__: 1 / 0)
    snapshot = searched(course.pool(CODES))
    assert len(snapshot["rows"]) == 12 and "ZeroDivision" in snapshot["finding"]["details"][-1]


def test_repeats_namesakes_and_other_deals_are_dealt_with_and_named():
    early, late = played("Ann", most=5), played("Ann")
    others = [
        played("Sam", 1),
        played("sam", 2),
        played("Cy", deal=16),
        played("Ed", 0, 15, "casino"),
    ]
    pool = course.pool(form(("", game.to_code()) for game in [late, early, *others]))
    assert set(pool.games) == {"Ann", "Sam (1)", "sam (2)"}
    assert pool.games["Ann"].moves == late.moves
    assert pool.problems == [
        "Ann, row 3: This game was handed in more than once, and counts once, at its furthest.",
        "Sam (1), row 4: 2 games have this name, and all count: namesakes, or a second try.",
        "sam (2), row 5: 2 games have this name, and all count: namesakes, or a second try.",
        "Cy, row 6: This game is left out, because it is of deal 16, forced rules.",
        "Ed, row 7: This game is left out, because it is of deal 15, casino rules.",
    ]


def test_the_teacher_can_choose_the_deal_and_the_rules():
    codes = f"{CODES} {played('Cy', deal=16).to_code()} {played('Ed', 0, 15, 'casino').to_code()}"
    assert list(course.pool(codes, deal=16).games) == ["Cy"]
    assert list(course.pool(codes, rules="casino").games) == ["Ed"]


def test_a_folder_is_watched_as_files_come_change_and_go(tmp_path):
    folder = tmp_path / "class"
    folder.mkdir()
    pool = course.pool(folder)
    assert ask(pool, "poll")["finding"]["headline"] == "No game has been handed in yet"
    game = played("Ann")
    (folder / "ann.json").write_text(game.to_json()[:99])
    (folder / "codes.txt").write_text(CODES, encoding="utf-8")
    snapshot = ask(pool, "poll")
    assert len(snapshot["rows"]) == 12 and "ann.json" in snapshot["notices"][0]["text"]
    numbers = {row["name"]: row["player"] for row in snapshot["rows"]}

    game.save(folder / "ann.json")
    snapshot = ask(pool, "poll")
    assert {row["name"]: row["player"] for row in snapshot["rows"]} == numbers | {"Ann": 13}
    assert snapshot["notices"] == []
    game.restart()
    game.save(folder / "ann.json")
    shutil.copy(folder / "ann.json", folder / "ann (1).json")
    assert len(pool.games) == 13
    assert [problem.split(": ")[1][:20] for problem in pool.problems] == ["This game was handed"]
    assert pool.games["Ann"].score == game.furthest.score > game.score

    shutil.rmtree(folder)
    assert len(pool.games) == 13 and "can no longer be read" in pool.problems[0]


def test_hidden_names_reach_neither_the_page_nor_the_board(tmp_path):
    played("Secret One").save(tmp_path / "secret.json")
    played("", 1).save(tmp_path / "secret-nameless.json")
    played("Secret Two", deal=16).save(tmp_path / "secret-other.json")
    (tmp_path / "secret-forged.json").write_text(played("").to_json().replace("draw", "secret"))
    rows = [("Secret", mistyped(GAMES[0].to_code())), ("Secret", played("Secret One", 2).to_code())]
    (tmp_path / "secret.csv").write_text(form(rows))
    (tmp_path / "secret.txt").write_text(chat(rows))
    pool = course.pool(tmp_path, hide_names=True)
    searched(pool)
    for player in range(1, 5):
        snapshot = ask(pool, "show_game", player=player)
        assert snapshot["shown"]["name"] == f"Player {player}"
        everything = [
            snapshot,
            pool.children[1]._snapshot,
            pool.problems,
            [*pool.games],
            repr(pool),
        ]
        assert "secret" not in json.dumps(everything).lower()
    pool.hide_names = False
    assert len(pool.problems) == 8 and all("secret" in problem for problem in pool.problems)


def test_a_game_opens_on_a_board_where_play_changes_nothing_in_the_pool():
    pool = course.pool(CODES)
    snapshot = searched(pool)
    move, player = snapshot["finding"]["move"], snapshot["finding"]["player"]
    game = pool.games[ask(pool, "show_game", player=player)["shown"]["name"]]
    first = pool.children[1]
    assert first.game.moves == game.moves
    ask(pool, "show_loss", player=player)
    board = pool.children[1]
    assert board.move_count == move - 1 and first.comm is None
    assert board.step() and board.game.moves == game.moves[:move]
    assert ask(pool, "close_game") == snapshot and len(pool.children) == 1
    for nonsense in ({"player": "1"}, {"player": 99}, {}):
        assert ask(pool, "show_game", **nonsense) == snapshot


def test_it_needs_no_large_library(tmp_path):
    (tmp_path / "codes.txt").write_text(CODES, encoding="utf-8")
    script = """if True:
        import sys
        absent = "numpy numba pandas matplotlib scipy joblib psutil".split()
        sys.modules.update(dict.fromkeys(absent))
        from demon_widget import course
        pool = course.pool("codes.txt")
        while pool.children[0]._snapshot["searching"]:
            pool.children[0]._handle_custom_msg({"do": "poll"}, [])
        print(pool.children[0]._snapshot["finding"]["headline"])
    """
    expected = searched(course.pool(CODES))["finding"]["headline"]
    assert run(sys.executable, "-c", script, cwd=tmp_path).strip() == expected


def test_the_pages_types_are_fresh():
    script = runpy.run_path(str(CHECKOUT / "scripts/make_protocol.py"))
    written = script["POOL_TARGET"].read_text(encoding="utf-8")
    assert written == script["typescript"](script["POOL_SOURCE"]), "run scripts/make_protocol.py"


def test_the_losing_move_says_why_and_a_board_names_its_pupil_unless_names_are_hidden():
    game = demon.Game(TRAP)
    game.player = "Ann"
    game.play(TRAP_MOVE)
    pool = course.pool(game.to_code())
    searched(pool)
    ask(pool, "show_loss", player=1)
    page = Page(pool.children[1])
    line = page.do("sync")["line"]
    assert line["title"] == "Move 1 was the mistake" and "lost the win. After it" in line["words"]
    assert page.snapshot["watching"] == "Ann"
    pool.hide_names = True
    assert page.snapshot["watching"] == "Player 1"
