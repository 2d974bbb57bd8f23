"""Marking: from a class's hand-ins to its gradebook."""
