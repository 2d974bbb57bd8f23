"""Marking: from a class's hand-ins to its gradebook. `mark_class` is the way in."""
