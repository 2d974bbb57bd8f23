"""A class's strategies, played on the same deals. `play_class` is the way in."""
