"""Asking for, running and showing each kind of help. `desk` is the way in."""
