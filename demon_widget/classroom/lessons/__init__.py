"""A lesson's text: finding it, checking it, and making its notebooks."""
