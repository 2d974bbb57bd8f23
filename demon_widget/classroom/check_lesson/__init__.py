"""Starting a lesson of one's own, and trying it before a class does."""
