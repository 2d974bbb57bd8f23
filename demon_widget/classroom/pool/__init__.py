"""The pool: a class's games of one deal, together in a widget for a projector."""
