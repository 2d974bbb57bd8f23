"""The lesson's checks. This whole file goes out in the students' notebook: keep solutions out."""

from demon_widget import Card, course, start
from demon_widget.course.authoring import Attempt, Exercises

exercises = Exercises()


# An exercise takes its check's name. The check is given the student's answer.
@exercises.add("1")
def is_court(function):
    attempt = Attempt(function)
    attempt.expect(Card.parse("QH"), gives=True, hint="A queen's rank is 12.")
    attempt.expect(Card.parse("10S"), gives=False, hint="A ten is not a court card.")


# If a case fails, its position is drawn above the feedback.
@exercises.add("2", points=2)
def feet(function):
    position = start(166).play("AH-1")
    wanted = [Card.parse(text) for text in ("AH", "4C", "7D", "5H")]
    Attempt(function).expect(position, gives=wanted, hint="Which end of a column is its foot?")


# A further part earns points of its own, so an answer can be partly right.
@exercises.part("feet", points=1)
def feet_with_a_gap(function):
    position = course.puzzle("hold-1").position.play("QH-F")
    wanted = [Card.parse(text) for text in ("9C", "6C", "10C")]
    Attempt(function).expect(position, gives=wanted, hint="An empty column has no foot.")


# print(position) writes any position in this form. The goal is a number of cards up.
exercises.puzzle(
    "3",
    "hasty_queen",
    """
    rules: british
    base: K
    foundations: 4C QD JH QS
    heel:
    column 1: 9C
    column 2: QH
    column 3: 6C
    column 4: TC
    hand: 7C 5C
    waste: QC 8C JC
    grace left: no
    turned over: yes
    """,
    title="The hasty queen",
    goal=52,
    hint="Was a card that you sent up still needed in its column?",
)
