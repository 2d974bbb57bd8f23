"""Parts that are kept for marking. Students never get this file, so it may work answers out."""

from checks import exercises

from demon_widget.course.authoring import PACK, Attempt, sample_positions


@exercises.part("is_court", points=1)
def every_card(function):
    attempt = Attempt(function)
    for card in PACK:
        attempt.expect(card, gives=card.rank > 10, hint="Jacks, queens and kings all count.")


@exercises.part("feet", points=1)
def many_positions(function):
    attempt = Attempt(function)
    for position in sample_positions():
        if all(position.columns):
            attempt.expect(position, gives=[column[-1] for column in position.columns])
